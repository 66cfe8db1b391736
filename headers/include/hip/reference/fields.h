// Intrinsics on bit fields and packed bytes, and min, max and abs.
#pragma once

#include <hip/hip_vector_types.h>

HIP_REF int __fns64(uint64_t mask, unsigned base, int offset) {
  if (offset == 0) return mask >> base & 1 ? int(base) : -1;
  uint64_t rest = offset > 0 ? mask >> base : __builtin_bitreverse64(mask << (63 - base));
  for (int passed = offset > 0 ? offset : -offset; passed > 1 && rest != 0; --passed)
    rest &= rest - 1;
  if (rest == 0) return -1;
  return offset > 0 ? base + __builtin_ctzll(rest) : base - __builtin_ctzll(rest);
}
HIP_REF int __fns32(uint64_t mask, unsigned base, int offset) {
  return __fns64(unsigned(mask), base, offset);
}
HIP_REF int __fns(unsigned mask, unsigned base, int offset) { return __fns32(mask, base, offset); }

HIP_REF unsigned __lastbit_u32_u64(uint64_t x) { return __builtin_ffsll(x) - 1; }

#define HIP_REF_BIT_FIELDS(T, bits)                                             \
  HIP_REF T __bitextract_u##bits(T x, unsigned offset, unsigned width) {        \
    return x >> offset % bits & ((T(1) << width % bits) - 1);                   \
  }                                                                             \
  HIP_REF T __bitinsert_u##bits(T into, T x, unsigned offset, unsigned width) { \
    const T field = ((T(1) << width % bits) - 1) << offset % bits;              \
    return into ^ ((into ^ x << offset % bits) & field);                        \
  }

HIP_REF_BIT_FIELDS(uint32_t, 32)
HIP_REF_BIT_FIELDS(uint64_t, 64)

#define HIP_REF_BYTEWISE(name, symbol)                                                 \
  HIP_REF char4 __hip_hc_##name##8pk(char4 a, char4 b) {                               \
    return make_char4(a.x symbol b.x, a.y symbol b.y, a.z symbol b.z, a.w symbol b.w); \
  }

HIP_REF_BYTEWISE(add, +)
HIP_REF_BYTEWISE(sub, -)
HIP_REF_BYTEWISE(mul, *)

// As in CUDA, both operands are first converted to the type of their sum.
#define HIP_REF_EXTREME(name, symbol)                                                         \
  template <class A, class B, hip_ref::Require<__is_integral(decltype(A() + B()))> = 0>       \
  HIP_REF auto name(A a, B b) {                                                               \
    const decltype(a + b) x = a, y = b;                                                       \
    return y symbol x ? y : x;                                                                \
  }                                                                                           \
  template <class A, class B, hip_ref::Require<__is_floating_point(decltype(A() + B()))> = 0> \
  HIP_REF auto name(A a, B b) {                                                               \
    const decltype(a + b) x = a, y = b;                                                       \
    return y symbol x || x != x ? y : x;                                                      \
  }

HIP_REF_EXTREME(min, <)
HIP_REF_EXTREME(max, >)

HIP_REF int abs(int x) { return x < 0 ? -x : x; }
HIP_REF long abs(long x) { return x < 0 ? -x : x; }
HIP_REF long long abs(long long x) { return x < 0 ? -x : x; }
HIP_REF long labs(long x) { return abs(x); }
HIP_REF long long llabs(long long x) { return abs(x); }
