#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace hipconform::numeric {

// Values are bit patterns, right-aligned, with zeros above.
using Bits = std::uint64_t;

constexpr Bits low_bits(unsigned count) { return count >= 64 ? ~Bits{0} : (Bits{1} << count) - 1; }

// The values whose bits under `mask` lie from `lowest` to `highest`.
struct BitRange {
  Bits mask;
  Bits lowest;
  Bits highest;

  // It computes in `Word`, so that a loop over 32-bit words vectorises as such.
  template <class Word>
  constexpr bool contains(Word x) const {
    return (x & static_cast<Word>(mask)) - static_cast<Word>(lowest) <=
           static_cast<Word>(highest - lowest);
  }
};

// How a floating-point format encodes infinity and NaN.
enum class Specials {
  ieee,                  // The highest exponent holds the infinities and the NaNs.
  nan_only,              // No infinity. The highest magnitude is NaN.
  nan_at_negative_zero,  // No infinity, and one zero. The sign bit alone is NaN.
  none,                  // Every encoding is a number.
};

// A binary floating-point format of at most 64 bits, with a sign and with subnormals.
struct FloatFormat {
  unsigned exponent_bits;
  unsigned fraction_bits;
  int bias = (1 << (exponent_bits - 1)) - 1;
  Specials specials = Specials::ieee;

  constexpr bool operator==(const FloatFormat&) const = default;

  constexpr unsigned width() const { return 1 + exponent_bits + fraction_bits; }
  constexpr bool has_infinity() const { return specials == Specials::ieee; }
  constexpr bool has_nan() const { return specials != Specials::none; }
  constexpr bool has_negative_zero() const { return specials != Specials::nan_at_negative_zero; }

  constexpr Bits sign() const { return Bits{1} << (width() - 1); }
  constexpr Bits smallest_normal() const { return Bits{1} << fraction_bits; }
  // `exponent` must be that of a normal value.
  constexpr Bits power_of_two(int exponent) const {
    return static_cast<Bits>(bias + exponent) << fraction_bits;
  }
  constexpr Bits one() const { return power_of_two(0); }
  constexpr Bits largest() const {
    if (has_infinity()) return infinity() - 1;
    return sign() - (specials == Specials::nan_only ? 2 : 1);
  }
  constexpr int max_exponent() const { return static_cast<int>(largest() >> fraction_bits) - bias; }
  // If the format has one.
  constexpr Bits infinity() const { return low_bits(exponent_bits) << fraction_bits; }
  // If the format has one. It stands for all NaNs where the payload is left free.
  constexpr Bits nan() const {
    if (has_infinity()) return infinity() | smallest_normal() >> 1;
    return has_negative_zero() ? sign() - 1 : sign();
  }

  constexpr BitRange nans() const {
    switch (specials) {
      case Specials::ieee: return {sign() - 1, infinity() + 1, sign() - 1};
      case Specials::nan_only: return {sign() - 1, nan(), nan()};
      case Specials::nan_at_negative_zero: return {low_bits(width()), nan(), nan()};
      case Specials::none: break;
    }
    return {0, 1, 1};
  }
  constexpr BitRange zeros() const {
    return {has_negative_zero() ? sign() - 1 : low_bits(width()), 0, 0};
  }

  constexpr Bits magnitude(Bits x) const { return x & (sign() - 1); }
  constexpr bool is_negative(Bits x) const { return (x & sign()) != 0; }
  constexpr bool is_nan(Bits x) const { return nans().contains(x); }
  constexpr bool is_signalling(Bits x) const { return is_nan(x) && (x & nan()) != nan(); }
  constexpr bool is_infinite(Bits x) const { return has_infinity() && magnitude(x) == infinity(); }
  constexpr bool is_finite(Bits x) const { return !is_nan(x) && !is_infinite(x); }
  constexpr bool is_zero(Bits x) const { return zeros().contains(x); }
  constexpr bool is_subnormal(Bits x) const {
    return magnitude(x) != 0 && magnitude(x) < smallest_normal();
  }
  // Counts representable values from zero, so it orders everything but NaNs.
  constexpr std::int64_t ordinal(Bits x) const {
    const auto steps = static_cast<std::int64_t>(magnitude(x));
    return is_negative(x) ? -steps : steps;
  }
  // Counts all encodings in order, with -0 just below +0 and the NaNs at both ends.
  constexpr Bits rank(Bits x) const { return x ^ (x >= sign() ? low_bits(width()) : sign()); }
  constexpr Bits value_at_rank(Bits rank) const {
    return rank ^ (rank >= sign() ? sign() : low_bits(width()));
  }
  constexpr Bits steps_between(Bits a, Bits b) const {
    const auto difference = static_cast<Bits>(ordinal(a)) - static_cast<Bits>(ordinal(b));
    return ordinal(a) < ordinal(b) ? 0 - difference : difference;
  }
};

inline constexpr FloatFormat binary16{5, 10};
inline constexpr FloatFormat binary32{8, 23};
inline constexpr FloatFormat binary64{11, 52};
inline constexpr FloatFormat bfloat16{8, 7};
// The Open Compute Project's formats, and the FNUZ forms of gfx942.
inline constexpr FloatFormat e4m3{4, 3, 7, Specials::nan_only};
inline constexpr FloatFormat e5m2{5, 2};
inline constexpr FloatFormat e4m3_fnuz{4, 3, 8, Specials::nan_at_negative_zero};
inline constexpr FloatFormat e5m2_fnuz{5, 2, 16, Specials::nan_at_negative_zero};
inline constexpr FloatFormat e2m3{2, 3, 1, Specials::none};
inline constexpr FloatFormat e3m2{3, 2, 3, Specials::none};
inline constexpr FloatFormat e2m1{2, 1, 1, Specials::none};

// It holds the value of an integer of any format.
__extension__ using Integer = __int128;

// Two's complement, or unsigned.
struct IntegerFormat {
  unsigned width;
  bool is_signed;

  constexpr bool operator==(const IntegerFormat&) const = default;

  constexpr bool is_negative(Bits x) const { return is_signed && (x >> (width - 1) & 1) != 0; }
  constexpr Bits negate(Bits x) const { return (0 - x) & low_bits(width); }
  constexpr Bits magnitude(Bits x) const { return is_negative(x) ? negate(x) : x; }
  constexpr Integer value_of(Bits x) const { return is_negative(x) ? -Integer{negate(x)} : x; }
  constexpr Bits highest() const { return low_bits(is_signed ? width - 1 : width); }
  constexpr Bits lowest() const { return is_signed ? highest() + 1 : 0; }
};

enum class Rounding { nearest_even, toward_zero, downward, upward };

inline constexpr std::array every_rounding_mode{Rounding::nearest_even, Rounding::toward_zero,
                                                Rounding::downward, Rounding::upward};

// As the names of device functions end.
constexpr std::string_view suffix_of(Rounding mode) {
  switch (mode) {
    case Rounding::nearest_even: return "_rn";
    case Rounding::toward_zero: return "_rz";
    case Rounding::downward: return "_rd";
    case Rounding::upward: break;
  }
  return "_ru";
}

// Whether a directed mode moves an inexact value of this sign away from zero.
constexpr bool rounds_away(Rounding mode, bool negative) {
  return mode == (negative ? Rounding::downward : Rounding::upward);
}

// What becomes of a value that lies beyond a floating-point format's largest.
enum class Overflow {
  // As IEEE 754 says. A format with no infinity gives NaN instead, or else its largest value.
  standard,
  saturate,  // The largest finite value, for an infinity too.
};

// What made a case special, beyond what its operands and result show.
enum class Trait {
  none,
  tie,           // The exact value lay halfway between two representable ones.
  out_of_range,  // The exact value lay beyond the result's type, or was a NaN that it cannot hold.
};

struct Result {
  Bits bits = 0;
  Trait trait = Trait::none;
};

}  // namespace hipconform::numeric
