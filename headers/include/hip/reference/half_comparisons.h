// Comparisons of __half and __half2. A name with a final u is unordered: true if an operand is NaN.
#pragma once

#include <hip/reference/half_types.h>

HIP_REF bool __hisnan(__half a) { return (hip_ref::bits_of(a) & 0x7fff) > 0x7c00; }
HIP_REF bool __hisinf(__half a) { return (hip_ref::bits_of(a) & 0x7fff) == 0x7c00; }

HIP_REF bool __heq(__half a, __half b) { return hip_ref::native(a) == hip_ref::native(b); }
HIP_REF bool __hlt(__half a, __half b) { return hip_ref::native(a) < hip_ref::native(b); }
HIP_REF bool __hle(__half a, __half b) { return hip_ref::native(a) <= hip_ref::native(b); }
HIP_REF bool __hgt(__half a, __half b) { return hip_ref::native(a) > hip_ref::native(b); }
HIP_REF bool __hge(__half a, __half b) { return hip_ref::native(a) >= hip_ref::native(b); }
HIP_REF bool __hne(__half a, __half b) { return __hlt(a, b) || __hgt(a, b); }

HIP_REF bool __hequ(__half a, __half b) { return !__hne(a, b); }
HIP_REF bool __hltu(__half a, __half b) { return !__hge(a, b); }
HIP_REF bool __hleu(__half a, __half b) { return !__hgt(a, b); }
HIP_REF bool __hgtu(__half a, __half b) { return !__hle(a, b); }
HIP_REF bool __hgeu(__half a, __half b) { return !__hlt(a, b); }
HIP_REF bool __hneu(__half a, __half b) { return !__heq(a, b); }

namespace hip_ref {

// 1.0 in each lane that is true, and +0 in the others.
HIP_REF __half2 truths(bool low, bool high) {
  return from_bits<__half2>((low ? 0x3c00u : 0u) | (high ? 0x3c000000u : 0u));
}

// Maps the halves that are not NaN to integers in the same order, with -0 below +0.
HIP_REF int order_of(__half a) {
  const int magnitude = bits_of(a) & 0x7fff;
  return bits_of(a) & 0x8000 ? ~magnitude : magnitude;
}

HIP_REF __half canonical_nan() { return from_bits<__half>(0x7fff); }

// For operands of which one at least is NaN.
HIP_REF __half the_number(__half a, __half b) {
  return !__hisnan(a) ? a : !__hisnan(b) ? b : canonical_nan();
}

}  // namespace hip_ref

HIP_REF __half2 __hisnan2(__half2 a) { return hip_ref::truths(__hisnan(a.x), __hisnan(a.y)); }
HIP_REF __half2 __hisinf2(__half2 a) { return hip_ref::truths(__hisinf(a.x), __hisinf(a.y)); }

HIP_REF __half2 __heq2(__half2 a, __half2 b) {
  return hip_ref::truths(__heq(a.x, b.x), __heq(a.y, b.y));
}
HIP_REF __half2 __hne2(__half2 a, __half2 b) {
  return hip_ref::truths(__hne(a.x, b.x), __hne(a.y, b.y));
}
HIP_REF __half2 __hlt2(__half2 a, __half2 b) {
  return hip_ref::truths(__hlt(a.x, b.x), __hlt(a.y, b.y));
}
HIP_REF __half2 __hle2(__half2 a, __half2 b) {
  return hip_ref::truths(__hle(a.x, b.x), __hle(a.y, b.y));
}
HIP_REF __half2 __hgt2(__half2 a, __half2 b) {
  return hip_ref::truths(__hgt(a.x, b.x), __hgt(a.y, b.y));
}
HIP_REF __half2 __hge2(__half2 a, __half2 b) {
  return hip_ref::truths(__hge(a.x, b.x), __hge(a.y, b.y));
}
HIP_REF __half2 __hequ2(__half2 a, __half2 b) {
  return hip_ref::truths(__hequ(a.x, b.x), __hequ(a.y, b.y));
}
HIP_REF __half2 __hneu2(__half2 a, __half2 b) {
  return hip_ref::truths(__hneu(a.x, b.x), __hneu(a.y, b.y));
}
HIP_REF __half2 __hltu2(__half2 a, __half2 b) {
  return hip_ref::truths(__hltu(a.x, b.x), __hltu(a.y, b.y));
}
HIP_REF __half2 __hleu2(__half2 a, __half2 b) {
  return hip_ref::truths(__hleu(a.x, b.x), __hleu(a.y, b.y));
}
HIP_REF __half2 __hgtu2(__half2 a, __half2 b) {
  return hip_ref::truths(__hgtu(a.x, b.x), __hgtu(a.y, b.y));
}
HIP_REF __half2 __hgeu2(__half2 a, __half2 b) {
  return hip_ref::truths(__hgeu(a.x, b.x), __hgeu(a.y, b.y));
}

HIP_REF bool __hbeq2(__half2 a, __half2 b) { return __heq(a.x, b.x) && __heq(a.y, b.y); }
HIP_REF bool __hbne2(__half2 a, __half2 b) { return __hne(a.x, b.x) && __hne(a.y, b.y); }
HIP_REF bool __hblt2(__half2 a, __half2 b) { return __hlt(a.x, b.x) && __hlt(a.y, b.y); }
HIP_REF bool __hble2(__half2 a, __half2 b) { return __hle(a.x, b.x) && __hle(a.y, b.y); }
HIP_REF bool __hbgt2(__half2 a, __half2 b) { return __hgt(a.x, b.x) && __hgt(a.y, b.y); }
HIP_REF bool __hbge2(__half2 a, __half2 b) { return __hge(a.x, b.x) && __hge(a.y, b.y); }
HIP_REF bool __hbequ2(__half2 a, __half2 b) { return __hequ(a.x, b.x) && __hequ(a.y, b.y); }
HIP_REF bool __hbneu2(__half2 a, __half2 b) { return __hneu(a.x, b.x) && __hneu(a.y, b.y); }
HIP_REF bool __hbltu2(__half2 a, __half2 b) { return __hltu(a.x, b.x) && __hltu(a.y, b.y); }
HIP_REF bool __hbleu2(__half2 a, __half2 b) { return __hleu(a.x, b.x) && __hleu(a.y, b.y); }
HIP_REF bool __hbgtu2(__half2 a, __half2 b) { return __hgtu(a.x, b.x) && __hgtu(a.y, b.y); }
HIP_REF bool __hbgeu2(__half2 a, __half2 b) { return __hgeu(a.x, b.x) && __hgeu(a.y, b.y); }

HIP_REF __half __hmax(__half a, __half b) {
  if (__hisnan(a) || __hisnan(b)) return hip_ref::the_number(a, b);
  return hip_ref::order_of(a) > hip_ref::order_of(b) ? a : b;
}
HIP_REF __half __hmin(__half a, __half b) {
  if (__hisnan(a) || __hisnan(b)) return hip_ref::the_number(a, b);
  return hip_ref::order_of(a) < hip_ref::order_of(b) ? a : b;
}
HIP_REF __half __hmax_nan(__half a, __half b) {
  return __hisnan(a) || __hisnan(b) ? hip_ref::canonical_nan() : __hmax(a, b);
}
HIP_REF __half __hmin_nan(__half a, __half b) {
  return __hisnan(a) || __hisnan(b) ? hip_ref::canonical_nan() : __hmin(a, b);
}
