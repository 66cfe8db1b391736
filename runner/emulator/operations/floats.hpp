#pragma once

#include <bit>
#include <cmath>
#include <limits>
#include <type_traits>

#include "runner/emulator/machine/types.hpp"

namespace hipconform::emulator {

template <class T>
using BitsOf = std::conditional_t<sizeof(T) == 4, u32, u64>;

template <class T>
constexpr unsigned fraction_bits = std::numeric_limits<T>::digits - 1;

template <class T>
constexpr T invalid_result = -std::numeric_limits<T>::quiet_NaN();

template <class T>
int biased_exponent(T value) {
  constexpr unsigned exponent_bits = 8 * sizeof(T) - 1 - fraction_bits<T>;
  return static_cast<int>(
      bit_field(std::bit_cast<BitsOf<T>>(value), fraction_bits<T>, exponent_bits));
}

template <class T>
T quieted(T nan) {
  return std::bit_cast<T>(std::bit_cast<BitsOf<T>>(nan) | BitsOf<T>{1} << (fraction_bits<T> - 1));
}

// A NaN operand takes the place of the result.
template <class T>
T or_nan(T operand, T result) {
  return std::isnan(operand) ? quieted(operand) : result;
}

inline float flushed(float value) {
  return biased_exponent(value) == 0 ? std::copysign(0.0F, value) : value;
}

// For an exponent from -1022 to 1023.
inline double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<u64>(exponent + 1023) << 52);
}

// a * b + c in a type that holds the product exactly, rounded to odd, so that a conversion to any
// narrower format rounds as if from the exact value.
template <class Wider, class T>
Wider fma_to_odd(T a, T b, T c) {
  __extension__ using Bits = std::conditional_t<sizeof(Wider) == 8, u64, unsigned __int128>;
  const Wider product = static_cast<Wider>(a) * b;
  const Wider sum = product + c;
  const Wider addend_part = sum - product;
  const Wider error = (product - (sum - addend_part)) + (c - addend_part);
  if (!(error < 0 || error > 0)) return sum;
  const Bits toward_zero = std::bit_cast<Bits>(sum) - ((error < 0) != (sum < 0) ? 1 : 0);
  return std::bit_cast<Wider>(toward_zero | 1);
}

}  // namespace hipconform::emulator
