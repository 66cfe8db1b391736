// Arithmetic on __half and __half2. Each function rounds once, to nearest, and is never contracted.
#pragma once

#include <hip/device_library_decls.h>
#include <hip/reference/half_types.h>

namespace hip_ref {

template <class Half>
HIP_REF Half half_sum(Half a, Half b) {
  return wrapped(settled(native(a)) + settled(native(b)));
}

template <class Half>
HIP_REF Half half_difference(Half a, Half b) {
  return wrapped(settled(native(a)) - settled(native(b)));
}

template <class Half>
HIP_REF Half half_product(Half a, Half b) {
  return wrapped(settled(native(a) * native(b)));
}

// The reciprocal instruction may be 1 ULP out. One correction by the exact remainder gives the
// quotient itself if a float can hold it, and otherwise an error of little over 2^-24. No other
// quotient of halves comes within 2^-23 of a tie.
HIP_REF __half half_quotient(float a, float b) {
  const float reciprocal = __builtin_amdgcn_rcpf(b);
  const float estimate = settled(a * reciprocal);
  const float refined = __builtin_fmaf(__builtin_fmaf(-estimate, b, a), reciprocal, estimate);
  // With a zero, an infinity or a NaN the estimate is right, and the correction spoils it.
  return to_half(refined < 0 || refined > 0 ? refined : estimate, rn);
}

HIP_REF __half clamped(__half a) { return wrapped(saturated(native(a))); }
HIP_REF __half2 clamped(__half2 a) { return {clamped(a.x), clamped(a.y)}; }

}  // namespace hip_ref

HIP_REF __half __habs(__half a) { return hip_ref::from_bits<__half>(hip_ref::bits_of(a) & 0x7fff); }
HIP_REF __half __hneg(__half a) { return hip_ref::from_bits<__half>(hip_ref::bits_of(a) ^ 0x8000); }
HIP_REF __half __hadd(__half a, __half b) { return hip_ref::half_sum(a, b); }
HIP_REF __half __hsub(__half a, __half b) { return hip_ref::half_difference(a, b); }
HIP_REF __half __hmul(__half a, __half b) { return hip_ref::half_product(a, b); }
HIP_REF __half __hdiv(__half a, __half b) {
  return hip_ref::half_quotient(hip_ref::widened(a), hip_ref::widened(b));
}
HIP_REF __half __hfma(__half a, __half b, __half c) {
  using hip_ref::native;
  return hip_ref::wrapped(__builtin_fmaf16(native(a), native(b), native(c)));
}

HIP_REF __half __hadd_sat(__half a, __half b) { return hip_ref::clamped(__hadd(a, b)); }
HIP_REF __half __hsub_sat(__half a, __half b) { return hip_ref::clamped(__hsub(a, b)); }
HIP_REF __half __hmul_sat(__half a, __half b) { return hip_ref::clamped(__hmul(a, b)); }
HIP_REF __half __hfma_sat(__half a, __half b, __half c) {
  return hip_ref::clamped(__hfma(a, b, c));
}

HIP_REF __half2 __habs2(__half2 a) { return {__habs(a.x), __habs(a.y)}; }
HIP_REF __half2 __hneg2(__half2 a) { return {__hneg(a.x), __hneg(a.y)}; }
HIP_REF __half2 __hadd2(__half2 a, __half2 b) { return hip_ref::half_sum(a, b); }
HIP_REF __half2 __hsub2(__half2 a, __half2 b) { return hip_ref::half_difference(a, b); }
HIP_REF __half2 __hmul2(__half2 a, __half2 b) { return hip_ref::half_product(a, b); }
HIP_REF __half2 __h2div(__half2 a, __half2 b) { return {__hdiv(a.x, b.x), __hdiv(a.y, b.y)}; }
HIP_REF __half2 __hfma2(__half2 a, __half2 b, __half2 c) {
  using hip_ref::native;
  return hip_ref::wrapped(__ocml_fma_2f16(native(a), native(b), native(c)));
}

HIP_REF __half2 __hadd2_sat(__half2 a, __half2 b) { return hip_ref::clamped(__hadd2(a, b)); }
HIP_REF __half2 __hsub2_sat(__half2 a, __half2 b) { return hip_ref::clamped(__hsub2(a, b)); }
HIP_REF __half2 __hmul2_sat(__half2 a, __half2 b) { return hip_ref::clamped(__hmul2(a, b)); }
HIP_REF __half2 __hfma2_sat(__half2 a, __half2 b, __half2 c) {
  return hip_ref::clamped(__hfma2(a, b, c));
}

// The dot-product instruction is avoided: some GPUs ignore its clamp, and some flush its operands.
HIP_REF float amd_mixed_dot(__half2 a, __half2 b, float c, bool saturate) {
  using hip_ref::widened;
  const float partial = __builtin_fmaf(widened(a.x), widened(b.x), c);
  const float dot = __builtin_fmaf(widened(a.y), widened(b.y), partial);
  return saturate ? hip_ref::saturated(dot) : dot;
}
