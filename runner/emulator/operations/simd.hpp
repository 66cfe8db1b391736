#pragma once

// Vectors as wide as the compiler's target allows, and the few things that need intrinsics.
// Only simd_operations.cpp uses this. Everything has internal linkage, so that the linker
// cannot hand code for one instruction set to a caller that was compiled for another.

#include <immintrin.h>

#include "runner/emulator/machine/types.hpp"

namespace hipconform::emulator {
namespace {  // NOLINT(misc-anonymous-namespace-in-header): see above.

#ifdef __AVX512F__
constexpr unsigned width = 16;
#elif defined(__AVX2__)
constexpr unsigned width = 8;
#else
constexpr unsigned width = 4;
#endif

using U = u32 __attribute__((vector_size(4 * width)));
using I = i32 __attribute__((vector_size(4 * width)));
using F = float __attribute__((vector_size(4 * width)));
using Pairs = u64 __attribute__((vector_size(4 * width)));

constexpr u32 sign_bit = 0x80000000;
constexpr u32 infinity = 0x7f800000;
constexpr u32 quiet_bit = 0x00400000;

template <class To, class From>
inline To as(From from) {
  return __builtin_bit_cast(To, from);
}

inline U all(u64 value) { return U{} + static_cast<u32>(value); }

// Masks have one bit for each lane. Halves sit in the low 16 bits of a lane.
#ifdef __AVX512F__

// The zero-masking forms of intrinsics spare GCC 12's false alarm about the plain ones.
constexpr __mmask16 every_lane = 0xffff;

inline u32 mask_of(I holds) { return _mm512_movepi32_mask(as<__m512i>(holds)); }
inline U choose(u32 mask, U set, U clear) {
  return as<U>(
      _mm512_mask_mov_epi32(as<__m512i>(clear), static_cast<__mmask16>(mask), as<__m512i>(set)));
}
inline Pairs even_products(U a, U b) {
  return as<Pairs>(_mm512_maskz_mul_epu32(0xff, as<__m512i>(a), as<__m512i>(b)));
}
inline F fused(F a, F b, F c) { return _mm512_fmadd_ps(a, b, c); }
inline F widened(U halves) {
  return _mm512_maskz_cvtph_ps(every_lane,
                               _mm512_maskz_cvtepi32_epi16(every_lane, as<__m512i>(halves)));
}
inline U narrowed(F values) {
  return as<U>(_mm512_maskz_cvtepu16_epi32(
      every_lane, _mm512_maskz_cvtps_ph(every_lane, values, _MM_FROUND_CUR_DIRECTION)));
}

#elif defined(__AVX2__)

inline u32 mask_of(I holds) { return _mm256_movemask_ps(as<F>(holds)); }
inline U choose(u32 mask, U set, U clear) {
  return (U{1, 2, 4, 8, 16, 32, 64, 128} & mask) == 0 ? clear : set;
}
inline Pairs even_products(U a, U b) {
  return as<Pairs>(_mm256_mul_epu32(as<__m256i>(a), as<__m256i>(b)));
}
inline F fused(F a, F b, F c) { return _mm256_fmadd_ps(a, b, c); }
inline F widened(U halves) {
  const auto low = as<__m256i>(halves & 0xffff);
  return _mm256_cvtph_ps(
      _mm_packus_epi32(_mm256_castsi256_si128(low), _mm256_extracti128_si256(low, 1)));
}
inline U narrowed(F values) {
  return as<U>(_mm256_cvtepu16_epi32(_mm256_cvtps_ph(values, _MM_FROUND_CUR_DIRECTION)));
}

#else

inline u32 mask_of(I holds) { return _mm_movemask_ps(as<F>(holds)); }
inline U choose(u32 mask, U set, U clear) { return (U{1, 2, 4, 8} & mask) == 0 ? clear : set; }
inline Pairs even_products(U a, U b) {
  return (as<Pairs>(a) & 0xffffffff) * (as<Pairs>(b) & 0xffffffff);
}
inline F fused(F a, F b, F c) {
  for (unsigned lane = 0; lane < width; ++lane) c[lane] = __builtin_fmaf(a[lane], b[lane], c[lane]);
  return c;
}
inline F widened(U halves) {
  const U magnitude = halves & 0x7fff;
  const U subnormal = as<U>(__builtin_convertvector(as<I>(magnitude), F) * 0x1p-24F);
  const U normal = (magnitude << 13) + (112 << 23);
  const U special = magnitude << 13 | infinity | (magnitude > 0x7c00 ? all(quiet_bit) : U{});
  const U finite = magnitude < 0x400 ? subnormal : normal;
  return as<F>((halves & 0x8000) << 16 | (magnitude >= 0x7c00 ? special : finite));
}
// Adding a power of two whose last place is the half's makes the host round, in its current mode.
inline U narrowed(F values) {
  constexpr u32 below_65536 = 0x477fffff;
  constexpr u32 least_normal = 113 << 23;
  const U sign = as<U>(values) & sign_bit;
  const U magnitude = as<U>(values) ^ sign;
  const U bounded = magnitude > below_65536 ? all(below_65536) : magnitude;
  const U exponent = bounded < least_normal ? all(least_normal) : bounded & infinity;
  const U bias = sign | (exponent + (13 << 23));
  const U units = as<U>(as<F>(sign | bounded) + as<F>(bias)) - bias;
  const U finite = ((exponent - least_normal) >> 13) + units;
  const U special = magnitude > infinity ? (magnitude >> 13 & 0x3ff) | 0x7e00 : all(0x7c00);
  return sign >> 16 | (magnitude >= infinity ? special : finite);
}

#endif

}  // namespace
}  // namespace hipconform::emulator
