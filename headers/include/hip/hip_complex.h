// Complex numbers. The modulus and the quotient are scaled, so that no square overflows.
#pragma once

#include <hip/hip_vector_types.h>
#include <hip/reference/exact_math.h>

using hipFloatComplex = float2;
using hipDoubleComplex = double2;
using hipComplex = hipFloatComplex;

// A name in parentheses is not looked up beside its operands' types, where in the header of
// `hip-conform fixes` it would meet ROCm's.
#define HIP_REF_COMPLEX(Z, T, f)                                                            \
  HIP_REF Z make_##Z(T real, T imaginary) { return {real, imaginary}; }                     \
  HIP_REF T hipCreal##f(Z z) { return z.x; }                                                \
  HIP_REF T hipCimag##f(Z z) { return z.y; }                                                \
  HIP_REF Z hipConj##f(Z z) { return {z.x, -z.y}; }                                         \
  HIP_REF Z hipCadd##f(Z p, Z q) { return {p.x + q.x, p.y + q.y}; }                         \
  HIP_REF Z hipCsub##f(Z p, Z q) { return {p.x - q.x, p.y - q.y}; }                         \
  HIP_REF Z hipCmul##f(Z p, Z q) { return {p.x * q.x - p.y * q.y, p.x * q.y + p.y * q.x}; } \
  HIP_REF Z hipCfma##f(Z p, Z q, Z r) { return (hipCadd##f)((hipCmul##f)(p, q), r); }       \
  HIP_REF T hipCsqabs##f(Z z) { return z.x * z.x + z.y * z.y; }                             \
  HIP_REF T hipCabs##f(Z z) {                                                               \
    const T scale = fmax##f(fabs##f(z.x), fabs##f(z.y));                                    \
    if (scale == 0 || __builtin_isinf(scale)) return fabs##f(z.x) + fabs##f(z.y);           \
    return scale * sqrt##f(hipCsqabs##f({z.x / scale, z.y / scale}));                       \
  }                                                                                         \
  HIP_REF Z hipCdiv##f(Z p, Z q) {                                                          \
    const T scale = fmax##f(fabs##f(q.x), fabs##f(q.y));                                    \
    const Z unit{q.x / scale, q.y / scale};                                                 \
    const Z top = (hipCmul##f)({p.x / scale, p.y / scale}, (hipConj##f)(unit));             \
    return {top.x / (hipCsqabs##f)(unit), top.y / (hipCsqabs##f)(unit)};                    \
  }

HIP_REF_COMPLEX(hipFloatComplex, float, f)
HIP_REF_COMPLEX(hipDoubleComplex, double, )

HIP_REF hipComplex make_hipComplex(float real, float imaginary) { return {real, imaginary}; }
HIP_REF hipDoubleComplex hipComplexFloatToDouble(hipFloatComplex z) { return {z.x, z.y}; }
HIP_REF hipFloatComplex hipComplexDoubleToFloat(hipDoubleComplex z) {
  return {float(z.x), float(z.y)};
}
