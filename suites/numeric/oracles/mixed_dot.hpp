#pragma once

#include "suites/numeric/oracle.hpp"

namespace hipconform::oracle {

// a.x * b.x + a.y * b.y + c, for two __half2 and a float, clamped to [0, 1] if the bool d is true.
// The bound is in float ULPs of the largest term. Subnormals may be flushed, and d may be ignored.
Oracle mixed_dot(double bound_ulps);

}  // namespace hipconform::oracle
