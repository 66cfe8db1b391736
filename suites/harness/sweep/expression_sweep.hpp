#pragma once

#include "suites/harness/sweep/sweep.hpp"
#include "suites/numeric/expression/tree.hpp"

namespace hipconform {

// The expression as device code, on the cases for which it is defined. Where the compiler could
// fuse its floating-point steps, it is told not to.
Sweep sweep_of(const expression::Expression& expression);

}  // namespace hipconform
