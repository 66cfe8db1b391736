// The numeric core on the formats that the host does not have.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "suites/numeric/inputs/operands.hpp"
#include "suites/numeric/inputs/sixteen_bit.hpp"
#include "suites/numeric/inputs/special_values.hpp"
#include "suites/numeric/inputs/values.hpp"
#include "suites/numeric/oracles/arithmetic.hpp"
#include "suites/numeric/oracles/comparisons.hpp"
#include "suites/numeric/oracles/conversions.hpp"
#include "tests/golden/oracle_checks.hpp"

namespace hipconform::numeric {
namespace {

constexpr std::array small_formats{e4m3, e5m2, e4m3_fnuz, e5m2_fnuz, e2m3, e3m2, e2m1};
constexpr ValueType bf16{"bf16", bfloat16};

Bits from_double(FloatFormat format, double value, Rounding mode = Rounding::nearest_even,
                 Overflow overflow = Overflow::standard) {
  return encode(format, decode(binary64, std::bit_cast<Bits>(value)), mode, overflow).bits;
}

// The figures are those of the OCP's 8-bit and microscaling specifications, and of AMD's for FNUZ.
TEST(Formats, HaveTheirPublishedRangesAndSpecialValues) {
  struct Row {
    FloatFormat format;
    double largest;
    double smallest;
    int nans;
    int zeros;
  };
  for (const auto& [format, largest, smallest, nans, zeros] : {
           Row{bfloat16, 0x1.fep127, 0x1p-133, 254, 2},
           Row{e4m3, 448, 0x1p-9, 2, 2},
           Row{e5m2, 57344, 0x1p-16, 6, 2},
           Row{e4m3_fnuz, 240, 0x1p-10, 1, 1},
           Row{e5m2_fnuz, 57344, 0x1p-17, 1, 1},
           Row{e2m3, 7.5, 0.125, 0, 2},
           Row{e3m2, 28, 0.0625, 0, 2},
           Row{e2m1, 6, 0.5, 0, 2},
       }) {
    EXPECT_EQ(to_double(format, format.largest()), largest);
    EXPECT_EQ(to_double(format, 1), smallest);
    const std::vector<Bits> all = counting(Bits{1} << format.width());
    EXPECT_EQ(
        std::ranges::count_if(all, [f = format](Bits x) { return std::isnan(to_double(f, x)); }),
        nans);
    EXPECT_EQ(std::ranges::count_if(all, [f = format](Bits x) { return f.is_zero(x); }), zeros);
  }
}

TEST(Formats, OverflowAndUnderflowAsTheirEncodingsAllow) {
  constexpr double infinity = HUGE_VAL;
  EXPECT_EQ(from_double(e4m3, 464), 0x7e);  // A tie, and 448 is the even one.
  EXPECT_EQ(from_double(e4m3, 465), 0x7f);
  EXPECT_EQ(from_double(e4m3, 465, Rounding::toward_zero), 0x7e);
  EXPECT_EQ(from_double(e4m3, -infinity, Rounding::nearest_even, Overflow::saturate), 0xfe);
  EXPECT_EQ(from_double(e5m2, -1e6), 0xfc);
  EXPECT_EQ(from_double(e5m2, -1e6, Rounding::nearest_even, Overflow::saturate), 0xfb);
  EXPECT_EQ(from_double(e4m3_fnuz, -1e6), 0x80);
  EXPECT_EQ(from_double(e4m3_fnuz, -1e-9), 0x00);
  EXPECT_EQ(from_double(e4m3, -1e-9), 0x80);
  EXPECT_EQ(from_double(e2m1, -infinity), 0xf);
  EXPECT_EQ(subtract(e4m3_fnuz, e4m3_fnuz.one(), 0).bits, e4m3_fnuz.one());
}

// A second definition of rounding: what lies between two neighbours goes to one of them.
TEST(Formats, RoundToTheRightNeighbourInEveryMode) {
  for (const FloatFormat format : small_formats) {
    for (Bits below = 0; below < format.largest(); ++below) {
      const double low = to_double(format, below);
      const double step = to_double(format, below + 1) - low;
      const auto rounded = [&](double share, Rounding mode) {
        return from_double(format, low + share * step, mode) - below;
      };
      ASSERT_EQ(rounded(0, Rounding::upward), 0);
      ASSERT_EQ(rounded(0.49, Rounding::nearest_even), 0);
      ASSERT_EQ(rounded(0.5, Rounding::nearest_even), below % 2);
      ASSERT_EQ(rounded(0.51, Rounding::nearest_even), 1);
      ASSERT_EQ(rounded(0.01, Rounding::upward), 1);
      ASSERT_EQ(rounded(0.99, Rounding::toward_zero), 0);
    }
  }
}

TEST(Formats, EachHasItsOwnKeyAndSpecialValuesThatFitIt) {
  std::set<std::string> keys{oracle::negation(type::f16).golden().key(),
                             oracle::negation(bf16).golden().key()};
  for (const FloatFormat format : small_formats) {
    keys.insert(oracle::negation({"", format}).golden().key());
    EXPECT_LT(std::ranges::max(inputs::special_values(format)), Bits{1} << format.width());
  }
  EXPECT_EQ(keys.size(), small_formats.size() + 2);
}

void expect_fast_path(const Oracle& oracle, const InputSet& inputs, std::uint64_t cases) {
  ASSERT_TRUE(oracle.golden().fast) << oracle.golden().key();
  for (const Grid& grid : inputs.make(Depth::quick, 1).grids)
    testing::expect_fast_equals_reference(oracle.golden(), grid, cases);
}

TEST(Formats, Bfloat16HasFastPathsThatEqualTheirReferences) {
  for (const Operation operation : {Operation::add, Operation::subtract, Operation::multiply,
                                    Operation::divide, Operation::multiply_add}) {
    expect_fast_path(oracle::arithmetic(operation, bf16), inputs::operands_for(operation, bf16),
                     400000);
  }
  const InputSet pairs = inputs::pairs_of(bf16);
  expect_fast_path(oracle::saturated(oracle::arithmetic(Operation::add, bf16)), pairs, 40000);
  expect_fast_path(oracle::comparison({.less = true}, bf16, bf16), pairs, 40000);
  expect_fast_path(oracle::extreme(Extreme::maximum, NanOperand::loses, bf16), pairs, 40000);
}

TEST(Formats, ConversionsHaveFastPathsThatEqualTheirReferences) {
  std::vector<FloatFormat> formats(small_formats.begin(), small_formats.end());
  formats.push_back(bfloat16);
  for (const FloatFormat format : formats) {
    const ValueType narrow{"", format};
    expect_fast_path(oracle::conversion(narrow, type::f32), inputs::values_of(narrow), 200000);
    for (const ValueType& from :
         {type::f32, type::f64, type::i32, type::u32, type::i64, type::u64}) {
      const InputSet inputs = inputs::values_to_round(from, narrow);
      for (const Rounding mode : every_rounding_mode)
        expect_fast_path(oracle::conversion(from, narrow, mode), inputs, 8000);
      expect_fast_path(oracle::conversion(from, narrow, Rounding::nearest_even, Overflow::saturate),
                       inputs, 8000);
    }
  }
}

// The fast path settles a tile from its two ends if they round alike. Each of these rows has
// neighbouring floats, which begin at a value, a tie or an infinity, or end just before one.
TEST(Formats, NarrowTilesOfNeighbouringFloatsAsTheirReferenceDoes) {
  std::vector<Bits> starts = counting(1 << 13, 19);
  for (const Bits start : counting(1 << 13, 19)) starts.push_back((start - 1024) & 0xffffffff);
  const Grid grid = cross(in_operand(0, starts), in_operand(0, {0, 1, 2, 512, 1022, 1023}));
  for (const FloatFormat format : small_formats) {
    for (const Overflow overflow : {Overflow::standard, Overflow::saturate}) {
      for (const Rounding mode :
           {Rounding::nearest_even, Rounding::toward_zero, Rounding::upward}) {
        testing::expect_fast_equals_reference(
            oracle::conversion(type::f32, {"narrow", format}, mode, overflow).golden(), grid,
            grid.cases());
      }
    }
  }
}

// Rows with one key share a digest, so unequal products must never have one.
TEST(Formats, TriplesAreKeyedByTheirProductAndByNothingElse) {
  for (const ValueType& real : {type::f16, bf16}) {
    const FloatFormat format = real.float_format();
    const Grid grid = inputs::triples_of(real).make(Depth::full, 1).grids.at(0);
    std::map<std::uint32_t, Bits> products;
    std::map<Bits, std::uint32_t> keys;
    const auto expect_consistent = [&](const Operands& row) {
      const Bits exact = encode(binary64, product(decode(format, row[0]), decode(format, row[1])),
                                Rounding::upward)
                             .bits;
      const std::uint32_t key = grid.row_key(row);
      ASSERT_NE(key, 0xffffffff);
      ASSERT_EQ(products.try_emplace(key, exact).first->second, exact);
      ASSERT_EQ(keys.try_emplace(exact, key).first->second, key);
    };
    for (std::uint64_t row = 0; row < 65536; ++row) expect_consistent(grid.row(row));
    for (std::uint64_t row = 0; row < grid.rows; row += 40961) expect_consistent(grid.row(row));
  }
}

}  // namespace
}  // namespace hipconform::numeric
