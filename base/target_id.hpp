#pragma once

#include <string>
#include <string_view>

namespace hipconform {

// "gfx90a" of "gfx90a:xnack-"
inline std::string without_features(std::string_view target_id) {
  return std::string(target_id.substr(0, target_id.find(':')));
}

}  // namespace hipconform
