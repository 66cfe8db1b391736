#pragma once

#include <vector>

#include "suites/check/check.hpp"

namespace hipconform {

std::vector<Check> loads_checks();

}  // namespace hipconform
