#include "suites/numeric/simd.hpp"

#include <immintrin.h>

namespace hipconform::numeric {
namespace {

constexpr unsigned default_mxcsr = 0x1f80;

// Writing the register is slow, and its low six bits only record exceptions.
bool is_default(unsigned mxcsr) { return (mxcsr & ~0x3fU) == default_mxcsr; }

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
  if (level == SimdLevel::avx512) return "AVX-512";
  return level == SimdLevel::avx2 ? "AVX2" : "x86-64";
}

DefaultFloatMode::DefaultFloatMode() : saved_(_mm_getcsr()) {
  if (!is_default(saved_)) _mm_setcsr(default_mxcsr);
}

DefaultFloatMode::~DefaultFloatMode() {
  if (!is_default(saved_)) _mm_setcsr(saved_);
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

}  // namespace hipconform::numeric
