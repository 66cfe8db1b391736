#include <algorithm>
#include <cmath>

#include "suites/fp16/inputs.hpp"
#include "suites/fp16/table.hpp"
#include "suites/golden/operations.hpp"

namespace hipconform::fp16 {
namespace {

using golden::binary16;
using golden::binary32;
using golden::Rounding;

// No document bounds the error. Hardware aligns the three terms to the largest and truncates each,
// which with the last rounding stays below this; half-precision steps or a wrong lane do not.
constexpr double bound_ulps = 8;

const Rule rule{
    "a.x * b.x + a.y * b.y + c, within 8 float ULPs of the largest term; no document says whether "
    "subnormals are flushed, or whether `saturate` clamps to [0, 1], so either is accepted",
    "HIP"};

const Signature signature{type::f32, {type::f16x2, type::f16x2, type::f32, type::boolean}};

golden::Result plain_dot(const Operands& x) {
  const auto lane_product = [&](unsigned lane) {
    return product(decode(binary16, type::f16x2.lane(x[0], lane)),
                   decode(binary16, type::f16x2.lane(x[1], lane)));
  };
  // The sum of the products is exact: it spans at most 82 bits.
  const Rounding mode = Rounding::nearest_even;
  const golden::Exact products = sum(lane_product(0), lane_product(1), mode);
  const golden::Result result = encode(binary32, sum(products, decode(binary32, x[2]), mode), mode);
  return x[3] != 0 ? saturate(binary32, result) : result;
}

// Boldo and Melquiond's sum of three, left rounded to odd.
float rounded_sum(double a, double b, double c) {
  const double high = (a + b) + c;
  const double low = golden::sum_to_odd(golden::sum_error(a, b), golden::sum_error(a + b, c));
  return static_cast<float>(std::islessgreater(low, 0.0) ? golden::sum_to_odd(high, low) : high);
}

void fast_dot(const Cases& cases, ResultWords& out) {
  std::array<PerCase<float>, 4> wide;  // a.x, a.y, b.x, b.y
  for (unsigned k = 0; k < wide.size(); ++k) {
    golden::widen_halves(cases.level, cases.columns[k / 2], cases.row[k / 2], 16 * (k % 2),
                         wide[k].data(), cases.count);
  }
  golden::generate(cases.level, out[0].data(), cases.count, [cases, &wide](std::size_t i) {
    const float value = rounded_sum(wide[0][i] * wide[2][i], wide[1][i] * wide[3][i],
                                    std::bit_cast<float>(cases.word(2, i)));
    const float clamped = value > 0 ? std::min(value, 1.0F) : 0;
    const auto bits = std::bit_cast<std::uint32_t>(cases.word(3, i) != 0 ? clamped : value);
    return (bits & 0x7fffffff) > 0x7f800000 ? 0x7fc00000 : bits;
  });
}

double as_double(Bits single) { return std::bit_cast<float>(static_cast<std::uint32_t>(single)); }

// In ULPs of the largest term; infinite if a NaN or an infinity is out of place.
double error_of(const Operands& x, double actual, bool flush_halves) {
  const auto lane = [&](Bits lanes, unsigned index) {
    const Bits half = type::f16x2.lane(lanes, index);
    return flush_halves && binary16.is_subnormal(half) ? 0.0 : golden::to_double(binary16, half);
  };
  const std::array terms{lane(x[0], 0) * lane(x[1], 0), lane(x[0], 1) * lane(x[1], 1),
                         as_double(x[2])};
  const double exact = terms[0] + terms[1] + terms[2];
  const double largest = std::max({std::abs(terms[0]), std::abs(terms[1]), std::abs(terms[2])});
  // At the bottom of the range, the unit is wide enough for a flushed addend or result.
  const double unit = std::isfinite(exact) && largest > 0x1p-103
                          ? std::ldexp(1.0, std::ilogb(largest) - 23)
                          : 0x1p-126;
  const auto distance = [&](double target) {
    if (actual == target || (std::isnan(actual) && std::isnan(target))) return 0.0;
    return std::isfinite(actual - target) ? std::abs(actual - target) / unit : HUGE_VAL;
  };
  const bool may_be_clamped = x[3] != 0 && actual >= 0 && actual <= 1;
  return std::min(distance(exact),
                  may_be_clamped ? distance(exact > 0 ? std::min(exact, 1.0) : 0) : HUGE_VAL);
}

Measured measure(const Operands& x, Bits actual) {
  double ulps = error_of(x, as_double(actual), false);
  if (ulps > 1) ulps = std::min(ulps, error_of(x, as_double(actual), true));
  return {ulps <= bound_ulps, ulps};
}

// Addends within 2^-31 to 2^32, where they meet the products.
Grid comparable_terms(std::size_t side, Random& random) {
  const Grid sample = random_grid(signature.operands, side, side, random);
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
  const auto low_lanes = combine(in_operand(0, special_halves()), in_operand(1, special_halves()));
  const auto high_lanes =
      combine(in_operand(0, {0, 0x00010000, 0xbc000000, 0x7bff0000, 0x7c000000, 0x7e000000}),
              in_operand(1, {0x80000000, 0x04000000, 0x3c000000, 0x35550000, 0xfc000000}));
  const auto rest = combine(in_operand(2, {0, 0x80000001, 0x00800000, 0x3f000000, 0xbf800000,
                                           0x4b800001, 0x7f7fffff, 0xff800000, 0x7fc00000}),
                            in_operand(3, {0, 1}));
  Random random(seed);
  return {{cross(low_lanes, combine(high_lanes, rest)),
           random_grid(signature.operands, 256, 128, random),
           comparable_terms(depth == Depth::quick ? 384 : 65536, random)}};
}

}  // namespace

void add_mixed_dot(Table& table) {
  const ValueRule golden{.name = "mixed dot",
                         .signature = signature,
                         .freedom = Freedom::any_nan,
                         .plain = plain_dot,
                         .fast = fast_dot,
                         .tolerance = measure,
                         .bound_ulps = bound_ulps};
  skip_on_nvidia(table.function("amd_mixed_dot", rule, golden, {"mixed dot", inputs_at}),
                 "amd_mixed_dot exists on AMD targets only");
}

}  // namespace hipconform::fp16
