#pragma once

#include "suites/numeric/expression/tree.hpp"
#include "suites/numeric/oracle.hpp"

// The value of an expression by the rules of C++17, with each floating-point step rounded to
// nearest. As in every compiler for HIP, a narrowing to a signed type wraps and >> keeps the sign.
namespace hipconform::expression {

// The definition. It gives nothing where the behaviour is undefined.
std::optional<numeric::Result> plain_value(const Node& node, const Operands& operands);

// The same for a tile, with NaNs made canonical. A case with undefined behaviour gets any value.
void vector_values(const Expression& expression, const Cases& cases, ResultWords& out);

// False only if it is defined for all operands.
bool may_be_undefined(const Node& node);

// Its reference throws std::domain_error for a case with undefined behaviour.
Oracle oracle_of(const Expression& expression);

}  // namespace hipconform::expression
