// Reductions over the lanes that a mask names, for any type of 16 to 64 bits.
#pragma once

#include <hip/reference/votes.h>

namespace hip_ref {

// Lanes may have different masks, so every lane looks at each active one in turn.
template <class T, class Combine>
HIP_REF T reduced(u64 mask, T value, Combine combine) {
  const auto bits = bits_of(value) + 0u;
  T result = value;
  for (u64 rest = __activemask(); rest != 0; rest &= rest - 1) {
    const int lane = __builtin_ctzll(rest);
    const T offered = from_bits<T>(read_lane(bits, lane));
    if (mask >> lane & 1)
      result = lane == __builtin_ctzll(mask) ? offered : combine(result, offered);
  }
  return result;
}

}  // namespace hip_ref

#define HIP_REF_REDUCTION(name, combined)                                    \
  template <class T>                                                         \
  HIP_REF T __reduce_##name##_sync(unsigned long long mask, T value) {       \
    return hip_ref::reduced(mask, value, [](T a, T b) { return combined; }); \
  }

HIP_REF_REDUCTION(add, a + b)
HIP_REF_REDUCTION(min, b < a ? b : a)
HIP_REF_REDUCTION(max, a < b ? b : a)
HIP_REF_REDUCTION(and, a& b)
HIP_REF_REDUCTION(or, a | b)
HIP_REF_REDUCTION(xor, a ^ b)
