// The operators of __half and __half2. A comparison of __half2 is true if it holds in both lanes.
#pragma once

#include <hip/reference/half_arithmetic.h>
#include <hip/reference/half_comparisons.h>

#if !defined(__HIP_NO_HALF_OPERATORS__)

HIP_REF __half operator+(__half a) { return a; }
HIP_REF __half operator-(__half a) { return __hneg(a); }
HIP_REF __half operator+(__half a, __half b) { return __hadd(a, b); }
HIP_REF __half operator-(__half a, __half b) { return __hsub(a, b); }
HIP_REF __half operator*(__half a, __half b) { return __hmul(a, b); }
HIP_REF __half operator/(__half a, __half b) { return __hdiv(a, b); }
HIP_REF __half& operator+=(__half& a, __half b) { return a = __hadd(a, b); }
HIP_REF __half& operator-=(__half& a, __half b) { return a = __hsub(a, b); }
HIP_REF __half& operator*=(__half& a, __half b) { return a = __hmul(a, b); }
HIP_REF __half& operator/=(__half& a, __half b) { return a = __hdiv(a, b); }
HIP_REF __half& operator++(__half& a) { return a += hip_ref::from_bits<__half>(0x3c00); }
HIP_REF __half& operator--(__half& a) { return a -= hip_ref::from_bits<__half>(0x3c00); }
HIP_REF __half operator++(__half& a, int) {
  const __half before = a;
  ++a;
  return before;
}
HIP_REF __half operator--(__half& a, int) {
  const __half before = a;
  --a;
  return before;
}
HIP_REF bool operator==(__half a, __half b) { return __heq(a, b); }
HIP_REF bool operator!=(__half a, __half b) { return __hneu(a, b); }
HIP_REF bool operator<(__half a, __half b) { return __hlt(a, b); }
HIP_REF bool operator<=(__half a, __half b) { return __hle(a, b); }
HIP_REF bool operator>(__half a, __half b) { return __hgt(a, b); }
HIP_REF bool operator>=(__half a, __half b) { return __hge(a, b); }

HIP_REF __half2 operator+(__half2 a) { return a; }
HIP_REF __half2 operator-(__half2 a) { return __hneg2(a); }
HIP_REF __half2 operator+(__half2 a, __half2 b) { return __hadd2(a, b); }
HIP_REF __half2 operator-(__half2 a, __half2 b) { return __hsub2(a, b); }
HIP_REF __half2 operator*(__half2 a, __half2 b) { return __hmul2(a, b); }
HIP_REF __half2 operator/(__half2 a, __half2 b) { return __h2div(a, b); }
HIP_REF __half2& operator+=(__half2& a, __half2 b) { return a = __hadd2(a, b); }
HIP_REF __half2& operator-=(__half2& a, __half2 b) { return a = __hsub2(a, b); }
HIP_REF __half2& operator*=(__half2& a, __half2 b) { return a = __hmul2(a, b); }
HIP_REF __half2& operator/=(__half2& a, __half2 b) { return a = __h2div(a, b); }
HIP_REF __half2& operator++(__half2& a) { return a += hip_ref::from_bits<__half2>(0x3c003c00); }
HIP_REF __half2& operator--(__half2& a) { return a -= hip_ref::from_bits<__half2>(0x3c003c00); }
HIP_REF __half2 operator++(__half2& a, int) {
  const __half2 before = a;
  ++a;
  return before;
}
HIP_REF __half2 operator--(__half2& a, int) {
  const __half2 before = a;
  --a;
  return before;
}
HIP_REF bool operator==(__half2 a, __half2 b) { return __hbeq2(a, b); }
HIP_REF bool operator!=(__half2 a, __half2 b) { return __hbneu2(a, b); }
HIP_REF bool operator<(__half2 a, __half2 b) { return __hblt2(a, b); }
HIP_REF bool operator<=(__half2 a, __half2 b) { return __hble2(a, b); }
HIP_REF bool operator>(__half2 a, __half2 b) { return __hbgt2(a, b); }
HIP_REF bool operator>=(__half2 a, __half2 b) { return __hbge2(a, b); }

#endif
