#pragma once

#include "suites/numeric/inputs/grid.hpp"
#include "suites/numeric/oracle.hpp"

// Oracles and inputs for complex arithmetic. The operands are the parts: a + bi and c + di.
namespace hipconform::complex {

enum class Formula {
  squared_modulus,
  modulus,
  product,
  quotient,
  multiply_add,  // A sweep has four operands at most, so the addend is d + ai.
};

// One for each part of the result. A part is a sum of terms, and its error counts in ULP of the sum
// of their magnitudes, which is the part itself unless they cancel.
std::vector<Oracle> oracles_for(Formula formula, const ValueType& real, double bound_ulps);

enum class Range {
  moderate,  // No square or product overflows or underflows.
  extreme,   // The squares do, though the result does not.
};

// `count` finite operands, which are 2 or 4.
InputSet parts_in(Range range, const ValueType& real, std::size_t count);

}  // namespace hipconform::complex
