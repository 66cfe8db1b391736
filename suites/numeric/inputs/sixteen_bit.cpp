#include "suites/numeric/inputs/sixteen_bit.hpp"

#include <fmt/core.h>

#include <memory>

#include "suites/numeric/equivalence.hpp"
#include "suites/numeric/inputs/every_triple.hpp"
#include "suites/numeric/inputs/patterns.hpp"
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

// Values with these fractions and every exponent. Where a format has more exponents than half,
// quick depth keeps those near the ends of the range, near one, and near the square roots of the
// ends.
std::vector<Bits> with_fractions(FloatFormat f, Depth depth, const std::vector<Bits>& fractions) {
  std::vector<Bits> values = every_exponent(f, fractions);
  if (depth != Depth::quick || f.bias <= numeric::binary16.bias) return values;
  std::erase_if(values, [f](Bits value) {
    const int exponent = static_cast<int>((value & ~f.sign()) >> f.fraction_bits) - f.bias;
    const int size = std::abs(exponent);
    const int precision = static_cast<int>(f.fraction_bits) + 1;
    const bool near_one = -precision - 1 <= exponent && exponent <= 2;
    return !near_one && std::abs(size - (f.bias + 1) / 2) > 2 && size < f.bias - 3;
  });
  return values;
}

// Sums and products of these give ties, carries and cancellations at every exponent.
std::vector<Bits> landmarks(FloatFormat f, Depth depth) {
  const Bits top = f.smallest_normal() >> 1;
  return with_fractions(f, depth,
                        {0, 1, 2, 3, top / 2, third(f), top - 1, top, top + 1, two_thirds(f),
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
  return {{cross(in_operand(0, landmarks(f, depth)), in_operand(1, landmarks(f, depth))),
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
  const std::vector<Bits> marks = landmarks(f, Depth::exhaustive);
  std::vector<Operands> rows(count);
  for (std::size_t i = 0; i < count; ++i) {
    for (const std::size_t k : {(swept + 1) % 3, (swept + 2) % 3}) {
      rows[i].at(k) = i % 2 == 0 ? marks[random() % marks.size()] : random() & lane_mask;
    }
  }
  return cross(std::move(rows), in_operand(swept, counting(value_count)));
}

Domain triples_at(FloatFormat f, Depth depth, std::uint64_t seed) {
  if (depth == Depth::full) return {{every_triple_of(f)}, true};
  Random random(seed);
  const Bits one = f.one();
  const Bits minus = f.sign();
  const Bits fraction = low_bits(f.fraction_bits);
  // 1.5 times an odd significand is a tie, which the smallest addend must break.
  const auto factors =
      combine(in_operand(0, with_fractions(f, depth, {0, f.smallest_normal() >> 1})),
              in_operand(1, {0, 1, one, one + 1, minus | (one + 3), f.power_of_two(-4) - 1,
                             f.power_of_two(7) + 1, f.largest(), minus, fraction, f.infinity(),
                             minus | f.infinity(), f.nan(), f.infinity() + 1}));
  const auto addends = with_fractions(f, depth, {0, 1, fraction});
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

// The pairs of significands whose product is a tie, or lies just beside a power of two. The first
// kind needs an addend that breaks the tie, and the second one whose last place is twice the
// product.
std::vector<Operands> factors_for_ties(FloatFormat f) {
  const Bits count = f.smallest_normal();
  std::vector<Operands> factors;
  for (Bits a = count; a < 2 * count; ++a) {
    for (Bits b = a; b < 2 * count; ++b) {
      const Bits product = a * b;
      const Bits power = 2 * count * count;
      const bool near_power = std::max(product, power) - std::min(product, power) <= count / 8;
      const Operands pair{f.one() | (a - count), f.one() | (b - count)};
      if (near_power || multiply(f, pair[0], pair[1]).trait == numeric::Trait::tie)
        factors.push_back(pair);
    }
  }
  return factors;
}

// Products of every size and either sign, with addends of every exponent.
Grid tie_triples(FloatFormat f, Depth depth, Random& random) {
  const std::vector<Operands> factors = factors_for_ties(f);
  std::vector<Operands> rows = factors;
  const std::size_t count = depth == Depth::quick ? 2 * factors.size() : 16384;
  while (rows.size() < count) {
    Operands row = factors[rows.size() % factors.size()];
    for (const std::size_t k : {0, 1}) {
      const Bits exponent = f.power_of_two(between(-f.bias / 2 - 4, f.bias / 2, random));
      row.at(k) ^= f.one() ^ exponent ^ (random() & f.sign());
    }
    rows.push_back(row);
  }
  const Bits fraction = low_bits(f.fraction_bits);
  return cross(std::move(rows),
               in_operand(2, depth == Depth::quick ? with_fractions(f, depth, {0, 1, fraction})
                                                   : counting(value_count)));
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

InputSet triples_with_ties_of(const ValueType& real) {
  return {"triples and ties of " + key_of(real),
          [f = real.float_format()](Depth depth, std::uint64_t seed) {
            Domain domain = triples_at(f, depth, seed);
            Random random(~seed);
            if (!domain.whole) domain.grids.push_back(tie_triples(f, depth, random));
            return domain;
          }};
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
