#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hipconform {

// "; did you mean X or Y?" for the few `names` that a typo could have turned into
// `typed`. Empty if there are none.
std::string did_you_mean(std::string_view typed, const std::vector<std::string>& names);

}  // namespace hipconform
