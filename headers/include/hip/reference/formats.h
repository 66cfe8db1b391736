// Conversions between float and any narrower format. bfloat16, fp8, fp6 and fp4 all use these.
#pragma once

#include <hip/reference/rounding.h>

namespace hip_ref {

struct Format {
  enum Specials { ieee, nan_only, fnuz, none };

  int exponent_bits;
  int fraction_bits;
  Specials specials;

  constexpr u32 sign() const { return 1u << (exponent_bits + fraction_bits); }
  // That of the least normal value.
  constexpr int least_exponent() const {
    return (specials == fnuz ? 1 : 2) - (1 << (exponent_bits - 1));
  }
  constexpr u32 greatest() const {
    return sign() - 1 - (specials == ieee ? 1u << fraction_bits : specials == nan_only);
  }
  // A format that has none gets its greatest value.
  constexpr u32 nan() const { return specials == fnuz ? sign() : sign() - 1; }
};

// `mode` is rn or rz. Overflow is tested after rounding.
HIP_REF u32 encoded(float x, Format format, bool saturate, Rounding mode = rn) {
  const u32 size = bits_of(x) & 0x7fffffff;
  if (size > 0x7f800000) return format.nan();
  const int own_exponent = int(size >> 23) - 127;
  const int exponent =
      own_exponent > format.least_exponent() ? own_exponent : format.least_exponent();
  const float units = __builtin_ldexpf(from_bits<float>(size), format.fraction_bits - exponent);
  const u32 limit = format.greatest() + !saturate;
  const u32 rounded = size == 0x7f800000
                          ? limit
                          : (u32(exponent - format.least_exponent()) << format.fraction_bits) +
                                u32(integral(units, mode));
  const u32 magnitude = rounded < limit ? rounded : limit;
  if (format.specials == Format::fnuz && magnitude == 0) return 0;
  return (sign_of(x) ? format.sign() : 0) | magnitude;
}

HIP_REF float decoded(u32 bits, Format format) {
  // A format with float's exponent is the upper part of a float.
  if (format.exponent_bits == 8) return from_bits<float>(bits << (23 - format.fraction_bits));
  const u32 magnitude = bits & (format.sign() - 1);
  const int binades =
      magnitude >> format.fraction_bits == 0 ? 0 : (magnitude >> format.fraction_bits) - 1;
  float value = __builtin_ldexpf(float(magnitude - (binades << format.fraction_bits)),
                                 format.least_exponent() + binades - format.fraction_bits);
  if (magnitude > format.greatest() || (format.specials == Format::fnuz && bits == format.nan())) {
    const bool is_infinite = format.specials == Format::ieee && magnitude == format.greatest() + 1;
    value = is_infinite ? __builtin_inff() : __builtin_nanf("");
  }
  return bits & format.sign() ? -value : value;
}

// A float that rounds to every narrower format as `x` does.
HIP_REF float stand_in(float x) { return x; }
HIP_REF float stand_in(double x) { return narrow_to_odd(x); }
template <class Integer, Require<__is_integral(Integer)> = 0>
HIP_REF float stand_in(Integer x) {
  const float truncated = from_integer<float>(+x, rz);
  return from_bits<float>(bits_of(truncated) | (decltype(+x)(truncated) != +x));
}

// An integer is rounded toward zero, and saturates.
template <class T>
HIP_REF T to_arithmetic(float x) {
  if constexpr (__is_same(T, bool) || __is_floating_point(T)) {
    return T(x);
  } else {
    return to_integer<T>(x, rz);
  }
}

}  // namespace hip_ref
