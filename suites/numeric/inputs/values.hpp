#pragma once

#include "suites/numeric/inputs/grid.hpp"

// Input sets of one operand. Each suite's page says what its sets hold at each depth.
namespace hipconform::inputs {

// For any scalar type. It has every value of a type of up to 16 bits, and from exhaustive depth on
// every value of one of 32.
InputSet values_of(const ValueType& type);

// For a conversion to the floating-point type `to`: values of `from`, many of them at or next to a
// midpoint of `to`, and beyond its range.
InputSet values_to_round(const ValueType& from, const ValueType& to);

// Two operands. The one at `narrow` is a float, and the other a double that is often next to it.
InputSet float_beside_double(std::size_t narrow);

// The values of `real` that fit in `integer` once they are rounded in `mode`.
InputSet values_that_fit(const ValueType& real, const ValueType& integer, numeric::Rounding mode);

}  // namespace hipconform::inputs
