#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "reports/model/mismatch.hpp"
#include "suites/numeric/golden_function.hpp"

namespace hipconform {

// A sweep's mismatch belongs to the first of these that describes it. Class k is bit k of a
// ClassBit.
inline constexpr std::array sweep_classes{Mismatch::fused_value, Mismatch::unsaturated_infinity,
                                          Mismatch::nan_operand, Mismatch::sign_of_zero,
                                          Mismatch::nan_result,  Mismatch::infinite_operand,
                                          Mismatch::overflow,    Mismatch::subnormal,
                                          Mismatch::tie,         Mismatch::rounding,
                                          Mismatch::value};

using ClassBit = std::uint32_t;

constexpr ClassBit class_bit(Mismatch mismatch) {
  return 1U << (std::ranges::find(sweep_classes, mismatch) - sweep_classes.begin());
}

// This class and later ones may change once the reference function is asked.
inline constexpr ClassBit first_provisional_class = class_bit(Mismatch::subnormal);

// Replaces each element of `classes` that is not zero by the class that the bits of its operands
// and results show. refine_class() settles the provisional ones.
void classify_by_bits(const GoldenFunction& golden, const Cases& cases, const ResultWords& expected,
                      const ResultWords& actual, PerCase<ClassBit>& classes);

struct RefinedClass {
  ClassBit bit;
  // How many representable values apart the results are, if that means anything.
  std::optional<double> steps;
};

RefinedClass refine_class(const GoldenFunction& golden, ClassBit by_bits, const Operands& operands,
                          Bits expected, Bits actual);

// The largest distance over the lanes, in representable values.
Bits steps_between(const ValueType& type, Bits a, Bits b);

}  // namespace hipconform
