// The oracles and input sets of the codegen suite.
#include <gmock/gmock.h>

#include <algorithm>

#include "suites/codegen/functions.hpp"
#include "suites/numeric/expression/tree.hpp"
#include "tests/numeric/references.hpp"

namespace hipconform::testing {
namespace {

struct ShippedFault {
  const char* check;
  std::size_t sweep;
  Operands operands;
  Bits right;
  std::optional<Bits> fused;
};

// Each has been in a released compiler. The case must be swept even at quick depth.
TEST(CodegenRules, KnownMiscompilationsAreSweptAndHaveTheirRightValues) {
  for (const ShippedFault& fault : std::vector<ShippedFault>{
           // (1 + 2^-23) * (1 - 2^-24) - 1
           {"forbidden_contraction_float", 0, {0x3f800001, 0x3f7fffff, 0xbf800000}, 0, 0x337ffffe},
           {"narrowed_scaling", 0, {0x45af}, 0x4640, 0x4641},
           {"narrowed_product", 0, {0xbf800000, 0}, 0x8000},     // -1 * 0
           {"double_to_half", 0, {0x3ff0020000400000}, 0x3c01},  // 1 + 2^-11 + 2^-30
           {"double_to_float_to_half", 0, {0x3ff0020000400000}, 0x3c00, 0x3c01},
           {"dot_by_fma", 0, {0x8001, 0x0400, 0}, 0xac800000},  // -2^-24 * 2^-14
           {"constant_half2", 0, {0xc65b0000}, 0xc65b3c00}}) {  // a + (1, 0)
    const Sweep& sweep = sweep_named(std::string("codegen/") + fault.check, fault.sweep);
    EXPECT_EQ(golden_value(sweep, fault.operands), fault.right) << fault.check;
    if (fault.fused) {
      EXPECT_EQ(sweep.recognised->value.value(fault.operands), fault.fused) << fault.check;
    }
    bool swept = false;
    for (const Grid& grid : sweep.inputs.make(Depth::quick, 1).grids) {
      for (std::uint64_t row = 0; row < grid.rows && !swept; ++row) {
        Operands column = grid.row(row);
        for (std::size_t k = 0; k < column.size(); ++k) column[k] ^= fault.operands[k];
        swept = std::ranges::find(grid.columns, column) != grid.columns.end();
      }
    }
    EXPECT_TRUE(swept) << fault.check;
  }
}

TEST(CodegenRules, TheReciprocalOfAConstantKeepsASubnormal) {
  EXPECT_EQ(golden_value(sweep_named("rounding/__frcp_rn"), {0x7f000000}), 0x00400000);
  std::string source;
  for (const Program& program : programs_of(catalogue().at("codegen/folded_float"), {})) {
    if (program.own.find("__frcp_rn") != std::string::npos) source = program.own;
  }
  EXPECT_THAT(source, ::testing::HasSubstr("_call(0x7f000000, "));
}

TEST(CodegenInputs, TellEachExpressionFromItsFusedForm) {
  for (const Check& check : catalogue().checks()) {
    if (!check.id.starts_with("codegen/") || check.id.starts_with("codegen/level")) continue;
    for (const Sweep& sweep : check.sweeps) {
      if (!sweep.recognised || sweep.recognised->mismatch != Mismatch::fused_value) continue;
      const auto differs = [&](const Operands& x) {
        return golden_of(sweep).value(x) != sweep.recognised->value.value(x);
      };
      EXPECT_TRUE(std::ranges::any_of(cases_of(sweep, 16000), differs)) << sweep.expression;
    }
  }
}

TEST(CodegenFunctions, RefuseAnExpressionThatDoesNotAddUp) {
  const codegen::Functions functions = codegen::building_blocks();
  const auto of_float = [&](const char* text) {
    return codegen::stepwise_oracle(functions, text, {type::f32});
  };
  EXPECT_EQ(of_float("__fsub_rn(3, a)").golden().value({0x3f800000}), 0x40000000);
  for (const char* text : {"__fadd_rn(a)", "__fadd_rn(a, b)", "__hadd(a, a)", "__float2half(a) + a",
                           "__frcp_rn(a))", "unknown(a)"}) {
    EXPECT_THROW(of_float(text), expression::Error) << text;
  }
}

TEST(CodegenFunctions, AreThoseOfTheSuitesThatCheckThem) {
  for (const auto& [name, sweep] : codegen::building_blocks()) {
    if (name == "hc::half_of") continue;
    const auto is_the_same = [&, &own = sweep, tail = "/" + name](const Check& check) {
      if (!check.id.ends_with(tail)) return false;
      const Sweep& other = check.sweeps.front();
      return other.expression == own.expression && other.lanes == own.lanes &&
             golden_of(other).key() == golden_of(own).key();
    };
    EXPECT_TRUE(std::ranges::any_of(catalogue().checks(), is_the_same)) << name;
  }
}

}  // namespace
}  // namespace hipconform::testing
