// Math functions of __half and __half2. They work in float, whose error is a few thousandths of a
// half's last place, and round once. hsqrt and hrcp are correctly rounded.
#pragma once

#include <hip/hip_math_constants.h>
#include <hip/reference/half_arithmetic.h>

namespace hip_ref {

HIP_REF __half half_integral(__half a, Rounding mode) {
  return to_half(integral(widened(a), mode), rn);
}

// 2^(a * factor)
HIP_REF __half half_power(__half a, float factor) {
  return to_half(__ocml_native_exp2_f32(widened(a) * factor), rn);
}

// log2(a) * factor
HIP_REF __half half_logarithm(__half a, float factor) {
  return to_half(__ocml_native_log2_f32(widened(a)) * factor, rn);
}

// sin(x + quarter_turns * pi/2) for x from 0 to 65504, by Taylor series on [-pi/4, pi/4].
HIP_REF float sine(float x, u32 quarter_turns) {
  constexpr float shifter = 0x1.8p+23f;  // Adding it leaves the nearest integer in the low bits.
  const float shifted = settled(__builtin_fmaf(x, HIP_2_OVER_PI_F, shifter));
  const float turns = shifted - shifter;
  const u32 quadrant = bits_of(shifted) + quarter_turns;
  // The three constants add up to pi/2.
  float r = __builtin_fmaf(-turns, 0x1.921fb6p+0f, x);
  r = __builtin_fmaf(-turns, -0x1.777a5cp-25f, r);
  r = __builtin_fmaf(-turns, -0x1.ee59dap-50f, r);

  const float s = r * r;
  const float odd =
      r + r * s * (-1.0f / 6 + s * (1.0f / 120 + s * (-1.0f / 5040 + s * (1.0f / 362880))));
  const float even = 1 + s * (-0.5f + s * (1.0f / 24 + s * (-1.0f / 720 + s * (1.0f / 40320))));
  const float value = quadrant & 1 ? even : odd;
  return quadrant & 2 ? -value : value;
}

}  // namespace hip_ref

HIP_REF __half htrunc(__half a) { return hip_ref::half_integral(a, hip_ref::rz); }
HIP_REF __half hceil(__half a) { return hip_ref::half_integral(a, hip_ref::ru); }
HIP_REF __half hfloor(__half a) { return hip_ref::half_integral(a, hip_ref::rd); }
HIP_REF __half hrint(__half a) { return hip_ref::half_integral(a, hip_ref::rn); }

HIP_REF __half hexp(__half a) { return hip_ref::half_power(a, HIP_L2E_F); }
HIP_REF __half hexp2(__half a) { return hip_ref::half_power(a, 1); }
HIP_REF __half hexp10(__half a) { return hip_ref::half_power(a, HIP_L2T_F); }
HIP_REF __half hlog(__half a) { return hip_ref::half_logarithm(a, HIP_LN2_F); }
HIP_REF __half hlog2(__half a) { return hip_ref::half_logarithm(a, 1); }
HIP_REF __half hlog10(__half a) { return hip_ref::half_logarithm(a, HIP_LG2_F); }

HIP_REF __half hsin(__half a) {
  const float of_magnitude = hip_ref::sine(hip_ref::widened(__habs(a)), 0);
  return hip_ref::to_half(hip_ref::sign_of(a) ? -of_magnitude : of_magnitude, hip_ref::rn);
}
HIP_REF __half hcos(__half a) {
  return hip_ref::to_half(hip_ref::sine(hip_ref::widened(__habs(a)), 1), hip_ref::rn);
}

HIP_REF __half hrcp(__half a) { return hip_ref::half_quotient(1, hip_ref::widened(a)); }
HIP_REF __half hrsqrt(__half a) {
  return hip_ref::to_half(__builtin_amdgcn_rsqf(hip_ref::widened(a)), hip_ref::rn);
}

// The instruction may be 1 ULP out, so it only picks two neighbouring halves. The square of their
// midpoint, which is exact in float, decides between them.
HIP_REF __half hsqrt(__half a) {
  using hip_ref::from_bits;
  constexpr unsigned step = 1 << 13;  // A half's last place, in the bits of a float.
  const float x = hip_ref::widened(a);
  const unsigned below = hip_ref::bits_of(__builtin_amdgcn_sqrtf(x)) & ~(step - 1);
  const float midpoint = from_bits<float>(below + step / 2);
  return hip_ref::to_half(from_bits<float>(x > midpoint * midpoint ? below + step : below),
                          hip_ref::rn);
}

HIP_REF __half2 h2trunc(__half2 a) { return {htrunc(a.x), htrunc(a.y)}; }
HIP_REF __half2 h2ceil(__half2 a) { return {hceil(a.x), hceil(a.y)}; }
HIP_REF __half2 h2floor(__half2 a) { return {hfloor(a.x), hfloor(a.y)}; }
HIP_REF __half2 h2rint(__half2 a) { return {hrint(a.x), hrint(a.y)}; }
HIP_REF __half2 h2exp(__half2 a) { return {hexp(a.x), hexp(a.y)}; }
HIP_REF __half2 h2exp2(__half2 a) { return {hexp2(a.x), hexp2(a.y)}; }
HIP_REF __half2 h2exp10(__half2 a) { return {hexp10(a.x), hexp10(a.y)}; }
HIP_REF __half2 h2log(__half2 a) { return {hlog(a.x), hlog(a.y)}; }
HIP_REF __half2 h2log2(__half2 a) { return {hlog2(a.x), hlog2(a.y)}; }
HIP_REF __half2 h2log10(__half2 a) { return {hlog10(a.x), hlog10(a.y)}; }
HIP_REF __half2 h2sin(__half2 a) { return {hsin(a.x), hsin(a.y)}; }
HIP_REF __half2 h2cos(__half2 a) { return {hcos(a.x), hcos(a.y)}; }
HIP_REF __half2 h2rcp(__half2 a) { return {hrcp(a.x), hrcp(a.y)}; }
HIP_REF __half2 h2rsqrt(__half2 a) { return {hrsqrt(a.x), hrsqrt(a.y)}; }
HIP_REF __half2 h2sqrt(__half2 a) { return {hsqrt(a.x), hsqrt(a.y)}; }
