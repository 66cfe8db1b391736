// The lanes of a wave, and votes among those that are active.
#pragma once

#include <hip/reference/base.h>

// LLVM 22 has no macro for the size, but has ballot_w32 only when it builds for 32 lanes.
#if !defined(__HIP_DEVICE_COMPILE__)
// The host's pass only parses device code.
#define HIP_REF_WAVE_SIZE 64
#define HIP_REF_BALLOT(condition) (condition)
#elif __has_builtin(__builtin_amdgcn_ballot_w32)
#define HIP_REF_WAVE_SIZE 32
#define HIP_REF_BALLOT __builtin_amdgcn_ballot_w32
#elif __has_builtin(__builtin_amdgcn_ballot_w64)
#define HIP_REF_WAVE_SIZE 64
#define HIP_REF_BALLOT __builtin_amdgcn_ballot_w64
#else
#define HIP_REF_WAVE_SIZE __AMDGCN_WAVEFRONT_SIZE
// 33 is LLVM's number for "not equal".
#define HIP_REF_BALLOT(condition) __builtin_amdgcn_uicmp(condition, 0, 33)
#endif

static constexpr int warpSize = HIP_REF_WAVE_SIZE;

HIP_REF unsigned __lane_id() {
  const unsigned below_32 = __builtin_amdgcn_mbcnt_lo(~0u, 0);
  return warpSize == 32 ? below_32 : __builtin_amdgcn_mbcnt_hi(~0u, below_32);
}

HIP_REF unsigned long long __ballot(int predicate) {
  // Ties the vote to this place: some compilers reuse an equal vote from outside a branch.
  __asm__ volatile("" : "+v"(predicate));
  return HIP_REF_BALLOT(predicate != 0);
}

HIP_REF unsigned long long __ballot64(int predicate) { return __ballot(predicate); }
HIP_REF unsigned long long __activemask() { return __ballot(1); }
HIP_REF unsigned long long __lanemask_gt() { return __activemask() & ~1ull << __lane_id(); }
HIP_REF int __any(int predicate) { return __ballot(predicate) != 0; }
HIP_REF int __all(int predicate) { return __ballot(!predicate) == 0; }

// The lanes of a wave run in step, so a _sync form has nothing to wait for.
HIP_REF unsigned long long __ballot_sync(unsigned long long mask, int predicate) {
  return __ballot(predicate) & mask;
}
HIP_REF int __any_sync(unsigned long long mask, int predicate) {
  return __ballot_sync(mask, predicate) != 0;
}
HIP_REF int __all_sync(unsigned long long mask, int predicate) {
  return __ballot_sync(mask, !predicate) == 0;
}

HIP_REF void __syncwarp(unsigned long long = ~0ull) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

namespace hip_ref {

// `lane` must be the same in every lane.
HIP_REF u32 read_lane(u32 bits, int lane) { return __builtin_amdgcn_readlane(bits, lane); }
HIP_REF u64 read_lane(u64 bits, int lane) {
  return u64(read_lane(u32(bits >> 32), lane)) << 32 | read_lane(u32(bits), lane);
}

}  // namespace hip_ref

// Values match if their bits do.
template <class T, hip_ref::Require<sizeof(T) == 4 || sizeof(T) == 8> = 0>
HIP_REF unsigned long long __match_any(T value) {
  const auto bits = hip_ref::bits_of(value);
  unsigned long long peers = 0;
  for (unsigned long long unmatched = __activemask(); unmatched != 0;) {
    const bool same = bits == hip_ref::read_lane(bits, __builtin_ctzll(unmatched));
    const unsigned long long group = __ballot(same);
    if (same) peers = group;
    unmatched &= ~group;
  }
  return peers;
}

template <class T>
HIP_REF unsigned long long __match_any_sync(unsigned long long mask, T value) {
  return __match_any(value) & mask;
}

template <class T>
HIP_REF unsigned long long __match_all_sync(unsigned long long mask, T value, int* all_match) {
  const unsigned long long members = mask & __activemask();
  *all_match = __match_any_sync(mask, value) == members;
  return *all_match ? members : 0;
}

template <class T>
HIP_REF unsigned long long __match_all(T value, int* all_match) {
  return __match_all_sync(~0ull, value, all_match);
}
