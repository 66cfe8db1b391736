// Atomic operations that are loops of compare-and-exchange: most of those on floats, and all at
// system scope. Such a loop keeps subnormals, and works in any memory.
#pragma once

#include <hip/reference/atomics.h>

namespace hip_ref {

template <int scope, class T, class Update>
HIP_REF T atomically(T* address, Update update) {
  const auto word = reinterpret_cast<Bits<T>*>(address);
  Bits<T> old = HIP_REF_LOAD(word, __ATOMIC_RELAXED, scope);
  while (!HIP_REF_COMPARE_EXCHANGE(word, &old, bits_of<T>(update(from_bits<T>(old))),
                                   __ATOMIC_RELAXED, __ATOMIC_RELAXED, scope)) {
  }
  return from_bits<T>(old);
}

}  // namespace hip_ref

#define HIP_REF_UPDATE(T, name, scope, updated)                                                   \
  HIP_REF T name(T* address, T value) {                                                           \
    return hip_ref::atomically<HIP_REF_##scope##_SCOPE>(address, [=](T old) { return updated; }); \
  }

#define HIP_REF_SWAP_IF(T, name, scope)                                         \
  HIP_REF T name(T* address, T expected, T value) {                             \
    return hip_ref::atomically<HIP_REF_##scope##_SCOPE>(address, [=](T old) {   \
      return hip_ref::bits_of(old) == hip_ref::bits_of(expected) ? value : old; \
    });                                                                         \
  }

#define HIP_REF_EXTREMA(T, prefix, suffix, scope)                          \
  HIP_REF_UPDATE(T, prefix##Min##suffix, scope, value < old ? value : old) \
  HIP_REF_UPDATE(T, prefix##Max##suffix, scope, value > old ? value : old)

#define HIP_REF_SYSTEM_ATOMICS(T)                     \
  HIP_REF_UPDATE(T, atomicExch_system, SYSTEM, value) \
  HIP_REF_EXTREMA(T, atomic, _system, SYSTEM)         \
  HIP_REF_SWAP_IF(T, atomicCAS_system, SYSTEM)

// A sum of integers wraps.
#define HIP_REF_SYSTEM_INTEGER_ATOMICS(T)                                    \
  HIP_REF_SYSTEM_ATOMICS(T)                                                  \
  HIP_REF_UPDATE(T, atomicAdd_system, SYSTEM, hip_ref::bits_of(old) + value) \
  HIP_REF_UPDATE(T, atomicSub_system, SYSTEM, hip_ref::bits_of(old) - value) \
  HIP_REF_UPDATE(T, atomicAnd_system, SYSTEM, old& value)                    \
  HIP_REF_UPDATE(T, atomicOr_system, SYSTEM, old | value)                    \
  HIP_REF_UPDATE(T, atomicXor_system, SYSTEM, old ^ value)

#define HIP_REF_FLOAT_ATOMICS(T)                           \
  HIP_REF_SYSTEM_ATOMICS(T)                                \
  HIP_REF_UPDATE(T, atomicAdd_system, SYSTEM, old + value) \
  HIP_REF_UPDATE(T, atomicSub_system, SYSTEM, old - value) \
  HIP_REF_UPDATE(T, safeAtomicAdd, DEVICE, old + value)    \
  HIP_REF_UPDATE(T, unsafeAtomicAdd, DEVICE, old + value)  \
  HIP_REF_EXTREMA(T, atomic, , DEVICE)                     \
  HIP_REF_EXTREMA(T, safeAtomic, , DEVICE)                 \
  HIP_REF_EXTREMA(T, unsafeAtomic, , DEVICE)               \
  HIP_REF_SWAP_IF(T, atomicCAS, DEVICE)

// For the 16-bit types, with their own function for a sum.
#define HIP_REF_ATOMIC_SUM(T, sum) HIP_REF_UPDATE(T, unsafeAtomicAdd, DEVICE, sum(old, value))

HIP_REF_SYSTEM_INTEGER_ATOMICS(int)
HIP_REF_SYSTEM_INTEGER_ATOMICS(unsigned)
HIP_REF_SYSTEM_INTEGER_ATOMICS(unsigned long)
HIP_REF_SYSTEM_INTEGER_ATOMICS(long long)
HIP_REF_SYSTEM_INTEGER_ATOMICS(unsigned long long)
HIP_REF_FLOAT_ATOMICS(float)
HIP_REF_FLOAT_ATOMICS(double)
HIP_REF_SWAP_IF(unsigned short, atomicCAS, DEVICE)
HIP_REF_SWAP_IF(unsigned short, atomicCAS_system, SYSTEM)

HIP_REF void atomicAddNoRet(float* address, float value) { unsafeAtomicAdd(address, value); }
