#pragma once

#include "suites/numeric/oracle.hpp"

namespace hipconform::oracle {

// The value, rounded once. One of the two types is floating-point. An integer result saturates.
Oracle conversion(const ValueType& from, const ValueType& to,
                  numeric::Rounding mode = numeric::Rounding::nearest_even,
                  numeric::Overflow overflow = numeric::Overflow::standard);

// To nearest. A finite value saturates, but an infinity becomes what it would without saturation.
Oracle conversion_passing_infinity(const ValueType& from, const ValueType& to);

// As conversion(), for an input set with values that do not fit `integer`. What they give rests on
// CUDA.
Oracle saturating_conversion(const ValueType& real, const ValueType& integer,
                             numeric::Rounding mode);

}  // namespace hipconform::oracle
