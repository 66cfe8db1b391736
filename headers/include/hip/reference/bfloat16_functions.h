// Arithmetic, comparisons, math functions and operators of bfloat16, for one lane and for two.
#pragma once

#include <hip/reference/bfloat16_types.h>
#include <hip/reference/directed.h>

namespace hip_ref {

// The product is exact in a double. The sum is rounded to odd, so that it is in effect rounded
// once.
HIP_REF double multiply_add_to_odd(double a, double b, double c) {
  const double product = a * b;
  const double sum = product + c;
  const double addend_part = sum - product;
  const double error = (product - (sum - addend_part)) + (c - addend_part);
  if (!(error < 0 || error > 0)) return sum;
  return from_bits<double>((bits_of(sum) - (sign_of(error) != sign_of(sum))) | 1);
}

// -0 is below +0, and a NaN loses.
HIP_REF __hip_bfloat16 extreme(__hip_bfloat16 a, __hip_bfloat16 b, bool larger) {
  const float x = a, y = b;
  if (x != x || y != y) return x != x ? b : a;
  return (x < y || (x == y && sign_of(x))) == larger ? b : a;
}

}  // namespace hip_ref

#define HIP_REF_BF16_UNARY(scalar, packed, value)                   \
  HIP_REF __hip_bfloat16 scalar(__hip_bfloat16 a) { return value; } \
  HIP_REF __hip_bfloat162 packed(__hip_bfloat162 a) { return {scalar(a.x), scalar(a.y)}; }

#define HIP_REF_BF16_BINARY(scalar, packed, value)                                    \
  HIP_REF __hip_bfloat16 scalar(__hip_bfloat16 a, __hip_bfloat16 b) { return value; } \
  HIP_REF __hip_bfloat162 packed(__hip_bfloat162 a, __hip_bfloat162 b) {              \
    return {scalar(a.x, b.x), scalar(a.y, b.y)};                                      \
  }

HIP_REF_BF16_UNARY(__habs, __habs2, __ushort_as_bfloat16(hip_ref::bits_of(a) & 0x7fff))
HIP_REF_BF16_UNARY(__hneg, __hneg2, __ushort_as_bfloat16(hip_ref::bits_of(a) ^ 0x8000))

// A float has more than twice the digits, so rounding to it first does no harm.
HIP_REF_BF16_BINARY(__hadd, __hadd2, float(a) + float(b))
HIP_REF_BF16_BINARY(__hsub, __hsub2, float(a) - float(b))
HIP_REF_BF16_BINARY(__hmul, __hmul2, float(a) * float(b))
HIP_REF_BF16_BINARY(__hdiv, __h2div, hip_ref::quotient(float(a), float(b), hip_ref::rn))
HIP_REF_BF16_BINARY(__hadd_rn, __hadd2_rn, __hadd(a, b))
HIP_REF_BF16_BINARY(__hsub_rn, __hsub2_rn, __hsub(a, b))
HIP_REF_BF16_BINARY(__hmul_rn, __hmul2_rn, __hmul(a, b))
HIP_REF_BF16_BINARY(__hmax, __hmax2, hip_ref::extreme(a, b, true))
HIP_REF_BF16_BINARY(__hmin, __hmin2, hip_ref::extreme(a, b, false))

HIP_REF __hip_bfloat16 __hfma(__hip_bfloat16 a, __hip_bfloat16 b, __hip_bfloat16 c) {
  return hip_ref::multiply_add_to_odd(a, b, c);
}
HIP_REF __hip_bfloat162 __hfma2(__hip_bfloat162 a, __hip_bfloat162 b, __hip_bfloat162 c) {
  return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)};
}

HIP_REF_BF16_UNARY(htrunc, h2trunc, hip_ref::integral(float(a), hip_ref::rz))
HIP_REF_BF16_UNARY(hceil, h2ceil, hip_ref::integral(float(a), hip_ref::ru))
HIP_REF_BF16_UNARY(hfloor, h2floor, hip_ref::integral(float(a), hip_ref::rd))
HIP_REF_BF16_UNARY(hrint, h2rint, hip_ref::integral(float(a), hip_ref::rn))
HIP_REF_BF16_UNARY(hrcp, h2rcp, hip_ref::quotient(1.0f, float(a), hip_ref::rn))
HIP_REF_BF16_UNARY(hsqrt, h2sqrt, hip_ref::root(float(a), hip_ref::rn))

#define HIP_REF_BF16_BY_OCML(name)                        \
  extern "C" __device__ float __ocml_##name##_f32(float); \
  HIP_REF_BF16_UNARY(h##name, h2##name, __ocml_##name##_f32(a))

HIP_REF_BF16_BY_OCML(sin)
HIP_REF_BF16_BY_OCML(cos)
HIP_REF_BF16_BY_OCML(exp)
HIP_REF_BF16_BY_OCML(exp2)
HIP_REF_BF16_BY_OCML(exp10)
HIP_REF_BF16_BY_OCML(log)
HIP_REF_BF16_BY_OCML(log2)
HIP_REF_BF16_BY_OCML(log10)
HIP_REF_BF16_BY_OCML(rsqrt)

HIP_REF bool __hisnan(__hip_bfloat16 a) { return (hip_ref::bits_of(a) & 0x7fff) > 0x7f80; }
HIP_REF __hip_bfloat162 __hisnan2(__hip_bfloat162 a) {
  return {float(__hisnan(a.x)), float(__hisnan(a.y))};
}
HIP_REF int __hisinf(__hip_bfloat16 a) {
  return (hip_ref::bits_of(a) == 0x7f80) - (hip_ref::bits_of(a) == 0xff80);
}

#define HIP_REF_BF16_COMPARISON(name, holds)                                   \
  HIP_REF bool __h##name(__hip_bfloat16 a, __hip_bfloat16 b) {                 \
    const float x = a, y = b;                                                  \
    return holds;                                                              \
  }                                                                            \
  HIP_REF __hip_bfloat162 __h##name##2(__hip_bfloat162 a, __hip_bfloat162 b) { \
    return {float(__h##name(a.x, b.x)), float(__h##name(a.y, b.y))};           \
  }                                                                            \
  HIP_REF bool __hb##name##2(__hip_bfloat162 a, __hip_bfloat162 b) {           \
    return __h##name(a.x, b.x) && __h##name(a.y, b.y);                         \
  }

HIP_REF_BF16_COMPARISON(eq, x == y)
HIP_REF_BF16_COMPARISON(ne, __builtin_islessgreater(x, y))
HIP_REF_BF16_COMPARISON(lt, x < y)
HIP_REF_BF16_COMPARISON(le, x <= y)
HIP_REF_BF16_COMPARISON(gt, x > y)
HIP_REF_BF16_COMPARISON(ge, x >= y)
HIP_REF_BF16_COMPARISON(equ, !__builtin_islessgreater(x, y))
HIP_REF_BF16_COMPARISON(neu, x != y)
HIP_REF_BF16_COMPARISON(ltu, !(x >= y))
HIP_REF_BF16_COMPARISON(leu, !(x > y))
HIP_REF_BF16_COMPARISON(gtu, !(x <= y))
HIP_REF_BF16_COMPARISON(geu, !(x < y))

#define HIP_REF_BF16_ARITHMETIC(T, symbol, function)             \
  HIP_REF T operator symbol(T a, T b) { return function(a, b); } \
  HIP_REF T& operator symbol## = (T & a, T b) { return a = function(a, b); }

#define HIP_REF_BF16_STEP(T, symbol, function)                                   \
  HIP_REF T& operator symbol(T& a) {                                             \
    return a = function(a, hip_ref::from_bits<T>(hip_ref::Bits<T>(0x3f803f80))); \
  }                                                                              \
  HIP_REF T operator symbol(T& a, int) {                                         \
    const T before = a;                                                          \
    symbol a;                                                                    \
    return before;                                                               \
  }

// A comparison of two pairs is true if it holds in both lanes.
#define HIP_REF_BF16_RELATION(symbol, name)                                                    \
  HIP_REF bool operator symbol(__hip_bfloat16 a, __hip_bfloat16 b) { return __h##name(a, b); } \
  HIP_REF bool operator symbol(__hip_bfloat162 a, __hip_bfloat162 b) { return __hb##name##2(a, b); }

#define HIP_REF_BF16_OPERATORS(T, two, division)      \
  HIP_REF T operator+(T a) { return a; }              \
  HIP_REF T operator-(T a) { return __hneg##two(a); } \
  HIP_REF_BF16_ARITHMETIC(T, +, __hadd##two)          \
  HIP_REF_BF16_ARITHMETIC(T, -, __hsub##two)          \
  HIP_REF_BF16_ARITHMETIC(T, *, __hmul##two)          \
  HIP_REF_BF16_ARITHMETIC(T, /, division)             \
  HIP_REF_BF16_STEP(T, ++, __hadd##two)               \
  HIP_REF_BF16_STEP(T, --, __hsub##two)

HIP_REF_BF16_OPERATORS(__hip_bfloat16, , __hdiv)
HIP_REF_BF16_OPERATORS(__hip_bfloat162, 2, __h2div)
HIP_REF_BF16_RELATION(==, eq)
HIP_REF_BF16_RELATION(!=, neu)
HIP_REF_BF16_RELATION(<, lt)
HIP_REF_BF16_RELATION(<=, le)
HIP_REF_BF16_RELATION(>, gt)
HIP_REF_BF16_RELATION(>=, ge)
