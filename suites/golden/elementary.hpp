#pragma once

#include "suites/golden/format.hpp"

namespace hipconform::golden {

enum class Elementary { sin, cos, exp, exp2, exp10, log, log2, log10, rsqrt };

// The function's true value at a binary16 operand, from MPFR, as a double that was rounded to odd:
// rounding it again to a narrower format gives the correctly rounded result. Remembers its values,
// and may be called from any thread.
double elementary_of_half(Elementary function, Bits operand);

// How far `actual` lies from the finite `exact`, in units of the last place of `exact` in `format`.
// An infinity counts as the next value after the largest finite one.
double error_in_ulps(FloatFormat format, double exact, Bits actual);

}  // namespace hipconform::golden
