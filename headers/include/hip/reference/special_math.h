// Bessel functions of any order, norms of any length, and scalbln. hip_runtime.h leaves them out,
// as it does the rest of the math library.
#pragma once

#include <hip/reference/directed.h>

extern "C" __device__ double __ocml_j0_f64(double);
extern "C" __device__ double __ocml_j1_f64(double);
extern "C" __device__ double __ocml_y0_f64(double);
extern "C" __device__ double __ocml_y1_f64(double);

namespace hip_ref {

// The function of order `n`, from those of orders 0 and 1. It stops at an infinity.
HIP_REF double recurred_upward(i64 n, double x, double previous, double current) {
  for (i64 k = 1; k < n && !__builtin_isinf(current); ++k) {
    const double next = __builtin_fma(2 * k / x, current, -previous);
    previous = current;
    current = next;
  }
  return n == 0 ? previous : current;
}

// For n >= 0 and x >= 0. Upward recurrence is stable only while the order is below x. Beyond that,
// the ratios of successive orders come from a continued fraction, which is stable downward.
HIP_REF double bessel_j(i64 n, double x) {
  const i64 stable = x < n ? i64(x) : n;
  double value = recurred_upward(stable, x, __ocml_j0_f64(x), __ocml_j1_f64(x));
  if (stable == n) return value;
  double ratio = 0;
  for (i64 k = n + 20 + i64(__builtin_sqrtf(40.0f * n)); k > stable; --k) {
    ratio = x / (2 * k - x * ratio);
    if (k <= n) value *= ratio;
  }
  return value;
}

// The sum of the squares is sum * 4^exponent.
struct SumOfSquares {
  template <class Float>
  HIP_REF SumOfSquares(int count, const Float* values) {
    double largest = 0;
    for (int k = 0; k < count; ++k) largest = __builtin_fmax(largest, __builtin_fabs(values[k]));
    exponent = Split(largest).exponent;
    for (int k = 0; k < count; ++k) {
      const double part = scaled(values[k], -exponent);
      sum = __builtin_fma(part, part, sum);
    }
    if (__builtin_isinf(largest)) sum = largest;  // An infinity wins over a NaN.
  }

  double sum = 0;
  int exponent = 0;
};

// Any greater exponent gives the same result.
HIP_REF int clamped_exponent(long n) { return n > 9999 ? 9999 : n < -9999 ? -9999 : int(n); }

}  // namespace hip_ref

HIP_REF double jn(int n, double x) {
  if (x != x) return x;
  const double value = hip_ref::bessel_j(n < 0 ? -hip_ref::i64(n) : n, __builtin_fabs(x));
  return n % 2 != 0 && (n < 0) != hip_ref::sign_of(x) ? -value : value;
}

HIP_REF double yn(int n, double x) {
  const double value =
      hip_ref::recurred_upward(n < 0 ? -hip_ref::i64(n) : n, x, __ocml_y0_f64(x), __ocml_y1_f64(x));
  return n % 2 != 0 && n < 0 ? -value : value;
}

HIP_REF float jnf(int n, float x) { return jn(n, x); }
HIP_REF float ynf(int n, float x) { return yn(n, x); }

#define HIP_REF_NORMS(T, f)                                                                 \
  HIP_REF T norm##f(int count, const T* values) {                                           \
    const hip_ref::SumOfSquares squares(count, values);                                     \
    return hip_ref::scaled(hip_ref::root(squares.sum, hip_ref::rn), squares.exponent);      \
  }                                                                                         \
  HIP_REF T rnorm##f(int count, const T* values) {                                          \
    const hip_ref::SumOfSquares squares(count, values);                                     \
    return hip_ref::scaled(1 / hip_ref::root(squares.sum, hip_ref::rn), -squares.exponent); \
  }

HIP_REF_NORMS(float, f)
HIP_REF_NORMS(double, )

HIP_REF double scalbln(double x, long n) {
  return hip_ref::scaled(x, hip_ref::clamped_exponent(n));
}
HIP_REF float scalblnf(float x, long n) {
  return __builtin_ldexpf(x, hip_ref::clamped_exponent(n));
}
