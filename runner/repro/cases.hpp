#pragma once

#include "suites/harness/sweep/sweep.hpp"

namespace hipconform {

// A few cases of each kind that a sweep tells apart, such as ties, overflows and special operands.
std::vector<PackedValues> typical_cases(const Sweep& sweep);

}  // namespace hipconform
