#include "suites/numeric/narrow_floats.hpp"

#include <immintrin.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "suites/numeric/exact.hpp"

namespace hipconform::numeric {
namespace {

using Word = std::uint32_t;

// The processor converts binary16 itself.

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

template <int Mode>
auto half_narrower(SimdLevel level) {
  return level == SimdLevel::avx512 ? narrow_avx512<Mode> : narrow_avx2<Mode>;
}

auto half_narrower(SimdLevel level, Rounding mode) {
  switch (mode) {
    case Rounding::nearest_even: return half_narrower<_MM_FROUND_TO_NEAREST_INT>(level);
    case Rounding::toward_zero: return half_narrower<_MM_FROUND_TO_ZERO>(level);
    case Rounding::downward: return half_narrower<_MM_FROUND_TO_NEG_INF>(level);
    case Rounding::upward: break;
  }
  return half_narrower<_MM_FROUND_TO_POS_INF>(level);
}

// Any other format takes integer arithmetic.

constexpr Word float_sign = binary32.sign();
constexpr Word float_infinity = binary32.infinity();

class Widener {
 public:
  explicit Widener(FloatFormat format)
      : nans_(format.nans()),
        sign_(static_cast<Word>(format.sign())),
        largest_(static_cast<Word>(format.largest())),
        // With float's own bias, a subnormal is widened just as a normal value is.
        rescaled_below_(format.bias == binary32.bias ? 0
                                                     : static_cast<Word>(format.smallest_normal())),
        subnormal_unit_(
            rescaled_below_ == 0
                ? 0
                : std::ldexp(1.0F, 1 - format.bias - static_cast<int>(format.fraction_bits))),
        shift_(binary32.fraction_bits - format.fraction_bits),
        rebias_(static_cast<Word>(binary32.power_of_two(-format.bias))) {}

  float operator()(Word x) const {
    const Word magnitude = x & (sign_ - 1);
    const auto subnormal = std::bit_cast<Word>(
        static_cast<float>(static_cast<std::int32_t>(magnitude)) * subnormal_unit_);
    const Word finite = magnitude < rescaled_below_ ? subnormal : (magnitude << shift_) + rebias_;
    const Word number =
        (magnitude > largest_ ? float_infinity : finite) | ((x & sign_) != 0 ? float_sign : 0);
    return std::bit_cast<float>(nans_.contains(x) ? static_cast<Word>(binary32.nan()) : number);
  }

 private:
  BitRange nans_;
  Word sign_;
  Word largest_;
  Word rescaled_below_;
  float subnormal_unit_;
  unsigned shift_;
  Word rebias_;
};

class Narrower {
 public:
  Narrower(FloatFormat format, Rounding mode, Overflow overflow)
      : fraction_bits_(format.fraction_bits),
        rebias_(binary32.bias - format.bias),
        largest_(static_cast<Word>(format.largest())),
        nan_(static_cast<Word>(encode(format, {Exact::Kind::nan}, mode).bits)),
        nearest_(mode == Rounding::nearest_even),
        positive_(format, mode, overflow, false),
        negative_(format, mode, overflow, true) {}

  Word operator()(float value) const {
    const Word magnitude = std::bit_cast<Word>(value) & ~float_sign;
    const bool negative = std::bit_cast<Word>(value) >= float_sign;
    const auto by_sign = [&](Word BySign::* member) {
      return negative ? +(negative_.*member) : +(positive_.*member);
    };

    const auto field = static_cast<int>(std::max(magnitude >> binary32.fraction_bits, 1U));
    const Word significand = magnitude - (static_cast<Word>(field - 1) << binary32.fraction_bits);
    const int own_field = std::max(field - rebias_, 1);
    // A subnormal result has fewer bits. Dropping more than 25 gives what dropping 25 does.
    const Word dropped =
        std::min<Word>(binary32.fraction_bits - fraction_bits_ + own_field - (field - rebias_), 25);
    const Word below = (Word{1} << dropped) - 1;
    const Word to_nearest = (below >> 1) + (significand >> dropped & 1);
    const Word increment = (to_nearest & (0 - nearest_)) | (below & by_sign(&BySign::away));
    const Word rounded = (static_cast<Word>(own_field - 1) << fraction_bits_) +
                         ((significand + increment) >> dropped);

    Word bits = rounded == 0 ? by_sign(&BySign::zero) : rounded | by_sign(&BySign::sign);
    bits = rounded > largest_ ? by_sign(&BySign::overflowed) : bits;
    bits = magnitude == float_infinity ? by_sign(&BySign::infinity) : bits;
    return magnitude > float_infinity ? nan_ : bits;
  }

 private:
  // What depends on the sign of a value.
  struct BySign {
    BySign(FloatFormat format, Rounding mode, Overflow overflow, bool negative) {
      const auto encoded = [&](Exact::Kind kind, Wide significand) {
        return static_cast<Word>(
            encode(format, {kind, negative, significand, 1024}, mode, overflow).bits);
      };
      sign = negative ? static_cast<Word>(format.sign()) : 0;
      away = rounds_away(mode, negative) ? ~0U : 0;
      zero = encoded(Exact::Kind::finite, 0);
      overflowed = encoded(Exact::Kind::finite, 1);
      infinity = encoded(Exact::Kind::infinite, 0);
    }

    Word sign;
    Word away;  // All ones if an inexact value rounds away from zero.
    Word zero;
    Word overflowed;
    Word infinity;
  };

  unsigned fraction_bits_;
  int rebias_;
  Word largest_;
  Word nan_;
  Word nearest_;
  BySign positive_;
  BySign negative_;
};

// With float's own range, as bfloat16 has, rounding only drops low bits. A carry out of the
// fraction gives the next power of two, or infinity.
void drop_low_bits(SimdLevel level, FloatFormat format, Rounding mode, const float* values,
                   std::uint32_t* out, std::size_t count) {
  const Word dropped = binary32.fraction_bits - format.fraction_bits;
  const Word below = (Word{1} << dropped) - 1;
  const Word nearest = mode == Rounding::nearest_even ? 1 : 0;
  const auto increment = [&](bool negative) {
    return rounds_away(mode, negative) ? below : nearest * (below >> 1);
  };
  generate(level, out, count,
           [=, if_positive = increment(false), if_negative = increment(true),
            nan = static_cast<Word>(format.nan())](std::size_t i) {
             const auto bits = std::bit_cast<std::int32_t>(values[i]);
             const auto sign = static_cast<Word>(bits >> 31);
             const Word added = (if_positive & ~sign) + (if_negative & sign) +
                                (static_cast<Word>(bits) >> dropped & nearest);
             const bool is_nan = (bits & 0x7fffffff) > static_cast<std::int32_t>(float_infinity);
             return is_nan ? +nan : (static_cast<Word>(bits) + added) >> dropped;
           });
}

// Rounding is monotonic, so values that lie between two with the same result have that result too.
// In a sweep over all floats, that settles nearly every tile.
std::optional<Word> common_result(SimdLevel level, FloatFormat format, Rounding mode,
                                  Overflow overflow, const float* values, std::size_t count) {
  const auto [lowest, highest] = vectorised(level, [=] {
    Word low = ~0U;
    Word high = 0;
    for (std::size_t i = 0; i < count; ++i) {
      low = std::min(low, std::bit_cast<Word>(values[i]));
      high = std::max(high, std::bit_cast<Word>(values[i]));
    }
    return std::pair(low, high);
  });
  if ((lowest ^ highest) >= float_sign || (highest & ~float_sign) >= float_infinity)
    return std::nullopt;
  const auto rounded = [&](Word bits) {
    return static_cast<Word>(encode(format, decode(binary32, bits), mode, overflow).bits);
  };
  const Word result = rounded(lowest);
  return result == rounded(highest) ? std::optional(result) : std::nullopt;
}

}  // namespace

void widen(SimdLevel level, FloatFormat format, const std::uint32_t* words, std::uint32_t flip,
           unsigned shift, float* out, std::size_t count) {
  if (format == binary16 && level != SimdLevel::baseline) {
    (level == SimdLevel::avx512 ? widen_avx512 : widen_avx2)(words, flip, shift, out, count);
    return;
  }
  generate(level, out, count, [=, widener = Widener(format)](std::size_t i) {
    return widener((words[i] ^ flip) >> shift);
  });
}

void narrow(SimdLevel level, FloatFormat format, Rounding mode, Overflow overflow,
            const float* values, std::uint32_t* out, std::size_t count) {
  if (format == binary16 && overflow == Overflow::standard && level != SimdLevel::baseline) {
    half_narrower(level, mode)(values, out, count);
    return;
  }
  if (format.bias == binary32.bias && format.has_infinity() && overflow == Overflow::standard) {
    drop_low_bits(level, format, mode, values, out, count);
    return;
  }
  if (const std::optional<Word> all = common_result(level, format, mode, overflow, values, count)) {
    generate(level, out, count, [result = *all](std::size_t) { return result; });
    return;
  }
  generate(level, out, count, [values, narrower = Narrower(format, mode, overflow)](std::size_t i) {
    return narrower(values[i]);
  });
}

}  // namespace hipconform::numeric
