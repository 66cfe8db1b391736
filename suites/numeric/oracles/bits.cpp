#include <algorithm>
#include <bit>

#include "suites/numeric/oracles/integer_function.hpp"
#include "suites/numeric/oracles/integers.hpp"

namespace hipconform::oracle {
namespace {

using std::int32_t;
using std::uint32_t;
using std::uint64_t;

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
Word sum_of_bits(Word x) {
  return with_doubling_runs(x, [](Word sums, unsigned run) {
    return (sums & stripes<Word>(run)) + (sums >> run & stripes<Word>(run));
  });
}

template <Shift direction>
Oracle funnel_shift_in(ShiftCount count) {
  const uint32_t mask = count == ShiftCount::wrapped ? 31 : ~0U;
  return integer_function<uint32_t, uint32_t, uint32_t, uint32_t>(
      std::string(direction == Shift::left ? "funnel left" : "funnel right") +
          (count == ShiftCount::wrapped ? ", wrapped" : ", clamped"),
      [mask](uint32_t a, uint32_t b, uint32_t c) {
        const uint64_t both = uint64_t{b} << 32 | a;
        const uint64_t shift = std::min(c & mask, 32U);
        return direction == Shift::left ? both << shift >> 32 : both >> shift;
      });
}

}  // namespace

Oracle count_ones(const ValueType& integer) {
  return with_host_integer(integer, []<class Integer>(Integer) {
    using Word = UnsignedOf<Integer>;
    return integer_function<int32_t, Integer>(
        "count ones", [](Word a) { return std::popcount(a); },
        [](Word a) { return sum_of_bits(a); });
  });
}

Oracle leading_zeros(const ValueType& integer) {
  return with_host_integer(integer, []<class Integer>(Integer) {
    using Word = UnsignedOf<Integer>;
    return integer_function<int32_t, Integer>(
        "leading zeros", [](Word a) { return std::countl_zero(a); },
        [](Word a) {
          return sum_of_bits(
              ~with_doubling_runs(a, [](Word x, unsigned run) { return x | x >> run; }));
        });
  });
}

Oracle first_set_bit(const ValueType& integer) {
  return with_host_integer(integer, []<class Integer>(Integer) {
    using Word = UnsignedOf<Integer>;
    return integer_function<int32_t, Integer>(
        "first set bit", [](Word a) { return a == 0 ? 0 : std::countr_zero(a) + 1; },
        [](Word a) { return sum_of_bits(a == 0 ? 0 : a ^ (a - 1)); });
  });
}

Oracle reverse_bits(const ValueType& integer) {
  return with_host_integer(integer, []<class Integer>(Integer) {
    using Word = UnsignedOf<Integer>;
    return integer_function<Integer, Integer>(
        "reverse bits",
        [](Word a) {
          Word result = 0;
          for (unsigned bit = 0; bit < 8 * sizeof(Word); ++bit)
            result = result << 1 | (a >> bit & 1);
          return result;
        },
        [](Word a) {
          return with_doubling_runs(a, [](Word x, unsigned run) {
            return (x & stripes<Word>(run)) << run | (x >> run & stripes<Word>(run));
          });
        });
  });
}

Oracle permute_bytes() {
  return integer_function<uint32_t, uint32_t, uint32_t, uint32_t>(
      "permute bytes", [](uint32_t a, uint32_t b, uint32_t c) {
        const auto byte = [=](unsigned k) {
          const uint32_t selector = c >> 4 * k;
          return (((selector & 4) != 0 ? b : a) >> 8 * (selector & 3) & 0xff) << 8 * k;
        };
        return byte(0) | byte(1) | byte(2) | byte(3);
      });
}

Oracle funnel_shift(Shift direction, ShiftCount count) {
  return direction == Shift::left ? funnel_shift_in<Shift::left>(count)
                                  : funnel_shift_in<Shift::right>(count);
}

}  // namespace hipconform::oracle
