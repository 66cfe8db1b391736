#pragma once

#include <array>
#include <string_view>

#include "suites/sweep/value_rule.hpp"

// Golden rules for float and double. `real` is type::f32 or type::f64.
namespace hipconform::rounding {

using golden::Rounding;

inline constexpr std::array every_mode{Rounding::nearest_even, Rounding::toward_zero,
                                       Rounding::downward, Rounding::upward};

constexpr std::string_view suffix_of(Rounding mode) {
  constexpr std::array suffixes{"_rn", "_rz", "_rd", "_ru"};
  return suffixes.at(static_cast<std::size_t>(mode));
}

enum class Operation { add, subtract, multiply, divide, multiply_add, reciprocal, square_root };

ValueRule arithmetic(Operation operation, const ValueType& real,
                     Rounding mode = Rounding::nearest_even);
ValueRule reciprocal_root();
ValueRule saturation();

// Between any two of float, double and the integers of 32 and 64 bits, one of them floating.
ValueRule conversion(const ValueType& from, const ValueType& to,
                     Rounding mode = Rounding::nearest_even);
// From float to a whole float.
ValueRule to_integral(Rounding mode);
// The operands' words, from `first` on, as the result.
ValueRule same_bits(const ValueType& from, const ValueType& to, unsigned first = 0);
// The double whose high word is the first operand and whose low word is the second.
ValueRule joined_words();

}  // namespace hipconform::rounding
