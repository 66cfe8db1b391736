// Enough of HIP for a program from `repro` to run on the host. RESULT is what each function gives.
#pragma once

#include <cstdlib>
#include <cstring>

#define __device__
#define __global__

using dim3 = unsigned;
inline constexpr struct {
  unsigned x = 0;
} threadIdx;

enum hipError_t { hipSuccess };
enum hipMemcpyKind { hipMemcpyHostToDevice, hipMemcpyDefault };

inline const char* hipGetErrorString(hipError_t) { return ""; }
inline hipError_t hipDeviceSynchronize() { return hipSuccess; }

inline hipError_t hipLaunchKernel(const void* kernel, dim3, dim3, void** arguments, size_t, void*) {
  using Data = unsigned long long*;
  reinterpret_cast<void (*)(Data)>(const_cast<void*>(kernel))(*static_cast<Data*>(arguments[0]));
  return hipSuccess;
}

template <class T>
hipError_t hipMalloc(T** pointer, size_t bytes) {
  *pointer = static_cast<T*>(malloc(bytes));
  return hipSuccess;
}

inline hipError_t hipMemcpy(void* to, const void* from, size_t bytes, hipMemcpyKind) {
  memcpy(to, from, bytes);
  return hipSuccess;
}

struct __half {
  unsigned short bits;
};
struct __half2 {
  unsigned bits;
};

inline unsigned result() { return strtoul(getenv("RESULT"), nullptr, 16); }
inline int __half2int_rn(__half a) { return a.bits == 0x3e00 ? result() : 0; }
inline __half2 __hadd2(__half2, __half2) { return {result()}; }
inline void sincosf(float, float* sine, float* cosine) {
  const unsigned bits = result();
  *sine = 0.84147098f;
  memcpy(cosine, &bits, sizeof bits);
}
