#include "suites/numeric/exact.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace hipconform::numeric {
namespace {

using Kind = Exact::Kind;
constexpr Exact invalid{.kind = Kind::nan};

int bit_length(Wide x) {
  const auto high = static_cast<Bits>(x >> 64);
  return high != 0 ? 128 - std::countl_zero(high) : 64 - std::countl_zero(static_cast<Bits>(x));
}

// Gives the significand `length` bits, which must be enough to hold the value.
void set_length(Exact& x, int length) {
  const int shift = length - bit_length(x.significand);
  x.significand = shift >= 0 ? x.significand << shift : x.significand >> -shift;
  x.exponent -= shift;
}

Wide shift_right_sticky(Wide x, int shift) {
  if (shift >= 128) return x != 0;
  return x >> shift | static_cast<Wide>((x >> shift) << shift != x);
}

struct Multiple {
  Wide count;
  Trait trait;
};

// The magnitude of `x`, rounded to a multiple of 2^unit.
Multiple round_to_multiple(const Exact& x, int unit, Rounding mode) {
  const int dropped = unit - x.exponent;
  if (dropped <= 0) return {x.significand << -dropped, Trait::none};
  // Two bits stand for all that is dropped: 1 is below a half, 2 is a half, 3 is above.
  const Wide scaled =
      dropped == 1 ? x.significand << 1 : shift_right_sticky(x.significand, dropped - 2);
  const Wide kept = scaled >> 2;
  const auto rest = static_cast<unsigned>(scaled & 3);
  const bool up = mode == Rounding::nearest_even ? rest == 3 || (rest == 2 && (kept & 1) != 0)
                                                 : rest != 0 && rounds_away(mode, x.negative);
  return {kept + static_cast<Wide>(up), rest == 2 ? Trait::tie : Trait::none};
}

// What stands for an infinity.
Bits beyond_range(FloatFormat format, Bits sign, Overflow overflow) {
  if (overflow == Overflow::saturate || !format.has_nan()) return sign | format.largest();
  return format.has_infinity() ? sign | format.infinity() : format.nan();
}

}  // namespace

int leading_exponent(const Exact& value) {
  return value.exponent + bit_length(value.significand) - 1;
}

Exact decode(FloatFormat format, Bits bits) {
  const bool negative = format.is_negative(bits);
  if (format.is_nan(bits)) return invalid;
  if (format.is_infinite(bits)) return {Kind::infinite, negative};
  const auto field = static_cast<int>(format.magnitude(bits) >> format.fraction_bits);
  const Bits fraction = bits & low_bits(format.fraction_bits);
  return {Kind::finite, negative, field == 0 ? fraction : fraction | format.smallest_normal(),
          std::max(field, 1) - format.bias - static_cast<int>(format.fraction_bits)};
}

Exact decode(IntegerFormat format, Bits bits) {
  return {Kind::finite, format.is_negative(bits), format.magnitude(bits), 0};
}

Exact sum(Exact a, Exact b, Rounding mode) {
  if (a.kind == Kind::nan || b.kind == Kind::nan) return invalid;
  const bool opposed = a.negative != b.negative;
  if (a.kind == Kind::infinite) return b.kind == Kind::infinite && opposed ? invalid : a;
  if (b.kind == Kind::infinite) return b;
  const Exact cancelled{.negative = mode == Rounding::downward};
  if (b.is_zero()) return a.is_zero() && opposed ? cancelled : a;
  if (a.is_zero()) return b;

  // Bits fall off the smaller operand only when it is too small to cancel the larger.
  set_length(a, 126);
  set_length(b, 126);
  if (std::pair(a.exponent, a.significand) < std::pair(b.exponent, b.significand)) std::swap(a, b);
  const Wide aligned = shift_right_sticky(b.significand, a.exponent - b.exponent);
  a.significand = opposed ? a.significand - aligned : a.significand + aligned;
  return a.is_zero() ? cancelled : a;
}

Exact product(const Exact& a, const Exact& b) {
  if (a.kind == Kind::nan || b.kind == Kind::nan) return invalid;
  const bool negative = a.negative != b.negative;
  if (a.kind == Kind::infinite || b.kind == Kind::infinite) {
    return a.is_zero() || b.is_zero() ? invalid : Exact{Kind::infinite, negative};
  }
  return {Kind::finite, negative, a.significand * b.significand, a.exponent + b.exponent};
}

Exact quotient(Exact a, const Exact& b) {
  if (a.kind == Kind::nan || b.kind == Kind::nan) return invalid;
  if ((a.is_zero() && b.is_zero()) || (a.kind == Kind::infinite && b.kind == a.kind))
    return invalid;
  const bool negative = a.negative != b.negative;
  if (a.kind == Kind::infinite || b.is_zero()) return {Kind::infinite, negative};
  if (a.is_zero() || b.kind == Kind::infinite) return {Kind::finite, negative};
  set_length(a, bit_length(b.significand) + 62);
  const Wide whole = a.significand / b.significand;
  const bool inexact = whole * b.significand != a.significand;
  return {Kind::finite, negative, whole | static_cast<Wide>(inexact), a.exponent - b.exponent};
}

Exact root(Exact a) {
  if (a.is_zero() || a.kind == Kind::nan) return a;
  if (a.negative) return invalid;
  if (a.kind == Kind::infinite) return a;
  set_length(a, 120);
  if (a.exponent % 2 != 0) set_length(a, 121);
  Bits whole = 0;
  for (Bits bit = Bits{1} << 60; bit != 0; bit >>= 1) {
    const Wide trial = whole | bit;
    whole |= trial * trial <= a.significand ? bit : 0;
  }
  const bool inexact = Wide{whole} * whole != a.significand;
  return {Kind::finite, false, whole | static_cast<Bits>(inexact), a.exponent / 2};
}

Result encode(FloatFormat format, const Exact& value, Rounding mode, Overflow overflow) {
  if (value.kind == Kind::nan) {
    return format.has_nan() ? Result{format.nan()} : Result{format.largest(), Trait::out_of_range};
  }
  const Bits sign = value.negative ? format.sign() : 0;
  const Bits zero = format.has_negative_zero() ? sign : 0;
  if (value.kind == Kind::infinite) return {beyond_range(format, sign, overflow)};
  if (value.is_zero()) return {zero};

  const int binade = std::max(leading_exponent(value), 1 - format.bias);
  const auto [count, trait] =
      round_to_multiple(value, binade - static_cast<int>(format.fraction_bits), mode);
  // The hidden bit, and a carry out of the fraction, add themselves to the exponent field.
  const Wide magnitude =
      (static_cast<Wide>(binade + format.bias - 1) << format.fraction_bits) + count;
  if (magnitude == 0) return {zero, trait};
  if (magnitude <= format.largest()) return {sign | static_cast<Bits>(magnitude), trait};
  const bool to_infinity = mode == Rounding::nearest_even || rounds_away(mode, value.negative);
  return {to_infinity ? beyond_range(format, sign, overflow) : sign | format.largest(),
          Trait::out_of_range};
}

Result encode(IntegerFormat format, const Exact& value, Rounding mode) {
  if (value.kind == Kind::nan) return {0, Trait::out_of_range};
  if (value.is_zero()) return {0};
  const Result saturated{value.negative ? format.lowest() : format.highest(), Trait::out_of_range};
  if (value.kind == Kind::infinite || value.exponent + bit_length(value.significand) > 65) {
    return saturated;
  }
  const auto [count, trait] = round_to_multiple(value, 0, mode);
  if (count > format.magnitude(saturated.bits)) return saturated;
  const auto magnitude = static_cast<Bits>(count);
  return {value.negative ? format.negate(magnitude) : magnitude, trait};
}

Result encode_integral(FloatFormat format, Exact value, Rounding mode) {
  if (value.kind != Kind::finite || value.exponent >= 0) return encode(format, value, mode);
  const auto [count, trait] = round_to_multiple(value, 0, mode);
  value.significand = count;
  value.exponent = 0;
  return {encode(format, value, mode).bits, trait};
}

}  // namespace hipconform::numeric
