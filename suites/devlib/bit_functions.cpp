#include <algorithm>
#include <bit>

#include "suites/devlib/inputs.hpp"
#include "suites/devlib/table.hpp"
#include "suites/rounding/inputs.hpp"

namespace hipconform::devlib {
namespace {

using std::int32_t;
using std::int64_t;
using std::uint32_t;
using std::uint64_t;

const Rule ones{"the number of bits that are set", "HIP"};
const Rule leading{"the number of zero bits above the highest that is set", "HIP"};
const Rule first{"the place of the lowest bit that is set, counted from 1; 0 if there is none",
                 "HIP"};
const Rule reversed{"the bits in reverse order", "HIP"};
const Rule permuted{
    "byte k of the result is the byte of b:a that the low three bits of c's nibble k name", "CUDA"};
const Rule funnelled{
    "the upper half of b:a shifted left, or the lower half of it shifted right, by c & 31, or by "
    "min(c, 32) for a name that ends in c",
    "HIP"};

// Alternate runs of `run` bits, with ones at the bottom: 0x55.., 0x33.., 0x0f.., ...
template <class Word>
constexpr Word stripes(unsigned run) {
  return ~Word{0} / ((Word{1} << run) + 1);
}

// Applies `step` with runs of 1, 2, 4, ... bits. Written out, so that a loop around it vectorises.
template <class Word, class Step>
Word with_doubling_runs(Word x, Step step) {
  x = step(step(step(step(step(x, 1), 2), 4), 8), 16);
  if constexpr (sizeof(Word) == 8) return step(x, 32);
  return x;
}

template <class Word>
Word count_ones(Word x) {
  return with_doubling_runs(x, [](Word sums, unsigned run) {
    return (sums & stripes<Word>(run)) + (sums >> run & stripes<Word>(run));
  });
}

template <class Word>
ValueRule population() {
  return integer_rule<int32_t, Word>(
      "count ones", [](Word a) { return std::popcount(a); }, [](Word a) { return count_ones(a); });
}

template <class Integer, class Word = UnsignedOf<Integer>>
ValueRule leading_zeros() {
  return integer_rule<int32_t, Integer>(
      "leading zeros", [](Word a) { return std::countl_zero(a); },
      [](Word a) {
        return count_ones(
            ~with_doubling_runs(a, [](Word x, unsigned run) { return x | x >> run; }));
      });
}

template <class Integer, class Word = UnsignedOf<Integer>>
ValueRule first_set() {
  return integer_rule<int32_t, Integer>(
      "first set bit", [](Word a) { return a == 0 ? 0 : std::countr_zero(a) + 1; },
      [](Word a) { return count_ones(a == 0 ? 0 : a ^ (a - 1)); });
}

template <class Word>
ValueRule reversal() {
  return integer_rule<Word, Word>(
      "reverse bits",
      [](Word a) {
        Word result = 0;
        for (unsigned bit = 0; bit < 8 * sizeof(Word); ++bit) result = result << 1 | (a >> bit & 1);
        return result;
      },
      [](Word a) {
        return with_doubling_runs(a, [](Word x, unsigned run) {
          return (x & stripes<Word>(run)) << run | (x >> run & stripes<Word>(run));
        });
      });
}

ValueRule byte_permutation() {
  return integer_rule<uint32_t, uint32_t, uint32_t, uint32_t>(
      "permute bytes", [](uint32_t a, uint32_t b, uint32_t c) {
        const auto byte = [=](unsigned k) {
          const uint32_t selector = c >> 4 * k;
          return (((selector & 4) != 0 ? b : a) >> 8 * (selector & 3) & 0xff) << 8 * k;
        };
        return byte(0) | byte(1) | byte(2) | byte(3);
      });
}

enum class Direction { left, right };
enum class Count { wrapped, clamped };

template <Direction direction>
ValueRule funnel_shift(Count count) {
  const uint32_t mask = count == Count::wrapped ? 31 : ~0U;
  return integer_rule<uint32_t, uint32_t, uint32_t, uint32_t>(
      std::string(direction == Direction::left ? "funnel left" : "funnel right") +
          (count == Count::wrapped ? ", wrapped" : ", clamped"),
      [mask](uint32_t a, uint32_t b, uint32_t c) {
        const uint64_t both = uint64_t{b} << 32 | a;
        const uint64_t shift = std::min(c & mask, 32U);
        return direction == Direction::left ? both << shift >> 32 : both >> shift;
      });
}

}  // namespace

void add_bit_functions(Table& table) {
  const InputSet words = rounding::values_of(type::u32);
  const InputSet long_words = rounding::values_of(type::u64);
  table.function("__popc", ones, population<uint32_t>(), words);
  table.function("__popcll", ones, population<uint64_t>(), long_words);
  table.function("__clz", leading, leading_zeros<int32_t>(), words);
  table.function("__clzll", leading, leading_zeros<int64_t>(), long_words);
  table.function("__ffs", first, first_set<int32_t>(), words, "__ffs((unsigned int) a)");
  table.function("__ffsll", first, first_set<int64_t>(), long_words,
                 "__ffsll((unsigned long long) a)");
  table.function("__brev", reversed, reversal<uint32_t>(), words);
  table.function("__brevll", reversed, reversal<uint64_t>(), long_words);
  table.function("__byte_perm", permuted, byte_permutation(), words_and_field(16));

  using enum Direction;
  const InputSet counts = words_and_field(7);
  table.function("__funnelshift_l", funnelled, funnel_shift<left>(Count::wrapped), counts);
  table.function("__funnelshift_lc", funnelled, funnel_shift<left>(Count::clamped), counts);
  table.function("__funnelshift_r", funnelled, funnel_shift<right>(Count::wrapped), counts);
  table.function("__funnelshift_rc", funnelled, funnel_shift<right>(Count::clamped), counts);
}

}  // namespace hipconform::devlib
