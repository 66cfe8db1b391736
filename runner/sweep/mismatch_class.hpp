#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "suites/sweep/value_rule.hpp"

namespace hipconform {

// A mismatch belongs to the first class that describes it. Class k is bit k of a ClassBit.
inline constexpr std::array<std::string_view, 10> mismatch_class_names{
    "fused_value", "nan_operand", "sign_of_zero", "nan_result", "infinite_operand",
    "overflow",    "subnormal",   "tie",          "rounding",   "value"};

using ClassBit = std::uint32_t;

namespace mismatch {
inline constexpr ClassBit fused_value = 1 << 0;  // See ValueRule::fused.
inline constexpr ClassBit nan_operand = 1 << 1;
inline constexpr ClassBit sign_of_zero = 1 << 2;
inline constexpr ClassBit nan_result = 1 << 3;
inline constexpr ClassBit infinite_operand = 1 << 4;
inline constexpr ClassBit overflow = 1 << 5;
inline constexpr ClassBit subnormal = 1 << 6;
inline constexpr ClassBit tie = 1 << 7;
inline constexpr ClassBit rounding = 1 << 8;
inline constexpr ClassBit value = 1 << 9;
}  // namespace mismatch

// Replaces each element of `classes` that is not zero by the class that the bits of its operands
// and results show. That is final below `subnormal`; refine_class() settles the rest.
void classify_by_bits(const ValueRule& rule, const Cases& cases, const ResultWords& expected,
                      const ResultWords& actual, PerCase<ClassBit>& classes);

struct RefinedClass {
  ClassBit bit;
  // How many representable values apart the results are, if that means anything.
  std::optional<double> steps;
};

RefinedClass refine_class(const ValueRule& rule, ClassBit by_bits, const Operands& operands,
                          Bits expected, Bits actual);

// The largest distance over the lanes, in representable values.
Bits steps_between(const ValueType& type, Bits a, Bits b);

}  // namespace hipconform
