// Half precision. Three macros, defined before this header, each take something away:
//   __HIP_NO_HALF_OPERATORS__    the arithmetic and comparison operators
//   __HIP_NO_HALF_CONVERSIONS__  conversions between __half and the arithmetic types
//   HIP_NO_HALF                  the names half and half2
#pragma once

#include <hip/reference/half_arithmetic.h>
#include <hip/reference/half_comparisons.h>
#include <hip/reference/half_conversions.h>
#include <hip/reference/half_math.h>
#include <hip/reference/half_operators.h>
#include <hip/reference/half_types.h>
#include <hip/reference/looped_atomics.h>
#include <hip/reference/shuffles.h>

// AMD GPUs have no use for these cache hints.
HIP_REF __half __ldg(const __half* p) { return *p; }
HIP_REF __half __ldca(const __half* p) { return *p; }
HIP_REF __half __ldcg(const __half* p) { return *p; }
HIP_REF __half __ldcs(const __half* p) { return *p; }
HIP_REF __half2 __ldg(const __half2* p) { return *p; }
HIP_REF __half2 __ldca(const __half2* p) { return *p; }
HIP_REF __half2 __ldcg(const __half2* p) { return *p; }
HIP_REF __half2 __ldcs(const __half2* p) { return *p; }

HIP_REF_SHUFFLES(__half)
HIP_REF_SHUFFLES(__half2)

HIP_REF_ATOMIC_SUM(__half, __hadd)
HIP_REF_ATOMIC_SUM(__half2, __hadd2)

// No function of this set is ever fused with another, so these need do nothing more.
HIP_REF __half __hadd_rn(__half a, __half b) { return __hadd(a, b); }
HIP_REF __half __hsub_rn(__half a, __half b) { return __hsub(a, b); }
HIP_REF __half __hmul_rn(__half a, __half b) { return __hmul(a, b); }
HIP_REF __half2 __hadd2_rn(__half2 a, __half2 b) { return __hadd2(a, b); }
HIP_REF __half2 __hsub2_rn(__half2 a, __half2 b) { return __hsub2(a, b); }
HIP_REF __half2 __hmul2_rn(__half2 a, __half2 b) { return __hmul2(a, b); }
