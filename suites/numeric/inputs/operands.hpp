#pragma once

#include "suites/numeric/inputs/grid.hpp"
#include "suites/numeric/operations.hpp"

namespace hipconform::inputs {

// For `real` of 16, 32 or 64 bits: operands, among them many whose exact result is a tie, is
// representable, or lies next to either. For 32 and 64 bits, those for subtraction are, case for
// case, those for addition with the second one negated.
InputSet operands_for(numeric::Operation operation, const ValueType& real);

}  // namespace hipconform::inputs
