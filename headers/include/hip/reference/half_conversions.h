// Conversions between __half and the other arithmetic types, and the packing of lanes.
#pragma once

#include <hip/hip_vector_types.h>
#include <hip/reference/half_types.h>

HIP_REF __half2 make_half2(__half x, __half y) { return {x, y}; }
HIP_REF __half2 __halves2half2(__half low, __half high) { return {low, high}; }
HIP_REF __half2 __half2half2(__half a) { return {a, a}; }
HIP_REF __half __low2half(__half2 a) { return a.x; }
HIP_REF __half __high2half(__half2 a) { return a.y; }
HIP_REF __half2 __low2half2(__half2 a) { return {a.x, a.x}; }
HIP_REF __half2 __high2half2(__half2 a) { return {a.y, a.y}; }
HIP_REF __half2 __lows2half2(__half2 a, __half2 b) { return {a.x, b.x}; }
HIP_REF __half2 __highs2half2(__half2 a, __half2 b) { return {a.y, b.y}; }
HIP_REF __half2 __lowhigh2highlow(__half2 a) { return {a.y, a.x}; }

HIP_REF short __half_as_short(__half a) { return __builtin_bit_cast(short, a); }
HIP_REF unsigned short __half_as_ushort(__half a) { return __builtin_bit_cast(unsigned short, a); }
HIP_REF __half __short_as_half(short bits) { return __builtin_bit_cast(__half, bits); }
HIP_REF __half __ushort_as_half(unsigned short bits) { return __builtin_bit_cast(__half, bits); }

HIP_REF __half __double2half(double x) { return hip_ref::to_half(x, hip_ref::rn); }
HIP_REF __half __float2half(float x) { return hip_ref::to_half(x, hip_ref::rn); }
HIP_REF __half __float2half_rn(float x) { return hip_ref::to_half(x, hip_ref::rn); }
HIP_REF __half __float2half_rz(float x) { return hip_ref::to_half(x, hip_ref::rz); }
HIP_REF __half __float2half_rd(float x) { return hip_ref::to_half(x, hip_ref::rd); }
HIP_REF __half __float2half_ru(float x) { return hip_ref::to_half(x, hip_ref::ru); }
HIP_REF __half2 __float2half2_rn(float x) { return __half2half2(__float2half_rn(x)); }
HIP_REF __half2 __floats2half2_rn(float low, float high) {
  return {__float2half_rn(low), __float2half_rn(high)};
}
HIP_REF __half2 __float22half2_rn(float2 a) { return __floats2half2_rn(a.x, a.y); }

HIP_REF float __half2float(__half a) { return hip_ref::widened(a); }
HIP_REF float __low2float(__half2 a) { return hip_ref::widened(a.x); }
HIP_REF float __high2float(__half2 a) { return hip_ref::widened(a.y); }
HIP_REF float2 __half22float2(__half2 a) { return {__low2float(a), __high2float(a)}; }

HIP_REF short __half2short_rn(__half a) { return hip_ref::to_integer<short>(a, hip_ref::rn); }
HIP_REF short __half2short_rz(__half a) { return hip_ref::to_integer<short>(a, hip_ref::rz); }
HIP_REF short __half2short_rd(__half a) { return hip_ref::to_integer<short>(a, hip_ref::rd); }
HIP_REF short __half2short_ru(__half a) { return hip_ref::to_integer<short>(a, hip_ref::ru); }
HIP_REF __half __short2half_rn(short x) { return hip_ref::to_half(x, hip_ref::rn); }
HIP_REF __half __short2half_rz(short x) { return hip_ref::to_half(x, hip_ref::rz); }
HIP_REF __half __short2half_rd(short x) { return hip_ref::to_half(x, hip_ref::rd); }
HIP_REF __half __short2half_ru(short x) { return hip_ref::to_half(x, hip_ref::ru); }

HIP_REF unsigned short __half2ushort_rn(__half a) {
  return hip_ref::to_integer<unsigned short>(a, hip_ref::rn);
}
HIP_REF unsigned short __half2ushort_rz(__half a) {
  return hip_ref::to_integer<unsigned short>(a, hip_ref::rz);
}
HIP_REF unsigned short __half2ushort_rd(__half a) {
  return hip_ref::to_integer<unsigned short>(a, hip_ref::rd);
}
HIP_REF unsigned short __half2ushort_ru(__half a) {
  return hip_ref::to_integer<unsigned short>(a, hip_ref::ru);
}
HIP_REF __half __ushort2half_rn(unsigned short x) { return hip_ref::to_half(x, hip_ref::rn); }
HIP_REF __half __ushort2half_rz(unsigned short x) { return hip_ref::to_half(x, hip_ref::rz); }
HIP_REF __half __ushort2half_rd(unsigned short x) { return hip_ref::to_half(x, hip_ref::rd); }
HIP_REF __half __ushort2half_ru(unsigned short x) { return hip_ref::to_half(x, hip_ref::ru); }

HIP_REF int __half2int_rn(__half a) { return hip_ref::to_integer<int>(a, hip_ref::rn); }
HIP_REF int __half2int_rz(__half a) { return hip_ref::to_integer<int>(a, hip_ref::rz); }
HIP_REF int __half2int_rd(__half a) { return hip_ref::to_integer<int>(a, hip_ref::rd); }
HIP_REF int __half2int_ru(__half a) { return hip_ref::to_integer<int>(a, hip_ref::ru); }
HIP_REF __half __int2half_rn(int x) { return hip_ref::to_half(x, hip_ref::rn); }
HIP_REF __half __int2half_rz(int x) { return hip_ref::to_half(x, hip_ref::rz); }
HIP_REF __half __int2half_rd(int x) { return hip_ref::to_half(x, hip_ref::rd); }
HIP_REF __half __int2half_ru(int x) { return hip_ref::to_half(x, hip_ref::ru); }

HIP_REF unsigned __half2uint_rn(__half a) { return hip_ref::to_integer<unsigned>(a, hip_ref::rn); }
HIP_REF unsigned __half2uint_rz(__half a) { return hip_ref::to_integer<unsigned>(a, hip_ref::rz); }
HIP_REF unsigned __half2uint_rd(__half a) { return hip_ref::to_integer<unsigned>(a, hip_ref::rd); }
HIP_REF unsigned __half2uint_ru(__half a) { return hip_ref::to_integer<unsigned>(a, hip_ref::ru); }
HIP_REF __half __uint2half_rn(unsigned x) { return hip_ref::to_half(x, hip_ref::rn); }
HIP_REF __half __uint2half_rz(unsigned x) { return hip_ref::to_half(x, hip_ref::rz); }
HIP_REF __half __uint2half_rd(unsigned x) { return hip_ref::to_half(x, hip_ref::rd); }
HIP_REF __half __uint2half_ru(unsigned x) { return hip_ref::to_half(x, hip_ref::ru); }

HIP_REF long long __half2ll_rn(__half a) { return hip_ref::to_integer<long long>(a, hip_ref::rn); }
HIP_REF long long __half2ll_rz(__half a) { return hip_ref::to_integer<long long>(a, hip_ref::rz); }
HIP_REF long long __half2ll_rd(__half a) { return hip_ref::to_integer<long long>(a, hip_ref::rd); }
HIP_REF long long __half2ll_ru(__half a) { return hip_ref::to_integer<long long>(a, hip_ref::ru); }
HIP_REF __half __ll2half_rn(long long x) { return hip_ref::to_half(x, hip_ref::rn); }
HIP_REF __half __ll2half_rz(long long x) { return hip_ref::to_half(x, hip_ref::rz); }
HIP_REF __half __ll2half_rd(long long x) { return hip_ref::to_half(x, hip_ref::rd); }
HIP_REF __half __ll2half_ru(long long x) { return hip_ref::to_half(x, hip_ref::ru); }

HIP_REF unsigned long long __half2ull_rn(__half a) {
  return hip_ref::to_integer<unsigned long long>(a, hip_ref::rn);
}
HIP_REF unsigned long long __half2ull_rz(__half a) {
  return hip_ref::to_integer<unsigned long long>(a, hip_ref::rz);
}
HIP_REF unsigned long long __half2ull_rd(__half a) {
  return hip_ref::to_integer<unsigned long long>(a, hip_ref::rd);
}
HIP_REF unsigned long long __half2ull_ru(__half a) {
  return hip_ref::to_integer<unsigned long long>(a, hip_ref::ru);
}
HIP_REF __half __ull2half_rn(unsigned long long x) { return hip_ref::to_half(x, hip_ref::rn); }
HIP_REF __half __ull2half_rz(unsigned long long x) { return hip_ref::to_half(x, hip_ref::rz); }
HIP_REF __half __ull2half_rd(unsigned long long x) { return hip_ref::to_half(x, hip_ref::rd); }
HIP_REF __half __ull2half_ru(unsigned long long x) { return hip_ref::to_half(x, hip_ref::ru); }
