#pragma once

#include <bit>
#include <cstring>
#include <limits>
#include <type_traits>
#include <utility>

#include "suites/numeric/golden_function.hpp"

// Makes GoldenFunction::fast from a function on the host's own types.
namespace hipconform {

// The host's arithmetic rounds in `mode`, and keeps subnormals, while this lives.
class RoundingScope {
 public:
  explicit RoundingScope(numeric::Rounding mode);
  ~RoundingScope();
  RoundingScope(const RoundingScope&) = delete;
  RoundingScope& operator=(const RoundingScope&) = delete;

 private:
  numeric::DefaultFloatMode outside_;
  bool directed_;
};

template <class T>
using UnsignedOf = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;

// The bits of a result, with any NaN made canonical.
template <class T>
UnsignedOf<T> canonical_bits(T value) {
  if constexpr (std::is_floating_point_v<T>) {
    // With EquivalenceClass::canonical() here, GCC 12 does a division or a root twice.
    constexpr auto nan = static_cast<UnsignedOf<T>>(
        any_nan_of(sizeof(T) == 4 ? numeric::binary32 : numeric::binary64).representative);
    value = __builtin_isnan(value) ? std::bit_cast<T>(nan) : value;
  }
  return std::bit_cast<UnsignedOf<T>>(value);
}

// Calls `use` with a value of the host's type for `integer`, which has 32 or 64 bits.
template <class Use>
auto with_host_integer(const ValueType& integer, Use use) {
  if (integer.integer_format().is_signed) {
    return integer.bits() == 32 ? use(std::int32_t{}) : use(std::int64_t{});
  }
  return integer.bits() == 32 ? use(std::uint32_t{}) : use(std::uint64_t{});
}

namespace detail {

template <class T>
T operand_at(const Cases& cases, unsigned word, std::size_t i) {
  UnsignedOf<T> bits = cases.word(word, i);
  if constexpr (sizeof(T) == 8) bits |= std::uint64_t{cases.word(word + 1, i)} << 32;
  return std::bit_cast<T>(bits);
}

// The index of each operand's first word.
template <class... Operand>
constexpr auto first_words() {
  unsigned next = 0;
  return std::array{std::exchange(next, next + static_cast<unsigned>(sizeof(Operand) / 4))...};
}

template <class Result, class... Operand, class Function, std::size_t... K>
void apply(const Cases& cases, Function function, ResultWords& out, std::index_sequence<K...>) {
  static constexpr auto words = first_words<Operand...>();
  std::uint32_t* low = out[0].data();
  std::uint32_t* high = out[1].data();
  numeric::vectorised(cases.level, [=] {
    HIP_CONFORM_INDEPENDENT
    for (std::size_t i = 0; i < cases.count; ++i) {
      const std::uint64_t bits =
          canonical_bits(static_cast<Result>(function(operand_at<Operand>(cases, words[K], i)...)));
      low[i] = static_cast<std::uint32_t>(bits);
      if (sizeof(Result) == 8) high[i] = static_cast<std::uint32_t>(bits >> 32);
    }
  });
}

// The same word of cases i and i + 1.
inline std::uint64_t two_words(const Cases& cases, unsigned word, std::size_t i) {
  std::uint64_t both = 0;
  std::memcpy(&both, cases.columns[word] + i, sizeof both);
  return both ^ cases.row[word] * std::uint64_t{0x100000001};
}

// As apply(), where every type has 64 bits. Taken two cases at a time, words are joined and split
// by shifts, which cost far less than the shuffles that widening them takes.
template <class Result, class... Operand, class Function, std::size_t... K>
void apply_wide(const Cases& cases, Function function, ResultWords& out,
                std::index_sequence<K...>) {
  std::uint32_t* low = out[0].data();
  std::uint32_t* high = out[1].data();
  numeric::vectorised(cases.level, [=] {
    constexpr std::uint64_t lower = 0xffffffff;
    const auto on_bits = [&](auto... bits) {
      return canonical_bits(static_cast<Result>(function(std::bit_cast<Operand>(bits)...)));
    };
    HIP_CONFORM_INDEPENDENT
    for (std::size_t i = 0; i < cases.count; i += 2) {
      const std::uint64_t even =
          on_bits((two_words(cases, 2 * K, i) & lower) | two_words(cases, 2 * K + 1, i) << 32 ...);
      const std::uint64_t odd =
          on_bits(two_words(cases, 2 * K, i) >> 32 | (two_words(cases, 2 * K + 1, i) & ~lower)...);
      const std::uint64_t lows = (even & lower) | odd << 32;
      const std::uint64_t highs = even >> 32 | (odd & ~lower);
      std::memcpy(low + i, &lows, sizeof lows);
      std::memcpy(high + i, &highs, sizeof highs);
    }
  });
}

}  // namespace detail

// Each type has 32 or 64 bits. A floating-point result is taken to have Equivalence::any_nan.
template <class Result, class... Operand, class Function>
FastPath fast_path(Function function, numeric::Rounding mode = numeric::Rounding::nearest_even) {
  return [function, mode](const Cases& cases, ResultWords& out) {
    const RoundingScope scope(mode);
    constexpr std::index_sequence_for<Operand...> indices;
    if constexpr (((sizeof(Result) == 8) && ... && (sizeof(Operand) == 8))) {
      detail::apply_wide<Result, Operand...>(cases, function, out, indices);
    } else {
      detail::apply<Result, Operand...>(cases, function, out, indices);
    }
  };
}

}  // namespace hipconform
