#include <memory>

#include "suites/fp16/inputs.hpp"
#include "suites/golden/operations.hpp"

namespace hipconform::fp16 {
namespace {

using golden::binary16;

constexpr std::uint64_t half_count = 65536;

// Sums and products of these give ties, carries and cancellations at every exponent.
std::vector<Bits> landmarks() {
  return every_exponent(binary16,
                        {0, 1, 2, 3, 0x100, 0x155, 0x1ff, 0x200, 0x201, 0x2ab, 0x3fe, 0x3ff});
}

std::vector<Bits> random_halves(std::size_t count, Random& random) {
  std::vector<Bits> values(count);
  for (Bits& value : values) value = random() & 0xffff;
  return values;
}

// Every half in operand `index`, with each of `others`.
Grid every_half_with(std::size_t index, const std::vector<Operands>& others) {
  return cross(combine(others, in_operand(index, counting(256, 8))),
               in_operand(index, counting(256)));
}

// Every half with itself, its negation, and neighbours of both: where order and cancellation turn.
Grid near_diagonal() {
  std::vector<Operands> high_bytes;
  std::vector<Operands> low_bytes;
  for (const Bits byte : counting(256)) {
    high_bytes.push_back({byte << 8, byte << 8});
    low_bytes.push_back({byte, byte});
  }
  return cross(combine(in_operand(1, {0, 1, 0x8000, 0x8001}), high_bytes), low_bytes);
}

Domain pairs_at(Depth depth, std::uint64_t seed) {
  if (depth != Depth::quick) {
    Domain whole{.whole = true};
    whole.grids.push_back({.rows = half_count,
                           .row = [](std::uint64_t a) { return Operands{a}; },
                           .columns = in_operand(1, counting(half_count))});
    return whole;
  }
  Random random(seed);
  std::vector<Bits> partners = random_halves(2, random);
  partners.insert(partners.end(), {0x3c00, 0x8001});
  return {{cross(in_operand(0, landmarks()), in_operand(1, landmarks())),
           every_half_with(0, in_operand(1, partners)), every_half_with(1, in_operand(0, partners)),
           near_diagonal(), random_grid({type::f16, type::f16}, 512, 512, random)}};
}

// Addends at and around the negated product, where only a fused operation keeps the low bits.
Grid cancelling_triples(Random& random) {
  std::vector<Operands> rows(4096);
  for (Operands& row : rows) {
    row = {random() & 0xffff, random() & 0xffff};
    row[2] = golden::multiply(binary16, row[0], row[1]).bits ^ binary16.sign();
  }
  return cross(std::move(rows), in_operand(2, counting(32)));
}

// Every half in operand `swept`, with `count` pairs in the other two: half landmarks, half random.
Grid swept_triples(std::size_t swept, std::size_t count, Random& random) {
  const std::vector<Bits> marks = landmarks();
  std::vector<Operands> rows(count);
  for (std::size_t i = 0; i < count; ++i) {
    for (const std::size_t k : {(swept + 1) % 3, (swept + 2) % 3}) {
      rows[i].at(k) = i % 2 == 0 ? marks[random() % marks.size()] : random() & 0xffff;
    }
  }
  return cross(std::move(rows), in_operand(swept, counting(half_count)));
}

// A row's golden values depend on its product alone, and the 2^32 rows have about 4.6e7 products.
Grid every_triple() {
  auto values = std::make_shared<std::vector<float>>();
  for (const Bits half : counting(half_count)) {
    values->push_back(static_cast<float>(golden::to_double(binary16, half)));
  }
  return {.rows = half_count * half_count,
          // A run of 4,096 rows has one pair of fractions under every sign and exponent. New
          // products then turn up evenly, and the host computes them while the device works.
          .row =
              [](std::uint64_t i) {
                const Bits fractions = (i >> 12) * 0x9e377 & 0xfffff;
                return Operands{(i >> 6 & 63) << 10 | fractions >> 10,
                                (i & 63) << 10 | (fractions & 1023)};
              },
          .columns = in_operand(2, counting(half_count)),
          // The product of two halves is exact, and never subnormal, in a float.
          .row_key =
              [values](const Operands& row) {
                const auto key =
                    std::bit_cast<std::uint32_t>((*values)[row[0]] * (*values)[row[1]]);
                return static_cast<std::uint32_t>(
                    golden::binary32.is_nan(key) ? golden::binary32.nan() : key);
              }};
}

Domain triples_at(Depth depth, std::uint64_t seed) {
  if (depth == Depth::full) return {{every_triple()}, true};
  Random random(seed);
  // 1.5 times an odd significand is a tie, which the smallest addend must break.
  const auto factors = combine(in_operand(0, every_exponent(binary16, {0, 0x200})),
                               in_operand(1, {0, 1, 0x3c00, 0x3c01, 0xbc03, 0x2bff, 0x5801, 0x7bff,
                                              0x8000, 0x03ff, 0x7c00, 0xfc00, 0x7e00, 0x7c01}));
  const auto addends = every_exponent(binary16, {0, 1, 0x3ff});
  std::vector<Operands> swapped = factors;
  for (Operands& row : swapped) std::swap(row[0], row[1]);
  Domain domain{{cross(factors, in_operand(2, addends)), cross(swapped, in_operand(2, addends)),
                 cancelling_triples(random),
                 random_grid({type::f16, type::f16, type::f16}, 1024, 512, random)}};
  if (depth == Depth::quick) {
    for (const std::size_t k : {0, 1, 2}) {
      std::vector<Operands> others{{0x3c00, 0x3c00, 0x3c00}, {0xb555, 0x3aab, 0x2c01}};
      for (Operands& other : others) other.at(k) = 0;
      domain.grids.push_back(every_half_with(k, others));
    }
    return domain;
  }
  domain.grids.push_back(swept_triples(2, 32768, random));
  domain.grids.push_back(swept_triples(0, 16384, random));
  domain.grids.push_back(swept_triples(1, 16384, random));
  return domain;
}

// Special values in all four lanes of two operands, and a random sample.
std::vector<Grid> free_lanes(Random& random) {
  std::vector<Bits> packed;
  for (const Bits low : special_halves()) {
    for (const Bits high : special_halves()) packed.push_back(low | high << 16);
  }
  return {cross(in_operand(0, packed), in_operand(1, packed)),
          random_grid({type::f16x2, type::f16x2}, 256, 256, random)};
}

// Moves a grid of half pairs into `lane`, and fills the other lane of each row from `companions`.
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

std::vector<Operands> pairs_for_which(const std::function<bool(Bits, Bits)>& holds,
                                      Random& random) {
  constexpr std::size_t count = 251;  // A prime, so that no pattern of rows keeps one companion.
  std::vector<Operands> pairs;
  while (pairs.size() < count) {
    const Bits a = random() & 0xffff;
    const Bits b = random() % 4 == 0 ? a : random() & 0xffff;
    // A NaN stays out, so that a wrong NaN rule shows in the lane under test and nowhere else.
    if (holds(a, b) && !binary16.is_nan(a) && !binary16.is_nan(b)) pairs.push_back({a, b});
  }
  return pairs;
}

// A permutation of the halves that leaves none in place.
Bits scrambled(Bits half) { return (half * 0x9e35 + 0x7c01) & 0xffff; }

std::vector<Bits> every_half_in_both_lanes() {
  std::vector<Bits> values = counting(half_count);
  for (Bits& value : values) value |= scrambled(value) << 16;
  return values;
}

}  // namespace

std::vector<Bits> special_halves() {
  return {0,      0x8000, 1,      0x8001, 0x03ff, 0x0400, 0x3c00, 0xbc00,
          0x3c01, 0x7bff, 0xfbff, 0x7c00, 0xfc00, 0x7c01, 0x7e00, 0xffff};
}

InputSet halves() { return integers(16); }

InputSet half_pairs() { return {"half pairs", pairs_at}; }

InputSet half_triples() { return {"half triples", triples_at}; }

InputSet packed_halves() {
  return {"half2", [](Depth depth, std::uint64_t seed) -> Domain {
            if (depth != Depth::quick) return {{every_value(32)}, true};
            Random random(seed);
            return {{cross(in_operand(0, every_half_in_both_lanes()),
                           in_operand(0, {0, 0x8000, 0x7c000000, 0xffff0000})),
                     random_grid({type::f16x2}, 256, 256, random)}};
          }};
}

InputSet packed_half_pairs() {
  return {"half2 pairs", [](Depth depth, std::uint64_t seed) {
            Random random(seed);
            Domain domain{free_lanes(random)};
            const std::vector<Bits> all = every_half_in_both_lanes();
            if (depth != Depth::quick) {
              domain.grids.push_back(cross(in_operand(0, all), in_operand(1, all)));
              return domain;
            }
            const std::vector<Bits> few{0x3c00fe01, 0x80017bff};
            domain.grids.push_back(cross(in_operand(0, all), in_operand(1, few)));
            domain.grids.push_back(cross(in_operand(1, all), in_operand(0, few)));
            return domain;
          }};
}

InputSet free_lane_pairs() {
  return {"half2 pairs, sampled", [](Depth, std::uint64_t seed) {
            Random random(seed);
            return Domain{free_lanes(random)};
          }};
}

InputSet unmasked_lane(unsigned lane, const std::string& name,
                       std::function<bool(Bits, Bits)> holds) {
  return {"lane " + std::to_string(lane) + " unmasked for " + name,
          [lane, holds = std::move(holds)](Depth depth, std::uint64_t seed) {
            Random random(seed + lane);
            Domain domain{pairs_at(depth, seed).grids};
            for (Grid& grid : domain.grids) {
              grid = in_lane(std::move(grid), lane, pairs_for_which(holds, random));
            }
            return domain;
          }};
}

}  // namespace hipconform::fp16
