// What every other header of the set builds on. hipRTC offers no standard library.
#pragma once

#include <hip/host_defines.h>

#define HIP_REF __device__ inline __attribute__((always_inline))

typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;
typedef __INT8_TYPE__ int8_t;
typedef __INT16_TYPE__ int16_t;
typedef __INT32_TYPE__ int32_t;
typedef __INT64_TYPE__ int64_t;
typedef __UINT8_TYPE__ uint8_t;
typedef __UINT16_TYPE__ uint16_t;
typedef __UINT32_TYPE__ uint32_t;
typedef __UINT64_TYPE__ uint64_t;
typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;

namespace hip_ref {

using u16 = unsigned short;
using u32 = unsigned int;
using u64 = unsigned long long;
using i64 = long long;
using f16 = _Float16;
typedef _Float16 f16x2 __attribute__((ext_vector_type(2)));

template <bool condition>
struct Requirement {};
template <>
struct Requirement<true> {
  using Met = int;
};
template <bool condition>
using Require = typename Requirement<condition>::Met;

template <size_t bytes>
struct Unsigned;
template <>
struct Unsigned<1> {
  using Type = unsigned char;
};
template <>
struct Unsigned<2> {
  using Type = u16;
};
template <>
struct Unsigned<4> {
  using Type = u32;
};
template <>
struct Unsigned<8> {
  using Type = u64;
};
template <class T>
using Bits = typename Unsigned<sizeof(T)>::Type;

template <class T>
HIP_REF Bits<T> bits_of(T value) {
  return __builtin_bit_cast(Bits<T>, value);
}

template <class T>
HIP_REF T from_bits(Bits<T> bits) {
  return __builtin_bit_cast(T, bits);
}

// The same value, with its origin hidden, so that the compiler cannot fuse the operation that made
// it with the one that uses it. `fp contract(off)` is not enough: LLVM folds a product into a
// following conversion to half whatever the pragma says. This emits no instruction.
template <class T>
HIP_REF T settled(T value) {
  if (!__builtin_constant_p(value)) __asm__("" : "+v"(value));
  return value;
}

}  // namespace hip_ref
