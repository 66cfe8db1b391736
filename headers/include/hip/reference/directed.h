// Arithmetic rounded in a chosen direction. A double result is corrected by the sign of its exact
// error. A float result is computed in double, which keeps it on the right side of every float.
#pragma once

#include <hip/device_library_decls.h>
#include <hip/reference/rounding.h>

namespace hip_ref {

// `error` has the sign of the exact value minus `nearest`. Zero and NaN mean that there is none.
template <class Float>
HIP_REF Float corrected(Float nearest, Float error, Rounding mode) {
  return redirected(nearest, error < 0, error > 0, mode);
}

// a + b - `nearest`, exactly. If the sum overflowed, an infinity of the right sign.
template <class Float>
HIP_REF Float error_of_sum(Float a, Float b, Float nearest) {
  const bool a_is_larger = bits_of(a) << 1 >= bits_of(b) << 1;
  return a_is_larger ? b - (nearest - a) : a - (nearest - b);
}

// A sum that cancels is -0 when rounded down and +0 otherwise. Negating all round takes care of it.
template <class Float>
HIP_REF Float mirrored(Float x, Rounding mode) {
  return mode == rd ? -x : x;
}
HIP_REF Rounding mirrored(Rounding mode) { return mode == rd ? ru : mode; }

template <class Float>
HIP_REF Float sum(Float a, Float b, Rounding mode) {
  a = settled(mirrored(a, mode));
  b = settled(mirrored(b, mode));
  const Float nearest = a + b;
  return mirrored(corrected(nearest, error_of_sum(a, b, nearest), mirrored(mode)), mode);
}

// A double as fraction * 2^exponent. Errors are computed on fractions, where they cannot underflow.
struct Split {
  HIP_REF explicit Split(double x)
      : fraction(__builtin_amdgcn_frexp_mant(x)), exponent(__builtin_amdgcn_frexp_exp(x)) {}
  double fraction;
  int exponent;
};

HIP_REF double scaled(double x, int exponent) { return __builtin_amdgcn_ldexp(x, exponent); }

HIP_REF double product(double a, double b, Rounding mode) {
  const double nearest = settled(a * b);
  const Split x(a), y(b);
  const double rounded = scaled(nearest, -x.exponent - y.exponent);
  return corrected(nearest, __builtin_fma(x.fraction, y.fraction, -rounded), mode);
}

HIP_REF double quotient(double a, double b, Rounding mode) {
  const double nearest = settled(a / b);
  const Split x(a), y(b);
  const double rounded = scaled(nearest, y.exponent - x.exponent);
  const double remainder = __builtin_fma(-rounded, y.fraction, x.fraction);
  return corrected(nearest, b < 0 ? -remainder : remainder, mode);
}

HIP_REF double root(double x, Rounding mode) {
  const double nearest = settled(__ocml_sqrt_f64(settled(x)));
  const int shift = x < 1 ? 256 : 0;
  const double rounded = scaled(nearest, shift);
  return corrected(nearest, __builtin_fma(-rounded, rounded, scaled(x, 2 * shift)), mode);
}

// A value with the sign of the exact sum. Each term is added into the ones before it with no loss,
// which leaves parts that do not overlap, in order of size (Shewchuk's expansions).
HIP_REF double sign_of_sum(double (&terms)[4]) {
  for (int next = 1; next < 4; ++next) {
    for (int part = 0; part < next; ++part) {
      const double nearest = terms[next] + terms[part];
      terms[part] = error_of_sum(terms[next], terms[part], nearest);
      terms[next] = nearest;
    }
  }
  double largest = 0;
  for (const double term : terms) largest = term != 0 ? term : largest;
  return largest;
}

// A value with the sign of a * b + c - `nearest`.
HIP_REF double error_of_fused(double a, double b, double c, double nearest) {
  const bool finite = __builtin_isfinite(a) && __builtin_isfinite(b) && __builtin_isfinite(c);
  if (!finite || a == 0 || b == 0) return 0;
  if (__builtin_isinf(nearest)) return -nearest;

  // Of a term this many binades below the other only the sign matters, so it is moved up to there.
  constexpr int gap = 200;
  const Split x(a), y(b), z(c);
  int exponent = x.exponent + y.exponent;
  if (c != 0 && z.exponent - gap > exponent) exponent = z.exponent - gap;
  const int offset = z.exponent - exponent < -gap ? -gap : z.exponent - exponent;

  const double high = settled(x.fraction * y.fraction);
  double terms[] = {__builtin_fma(x.fraction, y.fraction, -high), high, scaled(z.fraction, offset),
                    -scaled(nearest, -exponent)};
  return sign_of_sum(terms);
}

HIP_REF double fused(double a, double b, double c, Rounding mode) {
  a = mirrored(a, mode);
  c = mirrored(c, mode);
  const double nearest = settled(__builtin_fma(a, b, c));
  if (mode == rn) return nearest;
  return mirrored(corrected(nearest, error_of_fused(a, b, c, nearest), mirrored(mode)), mode);
}

HIP_REF float product(float a, float b, Rounding mode) {
  return mode == rn ? settled(a * b) : narrow<float>(double(a) * double(b), mode);
}

HIP_REF float quotient(float a, float b, Rounding mode) {
  return narrow<float>(double(a) / double(b), mode);
}

HIP_REF float root(float x, Rounding mode) { return narrow<float>(root(double(x), rn), mode); }

HIP_REF float fused(float a, float b, float c, Rounding mode) {
  if (mode == rn) return settled(__builtin_fmaf(a, b, c));
  return narrow<float>(sum(double(a) * double(b), double(c), mode), mode);
}

}  // namespace hip_ref
