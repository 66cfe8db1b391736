// Relaxed atomic operations across the device. Each returns the value that was there before.
#pragma once

#include <hip/reference/base.h>

// Clang 18 brought the __scoped_atomic builtins, and ROCm 7.14 deprecates the __hip_atomic ones.
#if __has_builtin(__scoped_atomic_load_n)
#define HIP_REF_LOAD __scoped_atomic_load_n
#define HIP_REF_STORE __scoped_atomic_store_n
#define HIP_REF_EXCHANGE_BITS __scoped_atomic_exchange_n
#define HIP_REF_FETCH(operation) __scoped_atomic_fetch_##operation
#define HIP_REF_COMPARE_EXCHANGE(address, expected, value, ...) \
  __scoped_atomic_compare_exchange_n(address, expected, value, false, __VA_ARGS__)
#define HIP_REF_BLOCK_SCOPE __MEMORY_SCOPE_WRKGRP
#define HIP_REF_DEVICE_SCOPE __MEMORY_SCOPE_DEVICE
#define HIP_REF_SYSTEM_SCOPE __MEMORY_SCOPE_SYSTEM
#else
#define HIP_REF_LOAD __hip_atomic_load
#define HIP_REF_STORE __hip_atomic_store
#define HIP_REF_EXCHANGE_BITS __hip_atomic_exchange
#define HIP_REF_FETCH(operation) __hip_atomic_fetch_##operation
#define HIP_REF_COMPARE_EXCHANGE __hip_atomic_compare_exchange_strong
#define HIP_REF_BLOCK_SCOPE __HIP_MEMORY_SCOPE_WORKGROUP
#define HIP_REF_DEVICE_SCOPE __HIP_MEMORY_SCOPE_AGENT
#define HIP_REF_SYSTEM_SCOPE __HIP_MEMORY_SCOPE_SYSTEM
#endif

// The newer builtin exchanges only integers.
#define HIP_REF_EXCHANGE(address, value, ...)                                           \
  hip_ref::from_bits<decltype(value)>(                                                  \
      HIP_REF_EXCHANGE_BITS(reinterpret_cast<hip_ref::Bits<decltype(value)>*>(address), \
                            hip_ref::bits_of(value), __VA_ARGS__))

#define HIP_REF_ATOMIC(T, name, builtin)                                    \
  HIP_REF T name(T* address, T value) {                                     \
    return builtin(address, value, __ATOMIC_RELAXED, HIP_REF_DEVICE_SCOPE); \
  }

#define HIP_REF_NUMBER_ATOMICS(T)                  \
  HIP_REF_ATOMIC(T, atomicAdd, HIP_REF_FETCH(add)) \
  HIP_REF_ATOMIC(T, atomicExch, HIP_REF_EXCHANGE)  \
  HIP_REF T atomicSub(T* address, T value) { return atomicAdd(address, -value); }

#define HIP_REF_INTEGER_ATOMICS(T)                                                          \
  HIP_REF_NUMBER_ATOMICS(T)                                                                 \
  HIP_REF_ATOMIC(T, atomicMin, HIP_REF_FETCH(min))                                          \
  HIP_REF_ATOMIC(T, atomicMax, HIP_REF_FETCH(max))                                          \
  HIP_REF_ATOMIC(T, atomicAnd, HIP_REF_FETCH(and))                                          \
  HIP_REF_ATOMIC(T, atomicOr, HIP_REF_FETCH(or))                                            \
  HIP_REF_ATOMIC(T, atomicXor, HIP_REF_FETCH(xor))                                          \
  HIP_REF T atomicCAS(T* address, T expected, T value) {                                    \
    HIP_REF_COMPARE_EXCHANGE(address, &expected, value, __ATOMIC_RELAXED, __ATOMIC_RELAXED, \
                             HIP_REF_DEVICE_SCOPE);                                         \
    return expected;                                                                        \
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
