#pragma once

#include "suites/numeric/expression/tree.hpp"
#include "suites/numeric/math/function.hpp"

// The value of a formula over the real numbers, such as parse_formula() gives.
namespace hipconform::expression {

std::vector<std::string> real_function_names();
std::optional<std::size_t> arity_of_real_function(std::string_view name);

// The definition, by MPFR. Where the formula has no real value it gives a NaN, or at a pole an
// infinity, as C's functions do. `bits` is as much precision as a cancellation may call for.
bool true_formula_value(const Node& formula, const math::Reals& operands, mpfr_prec_t bits,
                        mpfr_ptr result);

// The same for a tile, by interval arithmetic in doubles. A few functions have no such form.
bool can_estimate(const Node& formula);
void estimate_formula(const Node& formula, const RealOperands& operands, Estimates& out);

// For a result of the floating-point type `result`. The sign of a zero is free.
Oracle formula_oracle(const Expression& formula, const ValueType& result, const Bound& bound);

}  // namespace hipconform::expression
