#pragma once

#include <vector>

#include "suites/check/check.hpp"

namespace hipconform {

std::vector<Check> constants_checks();

}  // namespace hipconform
