#pragma once

#include <string>

#include "suites/numeric/elementary.hpp"
#include "suites/numeric/oracle.hpp"

// The functions of the math library that need not be correctly rounded.
namespace hipconform::math {

// Which results are special cases, and so must be exact. A true value that is NaN or infinite
// always is.
enum class SpecialCases {
  annex_f,  // Zeros with their sign, and representable values at a zero, infinite or NaN operand.
  power,    // The same, and any value where the first operand is 1.
  limits,   // Zeros with their sign, and representable values at an infinite operand.
  unsigned_limits,  // The same, but a zero may have either sign.
  none,
};

// Of jn and yn. The host and a device both take a step for each order.
inline constexpr int max_bessel_order = 256;

using Reals = std::array<double, 4>;

// Gives the value at `x`, rounded toward zero, and whether that is inexact.
using TrueValue = std::function<bool(mpfr_ptr result, const Reals& x)>;

struct Function {
  std::string name;  // That of its double form, such as "sin".
  TrueValue true_value;
  Estimator estimator;  // For its float form. May be empty.
  SpecialCases special_cases = SpecialCases::annex_f;
  std::string_view operands = "r";  // For each, 'r' for a real or 'i' for an int.
  double mpfr_seconds = 3e-6;       // For a case.
  double estimate_seconds = 4e-9;   // For a case, with the judging.
};

// Throws std::logic_error if there is none. "normN" and "rnormN" have N operands, from 1 to 4.
const Function& function_named(std::string_view name);

// For float or double.
Oracle oracle_for(const Function& function, const ValueType& real, Tolerance tolerance);
// For any scalar types, whatever `function.operands` says. Only floats may have an estimator.
Oracle oracle_for(const Function& function, std::vector<ValueType> operands,
                  const ValueType& result, Tolerance tolerance);

}  // namespace hipconform::math
