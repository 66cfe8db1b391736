#pragma once

#include <bit>
#include <compare>

#include "suites/golden/exact.hpp"

// IEEE 754's operations on bit patterns, for any format.
namespace hipconform::golden {

inline Result add(FloatFormat f, Bits a, Bits b, Rounding mode = Rounding::nearest_even) {
  return encode(f, sum(decode(f, a), decode(f, b), mode), mode);
}

inline Result subtract(FloatFormat f, Bits a, Bits b, Rounding mode = Rounding::nearest_even) {
  return add(f, a, b ^ f.sign(), mode);
}

inline Result multiply(FloatFormat f, Bits a, Bits b, Rounding mode = Rounding::nearest_even) {
  return encode(f, product(decode(f, a), decode(f, b)), mode);
}

inline Result divide(FloatFormat f, Bits a, Bits b, Rounding mode = Rounding::nearest_even) {
  return encode(f, quotient(decode(f, a), decode(f, b)), mode);
}

inline Result multiply_add(FloatFormat f, Bits a, Bits b, Bits c,
                           Rounding mode = Rounding::nearest_even) {
  return encode(f, sum(product(decode(f, a), decode(f, b)), decode(f, c), mode), mode);
}

inline Result square_root(FloatFormat f, Bits a, Rounding mode = Rounding::nearest_even) {
  return encode(f, root(decode(f, a)), mode);
}

inline Result round_to_integral(FloatFormat f, Bits a, Rounding mode) {
  return encode_integral(f, decode(f, a), mode);
}

// Each of `From` and `To` is a FloatFormat or an IntegerFormat.
template <class From, class To>
Result convert(From from, To to, Bits a, Rounding mode = Rounding::nearest_even) {
  return encode(to, decode(from, a), mode);
}

// As convert(), but with CUDA's value for a NaN: 0, or the top bit alone in 64 bits.
inline Result to_integer(FloatFormat from, IntegerFormat to, Bits a, Rounding mode) {
  if (from.is_nan(a) && to.width == 64) return {Bits{1} << 63, Trait::out_of_range};
  return convert(from, to, a, mode);
}

constexpr std::partial_ordering compare(FloatFormat f, Bits a, Bits b) {
  if (f.is_nan(a) || f.is_nan(b)) return std::partial_ordering::unordered;
  return f.ordinal(a) <=> f.ordinal(b);
}

// Clamps to [+0, 1]; a NaN becomes +0.
constexpr Result saturate(FloatFormat f, Result x) {
  if (f.is_nan(x.bits) || f.is_negative(x.bits)) return {0};
  return x.bits > f.one() ? Result{f.one()} : x;
}

enum class Extreme { minimum, maximum };
enum class NanOperand { loses, wins };

// IEEE 754-2019's minimum and maximum (a NaN wins) and their Number forms. -0 is below +0.
constexpr Bits extreme(FloatFormat f, Extreme which, NanOperand nan, Bits a, Bits b) {
  if (f.is_nan(a) || f.is_nan(b)) {
    const Bits other = f.is_nan(a) ? b : a;
    return nan == NanOperand::wins || f.is_nan(other) ? f.nan() : other;
  }
  const bool a_is_lower =
      f.ordinal(a) != f.ordinal(b) ? f.ordinal(a) < f.ordinal(b) : f.is_negative(a);
  return a_is_lower == (which == Extreme::minimum) ? a : b;
}

// Exact, since every format fits in a double.
inline double to_double(FloatFormat f, Bits a) {
  return std::bit_cast<double>(convert(f, binary64, a).bits);
}

}  // namespace hipconform::golden
