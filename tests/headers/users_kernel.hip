// A user's kernel, built as docs/reference-headers.md says.
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

// Block y divides 1.y by each half of two binades, and takes the square root of that half.
extern "C" __global__ void divide_and_root(__half* quotients, __half* roots) {
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  const __half value = __ushort_as_half(0x3c00 + index);
  quotients[blockIdx.y * 2048 + index] = __ushort_as_half(0x3c00 + blockIdx.y) / value;
  roots[index] = hsqrt(value);
}
