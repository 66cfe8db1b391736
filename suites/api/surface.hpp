#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "suites/api/headers.hpp"

namespace hipconform {

// One row of surface.tsv, the list of what the suites cover.
struct ApiItem {
  std::string_view header;  // "hip_fp16.h"
  std::string_view kind;    // "function", "type", "constant", "legacy", ...
  std::string_view name;
  std::string_view signature;  // For a function, its type in C++. Otherwise a remark, or empty.

  bool is_in(const Header& other) const { return header.substr(0, header.find('.')) == other.stem; }
};

const std::vector<ApiItem>& api_surface();

// Something that a check tests. It need not be in the list.
struct Covered {
  const Header* header;
  std::string name;
  std::string signature;  // May be empty for a name that the header does not overload.
  std::string shown;      // In reports, if not the name.

  bool is(const ApiItem& item) const;
};

}  // namespace hipconform
