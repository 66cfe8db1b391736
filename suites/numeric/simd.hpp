#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "suites/numeric/format.hpp"

// The pieces that fast golden paths are made of. Each fast path is tested against its reference
// function.
namespace hipconform::numeric {

enum class SimdLevel { baseline, avx2, avx512 };

// The best that this processor has.
SimdLevel host_simd_level();
std::string_view name_of(SimdLevel level);

// Array lengths are multiples of this.
inline constexpr std::size_t simd_width = 16;

// Rounds to nearest and keeps subnormals while it lives, whatever a loaded library has set.
class DefaultFloatMode {
 public:
  DefaultFloatMode();
  ~DefaultFloatMode();
  DefaultFloatMode(const DefaultFloatMode&) = delete;
  DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;

 private:
  unsigned saved_;
};

#define HIP_CONFORM_AVX2 gnu::target("avx2,f16c,fma,bmi,bmi2")
#define HIP_CONFORM_AVX512 \
  gnu::target("avx2,f16c,fma,bmi,bmi2,avx512f,avx512bw,avx512dq,avx512vl,avx512cd")

// Says that no round of the next loop depends on another.
#ifdef __clang__
#define HIP_CONFORM_INDEPENDENT
#else
#define HIP_CONFORM_INDEPENDENT _Pragma("GCC ivdep")
#endif

namespace detail {
template <class Work>
[[HIP_CONFORM_AVX512, gnu::flatten]] auto with_avx512(Work work) {
  return work();
}
template <class Work>
[[HIP_CONFORM_AVX2, gnu::flatten]] auto with_avx2(Work work) {
  return work();
}
}  // namespace detail

// Runs `work` as compiled for `level`. Its loops become vector code if it captures by value and
// has selects instead of branches.
template <class Work>
auto vectorised(SimdLevel level, Work work) {
  if (level == SimdLevel::avx512) return detail::with_avx512(work);
  if (level == SimdLevel::avx2) return detail::with_avx2(work);
  return work();
}

// The mask of an AVX-512 instruction that writes all its lanes.
inline constexpr std::uint16_t all_lanes = 0xffff;

// out[i] = value(i)
template <class T, class Value>
void generate(SimdLevel level, T* out, std::size_t count, Value value) {
  vectorised(level, [=] {
    HIP_CONFORM_INDEPENDENT
    for (std::size_t i = 0; i < count; ++i) out[i] = static_cast<T>(value(i));
  });
}

// out[i] = a[i] * b[i] + c[i], rounded to odd. The product must be exact in a float.
void multiply_add_to_odd(SimdLevel level, const float* a, const float* b, const float* c,
                         float* out, std::size_t count);

// The sum of values[i] * weights[i], modulo 2^64.
std::uint64_t weighted_sum(SimdLevel level, const std::uint32_t* values,
                           const std::uint32_t* weights, std::size_t count);

// What rounding to nearest lost from a + b.
template <class Real>
Real sum_error(Real a, Real b) {
  const Real rounded = a + b;
  const Real b_part = rounded - a;
  return (a - (rounded - b_part)) + (b - b_part);
}

// A value that was rounded to nearest and so lost `error`, rounded to odd instead. Rounding that
// again to a narrower format rounds only once.
template <class Real, class Error>
Real to_odd(Real nearest, Error error) {
  using Word = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;
  using ErrorWord = std::conditional_t<sizeof(Error) == 4, std::uint32_t, std::uint64_t>;
  const auto rounded = std::bit_cast<Word>(nearest);
  const auto error_sign =
      static_cast<Word>(std::bit_cast<ErrorWord>(error) >> (8 * sizeof(Error) - 1));
  const Word overshot = rounded >> (8 * sizeof(Word) - 1) ^ error_sign;
  // False for the NaN that an infinite value leaves.
  const bool inexact = __builtin_islessgreater(error, Error{0});
  return std::bit_cast<Real>(inexact ? (rounded - overshot) | 1 : rounded);
}

template <class Real>
Real sum_to_odd(Real a, Real b) {
  return to_odd(a + b, sum_error(a, b));
}

inline float to_odd_float(double value) {
  const auto nearest = static_cast<float>(value);
  return to_odd(nearest, value - nearest);
}

}  // namespace hipconform::numeric
