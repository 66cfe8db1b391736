#pragma once

#include <string_view>
#include <vector>

namespace hipconform {

// One row of surface.tsv, the list of what the suites cover.
struct ApiItem {
  std::string_view header;  // "hip_fp16.h"
  std::string_view kind;    // "function", "type", "constant", "legacy", ...
  std::string_view name;
  std::string_view signature;  // For a function, its type in C++. Otherwise a remark, or empty.
};

const std::vector<ApiItem>& api_surface();

}  // namespace hipconform
