#pragma once

#include "suites/numeric/elementary.hpp"
#include "suites/numeric/operations.hpp"
#include "suites/numeric/oracle.hpp"

// Arithmetic on `real`, which may have any floating-point format.
namespace hipconform::oracle {

// The exact result, rounded once.
Oracle arithmetic(numeric::Operation operation, const ValueType& real,
                  numeric::Rounding mode = numeric::Rounding::nearest_even);
// a * b + c, rounded after each step.
Oracle multiply_then_add(const ValueType& real);
Oracle add_constant(const ValueType& real, Bits addend);
// For a format no more precise than float.
Oracle reciprocal_root(const ValueType& real);
Oracle round_to_integral(const ValueType& real, numeric::Rounding mode);

Oracle absolute(const ValueType& real);
Oracle negation(const ValueType& real);

// Clamps to [0, 1]. That a NaN becomes 0 rests on CUDA.
Oracle saturation(const ValueType& real);
// The result of `oracle`, clamped in that way.
Oracle saturated(const Oracle& oracle);

// Within `bound_ulps` of the true value, and exact where that or the operand is 0, infinite or NaN.
Oracle bounded(const numeric::RealFunction& function, const ValueType& real, double bound_ulps);

}  // namespace hipconform::oracle
