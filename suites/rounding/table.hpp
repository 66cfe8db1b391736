#pragma once

#include <vector>

#include "suites/check/check.hpp"

namespace hipconform {

std::vector<Check> rounding_checks();

}  // namespace hipconform
