#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

// GELU as it is defined.
__device__ __half gelu(__half value) {
  const float x = __half2float(value);
  return __float2half(0.5f * x * erfcf(-x * 0.70710678f));
}

// The usual approximation of it.
__device__ __half gelu_tanh(__half value) {
  const float x = __half2float(value);
  return __float2half(0.5f * x * (1.0f + tanhf(0.79788456f * (x + 0.044715f * x * x * x))));
}

// A float as fp8 E4M3, rounded to nearest even. What is too large becomes 448.
__device__ unsigned char to_e4m3(float value) {
  const unsigned bits = __float_as_uint(value);
  const unsigned sign = bits >> 24 & 0x80;
  const unsigned size = bits & 0x7fffffff;
  if (size > 0x7f800000) return sign | 0x7f;
  if (size >= 0x43e00000) return sign | 0x7e;
  // Below 2^-6 the format counts in steps of 2^-9.
  if (size < 0x3c800000) return sign | static_cast<unsigned>(rintf(fabsf(value) * 512.0f));
  const unsigned rounded = size + 0x7ffff + (size >> 20 & 1);
  return sign | ((rounded >> 20) - (120 << 3));
}
