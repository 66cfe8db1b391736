#include "suites/numeric/oracles/mixed_dot.hpp"
#include "suites/fp16/fp16.hpp"
#include "suites/numeric/inputs/special_values.hpp"

namespace hipconform::fp16 {
namespace {

// No document bounds the error. Hardware aligns the three terms to the largest and truncates each,
// which with the last rounding stays below this; half-precision steps or a wrong lane do not.
constexpr double bound_ulps = 8;

const Rule rule{
    "a.x * b.x + a.y * b.y + c, within 8 float ULPs of the largest term; no document says whether "
    "subnormals are flushed, or whether `saturate` clamps to [0, 1], so either is accepted",
    "HIP"};

const std::vector operands{type::f16x2, type::f16x2, type::f32, type::boolean};

// Addends within 2^-31 to 2^32, where they meet the products.
Grid comparable_terms(std::size_t side, Random& random) {
  const Grid sample = random_grid(operands, side, side, random);
  std::vector<Operands> rows(side);
  std::vector<Operands> columns = sample.columns;
  for (std::size_t i = 0; i < side; ++i) {
    rows[i] = sample.row(i);
    rows[i][2] = (rows[i][2] & 0x807fffff) | (96 + random() % 64) << 23;
    columns[i][2] &= 0x8fffffff;
  }
  return cross(std::move(rows), std::move(columns));
}

Domain inputs_at(Depth depth, std::uint64_t seed) {
  const std::vector<Bits> specials =
      inputs::special_values(numeric::binary16, inputs::SpecialSet::compact);
  const auto low_lanes = combine(in_operand(0, specials), in_operand(1, specials));
  const auto high_lanes =
      combine(in_operand(0, {0, 0x00010000, 0xbc000000, 0x7bff0000, 0x7c000000, 0x7e000000}),
              in_operand(1, {0x80000000, 0x04000000, 0x3c000000, 0x35550000, 0xfc000000}));
  const auto rest = combine(in_operand(2, {0, 0x80000001, 0x00800000, 0x3f000000, 0xbf800000,
                                           0x4b800001, 0x7f7fffff, 0xff800000, 0x7fc00000}),
                            in_operand(3, {0, 1}));
  Random random(seed);
  return {{cross(low_lanes, combine(high_lanes, rest)), random_grid(operands, 256, 128, random),
           comparable_terms(depth == Depth::quick ? 384 : 65536, random)}};
}

}  // namespace

void add_mixed_dot(Suite& suite) {
  suite.function("amd_mixed_dot", rule, oracle::mixed_dot(bound_ulps), {"mixed dot", inputs_at})
      .only_on_amd("amd_mixed_dot exists on AMD targets only");
}

}  // namespace hipconform::fp16
