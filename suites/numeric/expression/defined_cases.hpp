#pragma once

#include "suites/numeric/expression/tree.hpp"
#include "suites/numeric/inputs/grid.hpp"

// Inputs for expressions. None has undefined behaviour, so the device never executes such a case.
namespace hipconform::expression {

// Where the operands have at most 16 bits, or from exhaustive depth on at most 32, it has every
// case that is defined. Otherwise it has the boundaries of the types, and a sample.
//
// A whole domain is found by halving it until each part is defined at all its corners or at none.
// That is right if whatever is undefined depends on the operands' sizes, and not on bits that a
// mask or a narrowing cast picks from them.
InputSet defined_cases_of(const Expression& expression);

// A value of an arithmetic type: a boundary, a small number, or a pattern of bits of any length.
Bits draw_value(const ValueType& type, Random& random);
// Such values, of which one is often at or next to another.
Operands draw_case(const std::vector<ValueType>& types, Random& random);

}  // namespace hipconform::expression
