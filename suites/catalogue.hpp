#pragma once

#include <vector>

#include "suites/check/check.hpp"

namespace hipconform {

// Every check of every suite, in the order that reports list them.
const std::vector<Check>& catalogue();

// Null if there is none.
const Check* find_check(std::string_view id);

}  // namespace hipconform
