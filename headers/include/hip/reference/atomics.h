// Relaxed atomic operations across the device. Each returns the value that was there before.
#pragma once

#include <hip/reference/base.h>

#define HIP_REF_ATOMIC(T, name, builtin)                                        \
  HIP_REF T name(T* address, T value) {                                         \
    return builtin(address, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT); \
  }

#define HIP_REF_NUMBER_ATOMICS(T)                      \
  HIP_REF_ATOMIC(T, atomicAdd, __hip_atomic_fetch_add) \
  HIP_REF_ATOMIC(T, atomicExch, __hip_atomic_exchange) \
  HIP_REF T atomicSub(T* address, T value) { return atomicAdd(address, -value); }

#define HIP_REF_INTEGER_ATOMICS(T)                                                    \
  HIP_REF_NUMBER_ATOMICS(T)                                                           \
  HIP_REF_ATOMIC(T, atomicMin, __hip_atomic_fetch_min)                                \
  HIP_REF_ATOMIC(T, atomicMax, __hip_atomic_fetch_max)                                \
  HIP_REF_ATOMIC(T, atomicAnd, __hip_atomic_fetch_and)                                \
  HIP_REF_ATOMIC(T, atomicOr, __hip_atomic_fetch_or)                                  \
  HIP_REF_ATOMIC(T, atomicXor, __hip_atomic_fetch_xor)                                \
  HIP_REF T atomicCAS(T* address, T expected, T value) {                              \
    __hip_atomic_compare_exchange_strong(address, &expected, value, __ATOMIC_RELAXED, \
                                         __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT); \
    return expected;                                                                  \
  }

HIP_REF_INTEGER_ATOMICS(int)
HIP_REF_INTEGER_ATOMICS(unsigned)
HIP_REF_INTEGER_ATOMICS(unsigned long)
HIP_REF_INTEGER_ATOMICS(long long)
HIP_REF_INTEGER_ATOMICS(unsigned long long)
HIP_REF_NUMBER_ATOMICS(float)
HIP_REF_NUMBER_ATOMICS(double)

// These two count through 0 to `last` and wrap round.
HIP_REF unsigned atomicInc(unsigned* address, unsigned last) {
  return __builtin_amdgcn_atomic_inc32(address, last, __ATOMIC_RELAXED, "agent");
}
HIP_REF unsigned atomicDec(unsigned* address, unsigned last) {
  return __builtin_amdgcn_atomic_dec32(address, last, __ATOMIC_RELAXED, "agent");
}
