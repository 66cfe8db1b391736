#pragma once

#include "suites/numeric/format.hpp"

namespace hipconform::numeric {

// Modulo 2^64, by Newton's method. Each step doubles the number of right bits.
constexpr Bits inverse_of_odd(Bits odd) {
  Bits inverse = odd;
  for (int step = 0; step < 5; ++step) inverse *= 2 - odd * inverse;
  return inverse;
}

}  // namespace hipconform::numeric
