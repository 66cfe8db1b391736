#include "suites/golden/simd.hpp"

#include <immintrin.h>

#include <array>

#include "suites/golden/operations.hpp"

namespace hipconform::golden {
namespace {

constexpr unsigned default_mxcsr = 0x1f80;

// Writing the register is slow, and its low six bits only record exceptions.
bool is_default(unsigned mxcsr) { return (mxcsr & ~0x3fU) == default_mxcsr; }

constexpr __mmask16 all_lanes = 0xffff;

[[HIP_CONFORM_AVX512]] void widen_avx512(const std::uint32_t* words, std::uint32_t flip,
                                         unsigned shift, float* out, std::size_t count) {
  const __m512i flips = _mm512_set1_epi32(static_cast<int>(flip));
  const __m512i shifts = _mm512_set1_epi32(static_cast<int>(shift));
  for (std::size_t i = 0; i < count; i += 16) {
    const __m512i halves =
        _mm512_maskz_srlv_epi32(all_lanes, _mm512_loadu_si512(words + i) ^ flips, shifts);
    const __m256i packed = _mm512_maskz_cvtepi32_epi16(all_lanes, halves);
    _mm512_storeu_ps(out + i, _mm512_maskz_cvtph_ps(all_lanes, packed));
  }
}

[[HIP_CONFORM_AVX2]] void widen_avx2(const std::uint32_t* words, std::uint32_t flip, unsigned shift,
                                     float* out, std::size_t count) {
  const __m256i flips = _mm256_set1_epi32(static_cast<int>(flip));
  const __m256i shifts = _mm256_set1_epi32(static_cast<int>(shift));
  for (std::size_t i = 0; i < count; i += 8) {
    const __m256i loaded = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(words + i));
    const __m256i halves = _mm256_srlv_epi32(loaded ^ flips, shifts) & _mm256_set1_epi32(0xffff);
    const __m128i packed =
        _mm_packus_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1));
    _mm256_storeu_ps(out + i, _mm256_cvtph_ps(packed));
  }
}

template <int Mode>
[[HIP_CONFORM_AVX512]] void narrow_avx512(const float* values, std::uint32_t* out,
                                          std::size_t count) {
  const __m512i nan = _mm512_set1_epi32(static_cast<int>(binary16.nan()));
  for (std::size_t i = 0; i < count; i += 16) {
    const __m512 loaded = _mm512_loadu_ps(values + i);
    const __mmask16 numbers = _mm512_cmp_ps_mask(loaded, loaded, _CMP_ORD_Q);
    const __m256i halves = _mm512_maskz_cvtps_ph(all_lanes, loaded, Mode);
    _mm512_storeu_si512(out + i, _mm512_mask_cvtepu16_epi32(nan, numbers, halves));
  }
}

template <int Mode>
[[HIP_CONFORM_AVX2]] void narrow_avx2(const float* values, std::uint32_t* out, std::size_t count) {
  const __m256 nan =
      _mm256_set1_ps(std::bit_cast<float>(static_cast<std::uint32_t>(binary32.nan())));
  for (std::size_t i = 0; i < count; i += 8) {
    const __m256 loaded = _mm256_loadu_ps(values + i);
    const __m256 chosen = _mm256_blendv_ps(nan, loaded, _mm256_cmp_ps(loaded, loaded, _CMP_ORD_Q));
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(out + i),
                        _mm256_cvtepu16_epi32(_mm256_cvtps_ph(chosen, Mode)));
  }
}

// Of the two neighbours of an inexact value, one is odd.
[[HIP_CONFORM_AVX512]] void multiply_add_avx512(const float* a, const float* b, const float* c,
                                                float* out, std::size_t count) {
  for (std::size_t i = 0; i < count; i += 16) {
    const __m512 x = _mm512_loadu_ps(a + i);
    const __m512 y = _mm512_loadu_ps(b + i);
    const __m512 z = _mm512_loadu_ps(c + i);
    const __m512 below =
        _mm512_maskz_fmadd_round_ps(all_lanes, x, y, z, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
    const __m512 above =
        _mm512_maskz_fmadd_round_ps(all_lanes, x, y, z, _MM_FROUND_TO_POS_INF | _MM_FROUND_NO_EXC);
    const __mmask16 odd = _mm512_test_epi32_mask(_mm512_castps_si512(below), _mm512_set1_epi32(1));
    _mm512_storeu_ps(out + i, _mm512_mask_blend_ps(odd, above, below));
  }
}

// The multiplier takes the even words. Loading the others into their place costs no arithmetic.
[[HIP_CONFORM_AVX512]] __m512i load_odd_words(const std::uint32_t* words) {
  __m512i loaded;
  asm("vmovshdup %1, %0" : "=v"(loaded) : "m"(*reinterpret_cast<const __m512i_u*>(words)));
  return loaded;
}

[[HIP_CONFORM_AVX512]] std::uint64_t weigh_avx512(const std::uint32_t* values,
                                                  const std::uint32_t* weights, std::size_t count) {
  using Sums [[gnu::vector_size(64)]] = std::uint64_t;
  Sums sums{};
  for (std::size_t i = 0; i < count; i += 16) {
    const __m512i even = _mm512_maskz_mul_epu32(0xff, _mm512_loadu_si512(values + i),
                                                _mm512_loadu_si512(weights + i));
    const __m512i odd =
        _mm512_maskz_mul_epu32(0xff, load_odd_words(values + i), load_odd_words(weights + i));
    sums += reinterpret_cast<Sums>(even) + reinterpret_cast<Sums>(odd);
  }
  return sums[0] + sums[1] + sums[2] + sums[3] + sums[4] + sums[5] + sums[6] + sums[7];
}

[[HIP_CONFORM_AVX2]] std::uint64_t weigh_avx2(const std::uint32_t* values,
                                              const std::uint32_t* weights, std::size_t count) {
  using Sums [[gnu::vector_size(32)]] = std::uint64_t;
  Sums sums{};
  for (std::size_t i = 0; i < count; i += 8) {
    const __m256i value = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(values + i));
    const __m256i weight = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(weights + i));
    sums += reinterpret_cast<Sums>(_mm256_mul_epu32(value, weight)) +
            reinterpret_cast<Sums>(
                _mm256_mul_epu32(_mm256_srli_epi64(value, 32), _mm256_srli_epi64(weight, 32)));
  }
  return sums[0] + sums[1] + sums[2] + sums[3];
}

template <int Mode>
constexpr std::array narrowers{narrow_avx2<Mode>, narrow_avx512<Mode>};

}  // namespace

SimdLevel host_simd_level() {
  // Every processor with AVX2 and FMA also has F16C.
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
      !__builtin_cpu_supports("bmi2")) {
    return SimdLevel::baseline;
  }
  const bool avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512cd");
  return avx512 ? SimdLevel::avx512 : SimdLevel::avx2;
}

std::string_view name_of(SimdLevel level) {
  constexpr std::array names{"x86-64", "AVX2", "AVX-512"};
  return names.at(static_cast<std::size_t>(level));
}

DefaultFloatMode::DefaultFloatMode() : saved_(_mm_getcsr()) {
  if (!is_default(saved_)) _mm_setcsr(default_mxcsr);
}

DefaultFloatMode::~DefaultFloatMode() {
  if (!is_default(saved_)) _mm_setcsr(saved_);
}

void widen_halves(SimdLevel level, const std::uint32_t* words, std::uint32_t flip, unsigned shift,
                  float* out, std::size_t count) {
  if (level != SimdLevel::baseline) {
    (level == SimdLevel::avx512 ? widen_avx512 : widen_avx2)(words, flip, shift, out, count);
    return;
  }
  for (std::size_t i = 0; i < count; ++i) {
    const Bits wide = convert(binary16, binary32, (words[i] ^ flip) >> shift & 0xffff).bits;
    out[i] = std::bit_cast<float>(static_cast<std::uint32_t>(wide));
  }
}

void narrow_to_halves(SimdLevel level, const float* values, Rounding mode, std::uint32_t* out,
                      std::size_t count) {
  // In the order of Rounding.
  constexpr std::array by_mode{narrowers<_MM_FROUND_TO_NEAREST_INT>, narrowers<_MM_FROUND_TO_ZERO>,
                               narrowers<_MM_FROUND_TO_NEG_INF>, narrowers<_MM_FROUND_TO_POS_INF>};
  if (level != SimdLevel::baseline) {
    by_mode.at(static_cast<std::size_t>(mode)).at(level == SimdLevel::avx512)(values, out, count);
    return;
  }
  for (std::size_t i = 0; i < count; ++i) {
    const auto bits = std::bit_cast<std::uint32_t>(values[i]);
    out[i] = static_cast<std::uint32_t>(convert(binary32, binary16, bits, mode).bits);
  }
}

void multiply_add_to_odd(SimdLevel level, const float* a, const float* b, const float* c,
                         float* out, std::size_t count) {
  if (level == SimdLevel::avx512) {
    multiply_add_avx512(a, b, c, out, count);
    return;
  }
  generate(level, out, count, [=](std::size_t i) { return sum_to_odd(a[i] * b[i], c[i]); });
}

std::uint64_t weighted_sum(SimdLevel level, const std::uint32_t* values,
                           const std::uint32_t* weights, std::size_t count) {
  if (level != SimdLevel::baseline) {
    return (level == SimdLevel::avx512 ? weigh_avx512 : weigh_avx2)(values, weights, count);
  }
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < count; ++i) sum += std::uint64_t{values[i]} * weights[i];
  return sum;
}

}  // namespace hipconform::golden
