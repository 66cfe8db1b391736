// char1 to double4, their make_ functions, and dim3.
#pragma once

#include <hip/reference/base.h>

#define HIP_REF_VECTORS(name, T)                                        \
  struct name##1 { T x; };                                              \
  struct alignas(2 * sizeof(T)) name##2 { T x, y; };                    \
  struct name##3 { T x, y, z; };                                        \
  struct alignas(4 * sizeof(T)) name##4 { T x, y, z, w; };              \
  constexpr name##1 make_##name##1(T x) { return {x}; }                 \
  constexpr name##2 make_##name##2(T x, T y) { return {x, y}; }         \
  constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
  constexpr name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }

HIP_REF_VECTORS(char, char)
HIP_REF_VECTORS(uchar, unsigned char)
HIP_REF_VECTORS(short, short)
HIP_REF_VECTORS(ushort, unsigned short)
HIP_REF_VECTORS(int, int)
HIP_REF_VECTORS(uint, unsigned int)
HIP_REF_VECTORS(long, long)
HIP_REF_VECTORS(ulong, unsigned long)
HIP_REF_VECTORS(longlong, long long)
HIP_REF_VECTORS(ulonglong, unsigned long long)
HIP_REF_VECTORS(float, float)
HIP_REF_VECTORS(double, double)

struct dim3 {
  unsigned x, y, z;

  constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};
