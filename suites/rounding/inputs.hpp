#pragma once

#include "suites/rounding/rules.hpp"
#include "suites/sweep/inputs.hpp"

// Input sets for float, double and the wide integers. docs/suites/rounding.md says what they hold.
namespace hipconform::rounding {

// Zeros, infinities, both kinds of NaN, the ends of each range, and the neighbours of 1.
std::vector<Bits> special_values(golden::FloatFormat format);

// One operand: a float, a double, or an integer of 32 or 64 bits.
InputSet values_of(const ValueType& type);
// The values of `real` that fit in `integer` once they are rounded in `mode`.
InputSet values_that_fit(const ValueType& real, const ValueType& integer, Rounding mode);
// Doubles across the range of float.
InputSet doubles_for_float();
// The two halves of a 64-bit value, the high one first.
InputSet word_pairs();

// Operands, among them many whose exact result is a tie, is representable, or lies next to either.
// Those for subtraction are, case for case, those for addition with the second one negated.
InputSet operands_for(Operation operation, const ValueType& real);

}  // namespace hipconform::rounding
