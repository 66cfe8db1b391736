// Rounding in a chosen direction. The GPU's mode register is left alone, because the compiler moves
// arithmetic across a write to it: a result is rounded to nearest, then corrected by one step.
#pragma once

#include <hip/reference/base.h>

namespace hip_ref {

// To nearest with ties to even, toward zero, down, up.
enum Rounding { rn, rz, rd, ru };

template <class Float>
HIP_REF bool sign_of(Float x) {
  return bits_of(x) >> (8 * sizeof(Float) - 1);
}

// `nearest` is an exact value rounded to nearest. The flags say on which side of it that value is.
template <class Float>
HIP_REF Float redirected(Float nearest, bool exact_below, bool exact_above, Rounding mode) {
  if (mode == rn) return nearest;
  const bool negative = sign_of(nearest);
  const bool exact_larger = negative ? exact_below : exact_above;
  const bool exact_smaller = negative ? exact_above : exact_below;
  const bool away_from_zero = mode == (negative ? rd : ru);
  return from_bits<Float>(away_from_zero ? bits_of(nearest) + exact_larger
                                         : bits_of(nearest) - exact_smaller);
}

// From double to float, or from float to half.
template <class Narrow, class Wide>
HIP_REF Narrow narrow(Wide x, Rounding mode) {
  const Narrow nearest = Narrow(settled(x));
  return redirected(nearest, x<Wide(nearest), x> Wide(nearest), mode);
}

// Truncates, and sets the last bit if anything was lost. The result rounds to half as `x` would.
HIP_REF float narrow_to_odd(double x) {
  const float truncated = narrow<float>(x, rz);
  return from_bits<float>(bits_of(truncated) | (double(truncated) != x));
}

template <class Integer>
struct Range {
  static constexpr bool is_signed = Integer(-1) < Integer(0);
  static constexpr int digits = 8 * sizeof(Integer) - is_signed;
  static constexpr Integer highest = Integer(~0ull >> (64 - digits));
  static constexpr Integer lowest = is_signed ? Integer(~highest) : Integer(0);
  static constexpr double past_highest = 2.0 * double(1ull << (digits - 1));
};

template <class Float, class Integer>
HIP_REF Float from_integer(Integer x, Rounding mode) {
  const Float nearest = Float(x);
  if (nearest >= Float(Range<Integer>::past_highest)) return redirected(nearest, true, false, mode);
  return redirected(nearest, x<Integer(nearest), x> Integer(nearest), mode);
}

HIP_REF float integral(float x, Rounding mode) {
  switch (mode) {
    case rn: return __builtin_rintf(x);
    case rd: return __builtin_floorf(x);
    case ru: return __builtin_ceilf(x);
    default: return __builtin_truncf(x);
  }
}

HIP_REF double integral(double x, Rounding mode) {
  switch (mode) {
    case rn: return __builtin_rint(x);
    case rd: return __builtin_floor(x);
    case ru: return __builtin_ceil(x);
    default: return __builtin_trunc(x);
  }
}

// Saturates. As on CUDA, NaN gives 0, or only the top bit if either type has 64 bits.
template <class Integer, class Float, Require<__is_floating_point(Float)> = 0>
HIP_REF Integer to_integer(Float x, Rounding mode) {
  constexpr bool wide = sizeof(Integer) == 8 || sizeof(Float) == 8;
  if (x != x) return wide ? Integer(1ull << (8 * sizeof(Integer) - 1)) : Integer(0);
  const Float whole = integral(x, mode);
  if (whole >= Float(Range<Integer>::past_highest)) return Range<Integer>::highest;
  if (whole <= Float(Range<Integer>::lowest)) return Range<Integer>::lowest;
  return Integer(whole);
}

// Clamps to [0, 1]. NaN gives +0.
template <class Float>
HIP_REF Float saturated(Float x) {
  return x > Float(0) ? (x < Float(1) ? x : Float(1)) : Float(0);
}

}  // namespace hip_ref
