#pragma once

#include <vector>

#include "suites/check/check.hpp"

namespace hipconform {

std::vector<Check> interop_checks();

}  // namespace hipconform
