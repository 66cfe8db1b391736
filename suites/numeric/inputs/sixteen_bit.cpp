#include "suites/numeric/inputs/sixteen_bit.hpp"

#include <fmt/core.h>

#include <memory>

#include "suites/numeric/equivalence.hpp"
#include "suites/numeric/inputs/special_values.hpp"

namespace hipconform::inputs {
namespace {

using numeric::FloatFormat;
using numeric::low_bits;

constexpr std::uint64_t value_count = 65536;
constexpr Bits lane_mask = value_count - 1;

// The fractions nearest to one third and two thirds, whose bits alternate.
Bits third(FloatFormat f) { return low_bits(f.fraction_bits) / 3; }
Bits two_thirds(FloatFormat f) { return 2 * third(f) + 1; }

// Sums and products of these give ties, carries and cancellations at every exponent.
std::vector<Bits> landmarks(FloatFormat f) {
  const Bits top = f.smallest_normal() >> 1;
  return every_exponent(f, {0, 1, 2, 3, top / 2, third(f), top - 1, top, top + 1, two_thirds(f),
                            2 * top - 2, 2 * top - 1});
}

// Every value in operand `index`, with each of `others`.
Grid every_value_with(std::size_t index, const std::vector<Operands>& others) {
  return cross(combine(others, in_operand(index, counting(256, 8))),
               in_operand(index, counting(256)));
}

// Every value with itself, its negation, and neighbours of both: where order and cancellation turn.
Grid near_diagonal(FloatFormat f) {
  std::vector<Operands> high_bytes;
  std::vector<Operands> low_bytes;
  for (const Bits byte : counting(256)) {
    high_bytes.push_back({byte << 8, byte << 8});
    low_bytes.push_back({byte, byte});
  }
  return cross(combine(in_operand(1, {0, 1, f.sign(), f.sign() | 1}), high_bytes), low_bytes);
}

Domain pairs_at(FloatFormat f, Depth depth, std::uint64_t seed) {
  if (depth != Depth::quick) {
    Domain whole{.whole = true};
    whole.grids.push_back({.rows = value_count,
                           .row = [](std::uint64_t a) { return Operands{a}; },
                           .columns = in_operand(1, counting(value_count))});
    return whole;
  }
  Random random(seed);
  const std::vector<Bits> partners{random() & lane_mask, random() & lane_mask, f.one(),
                                   f.sign() | 1};
  return {{cross(in_operand(0, landmarks(f)), in_operand(1, landmarks(f))),
           every_value_with(0, in_operand(1, partners)),
           every_value_with(1, in_operand(0, partners)), near_diagonal(f),
           random_grid({type::u16, type::u16}, 512, 512, random)}};
}

// Addends at and around the negated product, where only a fused operation keeps the low bits.
Grid cancelling_triples(FloatFormat f, Random& random) {
  std::vector<Operands> rows(4096);
  for (Operands& row : rows) {
    row = {random() & lane_mask, random() & lane_mask};
    row[2] = multiply(f, row[0], row[1]).bits ^ f.sign();
  }
  return cross(std::move(rows), in_operand(2, counting(32)));
}

// Every value in operand `swept`, with `count` pairs in the other two: half landmarks, half random.
Grid swept_triples(FloatFormat f, std::size_t swept, std::size_t count, Random& random) {
  const std::vector<Bits> marks = landmarks(f);
  std::vector<Operands> rows(count);
  for (std::size_t i = 0; i < count; ++i) {
    for (const std::size_t k : {(swept + 1) % 3, (swept + 2) % 3}) {
      rows[i].at(k) = i % 2 == 0 ? marks[random() % marks.size()] : random() & lane_mask;
    }
  }
  return cross(std::move(rows), in_operand(swept, counting(value_count)));
}

// Gives two rows the same key if and only if their products are equal, or are both NaN. A product
// is exact in a double, and the key is that double's sign, its significant fraction bits, and as
// many low bits of its exponent as fit: at least ten. Each factor is scaled by 2^-256, which keeps
// those ten bits clear of the patterns of zero and infinity.
auto product_key(FloatFormat f) {
  auto scaled = std::make_shared<std::vector<double>>();
  for (const Bits value : counting(value_count)) scaled->push_back(to_double(f, value) * 0x1p-256);
  return [scaled, unused = numeric::binary64.fraction_bits -
                           (2 * f.fraction_bits + 1)](const Operands& row) {
    constexpr EquivalenceClass nans = any_nan_of(numeric::binary64);
    const Bits product = nans.canonical(std::bit_cast<Bits>((*scaled)[row[0]] * (*scaled)[row[1]]));
    return static_cast<std::uint32_t>((product >> unused & 0x7fffffff) | (product >> 63) << 31);
  };
}

// A row's golden values depend on its product alone, and far fewer products than rows exist: about
// 4.6e7 for half.
Grid every_triple(FloatFormat f) {
  const unsigned low = f.fraction_bits;
  const unsigned high = f.width() - low;
  // Neighbouring rows have one pair of fractions under every sign and exponent. New products then
  // turn up evenly, and the host computes them while the device works.
  const auto row = [low, high](std::uint64_t i) {
    const Bits fractions = (i >> 2 * high) * 0x9e377 & low_bits(2 * low);
    return Operands{(i >> high & low_bits(high)) << low | fractions >> low,
                    (i & low_bits(high)) << low | (fractions & low_bits(low))};
  };
  return {.rows = value_count * value_count,
          .row = row,
          .columns = in_operand(2, counting(value_count)),
          .row_key = product_key(f)};
}

Domain triples_at(FloatFormat f, Depth depth, std::uint64_t seed) {
  if (depth == Depth::full) return {{every_triple(f)}, true};
  Random random(seed);
  const Bits one = f.one();
  const Bits minus = f.sign();
  const Bits fraction = low_bits(f.fraction_bits);
  // 1.5 times an odd significand is a tie, which the smallest addend must break.
  const auto factors =
      combine(in_operand(0, every_exponent(f, {0, f.smallest_normal() >> 1})),
              in_operand(1, {0, 1, one, one + 1, minus | (one + 3), f.power_of_two(-4) - 1,
                             f.power_of_two(7) + 1, f.largest(), minus, fraction, f.infinity(),
                             minus | f.infinity(), f.nan(), f.infinity() + 1}));
  const auto addends = every_exponent(f, {0, 1, fraction});
  std::vector<Operands> swapped = factors;
  for (Operands& row : swapped) std::swap(row[0], row[1]);
  Domain domain{{cross(factors, in_operand(2, addends)), cross(swapped, in_operand(2, addends)),
                 cancelling_triples(f, random),
                 random_grid({type::u16, type::u16, type::u16}, 1024, 512, random)}};
  if (depth == Depth::quick) {
    for (const std::size_t k : {0, 1, 2}) {
      std::vector<Operands> others{{one, one, one},
                                   {minus | f.power_of_two(-2) | third(f),
                                    f.power_of_two(-1) | two_thirds(f), f.power_of_two(-4) + 1}};
      for (Operands& other : others) other.at(k) = 0;
      domain.grids.push_back(every_value_with(k, others));
    }
    return domain;
  }
  domain.grids.push_back(swept_triples(f, 2, 32768, random));
  domain.grids.push_back(swept_triples(f, 0, 16384, random));
  domain.grids.push_back(swept_triples(f, 1, 16384, random));
  return domain;
}

// Special values in all four lanes of two operands, and a random sample.
std::vector<Grid> free_lanes(const ValueType& pair, Random& random) {
  const std::vector<Bits> specials = special_values(pair.float_format(), SpecialSet::compact);
  std::vector<Bits> packed;
  for (const Bits low : specials) {
    for (const Bits high : specials) packed.push_back(low | high << 16);
  }
  return {cross(in_operand(0, packed), in_operand(1, packed)),
          random_grid({pair, pair}, 256, 256, random)};
}

// Moves a grid of pairs into `lane`, and fills the other lane of each row from `companions`.
Grid in_lane(Grid grid, unsigned lane, std::vector<Operands> companions) {
  const unsigned shift = 16 * lane;
  Grid moved{.rows = grid.rows, .columns = std::move(grid.columns)};
  for (Operands& column : moved.columns) column = {column[0] << shift, column[1] << shift};
  moved.row = [row = grid.row, shift, companions = std::move(companions)](std::uint64_t index) {
    const Operands own = row(index);
    const Operands& other = companions[index % companions.size()];
    return Operands{own[0] << shift | other[0] << (16 - shift),
                    own[1] << shift | other[1] << (16 - shift)};
  };
  return moved;
}

std::vector<Operands> pairs_for_which(numeric::Relation relation, FloatFormat f, Random& random) {
  constexpr std::size_t count = 251;  // A prime, so that no pattern of rows keeps one companion.
  std::vector<Operands> pairs;
  while (pairs.size() < count) {
    const Bits a = random() & lane_mask;
    const Bits b = random() % 4 == 0 ? a : random() & lane_mask;
    // A NaN stays out, so that a wrong NaN rule shows in the lane under test and nowhere else.
    if (holds(relation, f, a, b) && !f.is_nan(a) && !f.is_nan(b)) pairs.push_back({a, b});
  }
  return pairs;
}

// The high lane is a permutation of the low one that leaves no value in place.
std::vector<Bits> every_value_in_both_lanes() {
  std::vector<Bits> values = counting(value_count);
  for (Bits& value : values) value |= ((value * 0x9e35 + 0x7c01) & lane_mask) << 16;
  return values;
}

}  // namespace

InputSet pairs_of(const ValueType& real) {
  return {"pairs of " + key_of(real), std::bind_front(pairs_at, real.float_format())};
}

InputSet triples_of(const ValueType& real) {
  return {"triples of " + key_of(real), std::bind_front(triples_at, real.float_format())};
}

InputSet packed_values_of(const ValueType& pair) {
  return {"values of " + key_of(pair), [pair](Depth depth, std::uint64_t seed) -> Domain {
            if (depth != Depth::quick) return {{every_value(32)}, true};
            const FloatFormat f = pair.float_format();
            Random random(seed);
            return {{cross(in_operand(0, every_value_in_both_lanes()),
                           in_operand(0, {0, f.sign(), f.infinity() << 16, lane_mask << 16})),
                     random_grid({pair}, 256, 256, random)}};
          }};
}

InputSet packed_pairs_of(const ValueType& pair) {
  return {"pairs of " + key_of(pair), [pair](Depth depth, std::uint64_t seed) {
            Random random(seed);
            Domain domain{free_lanes(pair, random)};
            const std::vector<Bits> all = every_value_in_both_lanes();
            if (depth != Depth::quick) {
              domain.grids.push_back(cross(in_operand(0, all), in_operand(1, all)));
              return domain;
            }
            const FloatFormat f = pair.float_format();
            const std::vector<Bits> few{f.one() << 16 | f.sign() | (f.nan() + 1),
                                        (f.sign() | 1) << 16 | f.largest()};
            domain.grids.push_back(cross(in_operand(0, all), in_operand(1, few)));
            domain.grids.push_back(cross(in_operand(1, all), in_operand(0, few)));
            return domain;
          }};
}

InputSet sampled_packed_pairs_of(const ValueType& pair) {
  return {"sampled pairs of " + key_of(pair), [pair](Depth, std::uint64_t seed) {
            Random random(seed);
            return Domain{free_lanes(pair, random)};
          }};
}

InputSet unmasked_lane(const ValueType& pair, unsigned lane, numeric::Relation relation) {
  return {fmt::format("lane {} of {}, unmasked for {}", lane, key_of(pair), name_of(relation)),
          [=, f = pair.float_format()](Depth depth, std::uint64_t seed) {
            Random random(seed + lane);
            Domain domain{pairs_at(f, depth, seed).grids};
            for (Grid& grid : domain.grids) {
              grid = in_lane(std::move(grid), lane, pairs_for_which(relation, f, random));
            }
            return domain;
          }};
}

}  // namespace hipconform::inputs
