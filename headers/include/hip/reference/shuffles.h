// Shuffles. `width`, a power of two, divides the wave into segments that each count lanes from 0.
#pragma once

#include <hip/reference/votes.h>

// A lane that nobody reads may pass a value that it never set.
#if __has_attribute(maybe_undef)
#define HIP_REF_MAYBE_UNSET __attribute__((maybe_undef))
#else
#define HIP_REF_MAYBE_UNSET
#endif

namespace hip_ref {

HIP_REF u32 bits_from_lane(u32 bits, u32 source) {
#if HIP_REF_WAVE_SIZE == 64 && (defined(__GFX10__) || defined(__GFX11__))
  // Here the permute instruction spans only 32 lanes.
  u32 result = 0;
  for (u32 lane = 0; lane < 64; ++lane) {
    const u32 offered = read_lane(bits, lane);
    if (lane == source) result = offered;
  }
  return result;
#else
  return __builtin_amdgcn_ds_bpermute(source * 4, bits);
#endif
}

HIP_REF u16 bits_from_lane(u16 bits, u32 source) { return bits_from_lane(u32(bits), source); }

HIP_REF u64 bits_from_lane(u64 bits, u32 source) {
  const u64 high = bits_from_lane(u32(bits >> 32), source);
  return high << 32 | bits_from_lane(u32(bits), source);
}

template <class T>
HIP_REF T from_lane(T value, u32 source) {
  return from_bits<T>(bits_from_lane(bits_of(value), source));
}

HIP_REF u32 indexed_source(u32 index, u32 width) {
  return (__lane_id() & ~(width - 1)) | (index & (width - 1));
}

HIP_REF u32 source_below(u32 delta, u32 width) {
  const u32 lane = __lane_id();
  return delta <= (lane & (width - 1)) ? lane - delta : lane;
}

HIP_REF u32 source_above(u32 delta, u32 width) {
  const u32 lane = __lane_id();
  return delta < width - (lane & (width - 1)) ? lane + delta : lane;
}

// Earlier segments can be read, later ones cannot.
HIP_REF u32 butterfly_source(u32 flipped, u32 width) {
  const u32 lane = __lane_id();
  return (lane ^ flipped) <= (lane | (width - 1)) ? lane ^ flipped : lane;
}

}  // namespace hip_ref

#define HIP_REF_SHUFFLE(T, name, Argument, source)                                          \
  HIP_REF T name(HIP_REF_MAYBE_UNSET T value, Argument argument, int width = warpSize) {    \
    return hip_ref::from_lane(value, hip_ref::source(argument, width));                     \
  }                                                                                         \
  HIP_REF T name##_sync(unsigned long long, HIP_REF_MAYBE_UNSET T value, Argument argument, \
                        int width = warpSize) {                                             \
    return name(value, argument, width);                                                    \
  }

#define HIP_REF_SHUFFLES(T)                               \
  HIP_REF_SHUFFLE(T, __shfl, int, indexed_source)         \
  HIP_REF_SHUFFLE(T, __shfl_up, unsigned, source_below)   \
  HIP_REF_SHUFFLE(T, __shfl_down, unsigned, source_above) \
  HIP_REF_SHUFFLE(T, __shfl_xor, int, butterfly_source)

HIP_REF_SHUFFLES(int)
HIP_REF_SHUFFLES(unsigned)
HIP_REF_SHUFFLES(long)
HIP_REF_SHUFFLES(unsigned long)
HIP_REF_SHUFFLES(long long)
HIP_REF_SHUFFLES(unsigned long long)
HIP_REF_SHUFFLES(float)
HIP_REF_SHUFFLES(double)
