#pragma once

#include <cstdint>

namespace hipconform::golden {

// Values are bit patterns, right-aligned, with zeros above.
using Bits = std::uint64_t;

constexpr Bits low_bits(unsigned count) { return count >= 64 ? ~Bits{0} : (Bits{1} << count) - 1; }

// An IEEE 754 binary interchange format of at most 64 bits.
struct FloatFormat {
  unsigned exponent_bits;
  unsigned fraction_bits;

  constexpr unsigned width() const { return 1 + exponent_bits + fraction_bits; }
  constexpr int bias() const { return (1 << (exponent_bits - 1)) - 1; }
  constexpr Bits sign() const { return Bits{1} << (width() - 1); }
  constexpr Bits smallest_normal() const { return Bits{1} << fraction_bits; }
  constexpr Bits one() const { return static_cast<Bits>(bias()) << fraction_bits; }
  constexpr Bits infinity() const { return low_bits(exponent_bits) << fraction_bits; }
  // The NaN that stands for all NaNs where the payload is left free.
  constexpr Bits nan() const { return infinity() | smallest_normal() >> 1; }

  constexpr Bits magnitude(Bits x) const { return x & (sign() - 1); }
  constexpr bool is_negative(Bits x) const { return (x & sign()) != 0; }
  constexpr bool is_nan(Bits x) const { return magnitude(x) > infinity(); }
  constexpr bool is_infinite(Bits x) const { return magnitude(x) == infinity(); }
  constexpr bool is_finite(Bits x) const { return magnitude(x) < infinity(); }
  constexpr bool is_zero(Bits x) const { return magnitude(x) == 0; }
  constexpr bool is_subnormal(Bits x) const {
    return !is_zero(x) && magnitude(x) < smallest_normal();
  }
  // Counts representable values from zero, so it orders everything but NaNs.
  constexpr std::int64_t ordinal(Bits x) const {
    const auto steps = static_cast<std::int64_t>(magnitude(x));
    return is_negative(x) ? -steps : steps;
  }
};

inline constexpr FloatFormat binary16{.exponent_bits = 5, .fraction_bits = 10};
inline constexpr FloatFormat binary32{.exponent_bits = 8, .fraction_bits = 23};
inline constexpr FloatFormat binary64{.exponent_bits = 11, .fraction_bits = 52};

// Two's complement, or unsigned.
struct IntegerFormat {
  unsigned width;
  bool is_signed;

  constexpr bool is_negative(Bits x) const { return is_signed && (x >> (width - 1) & 1) != 0; }
  constexpr Bits negate(Bits x) const { return (0 - x) & low_bits(width); }
  constexpr Bits magnitude(Bits x) const { return is_negative(x) ? negate(x) : x; }
  constexpr Bits highest() const { return low_bits(is_signed ? width - 1 : width); }
  constexpr Bits lowest() const { return is_signed ? highest() + 1 : 0; }
};

enum class Rounding { nearest_even, toward_zero, downward, upward };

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

}  // namespace hipconform::golden
