// The suites of bf16, the small formats, atomics, groups, vectors and complex numbers.
#include <gmock/gmock.h>

#include "suites/numeric/atomic_operations.hpp"
#include "tests/support/matchers.hpp"
#include "tests/support/product.hpp"

namespace hipconform::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;

Bits golden(const std::string& id, const Operands& operands) {
  return catalogue().at(id).sweeps.at(0).oracles.at(0).golden().value(operands);
}

Bits bits_of(float value) { return std::bit_cast<std::uint32_t>(value); }

TEST(SmallFormats, GoldenValuesAreThoseOfTheSpecifications) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  for (const auto& [id, value, expected] : std::vector<std::tuple<std::string, float, Bits>>{
           {"fp8/float_to_e4m3.nosat", 464, 0x7e},
           {"fp8/float_to_e4m3.nosat", 0x1p-70F, 0},
           {"fp8/float_to_e4m3.satfinite", -infinity, 0xfe},
           {"fp8/float_to_e5m2.nosat", 61440, 0x7c},
           {"fp8/float_to_e5m2.satfinite", 61440, 0x7b},
           {"fp8/float_to_e4m3_fnuz.nosat", 248, 0x80},
           {"fp8/float_to_e4m3_fnuz.nosat", -0x1p-20F, 0},
           {"fp6/float_to_e2m3", 100, 0x1f},
           {"fp6/float_to_e3m2", -0.0625F, 0x21},
           {"fp4/float_to_e2m1", 2.5F, 4},
           {"fp4/float_to_e2m1.toward_zero", 5.9F, 6},
       }) {
    EXPECT_EQ(golden(id, {bits_of(value)}), expected) << id << " of " << value;
  }
}

TEST(Bfloat16, GoldenValuesAreRoundedOnce) {
  EXPECT_EQ(golden("bf16/__double2bfloat16", {std::bit_cast<Bits>(1 + 0x1p-8 + 0x1p-30)}), 0x3f81);
  EXPECT_EQ(golden("bf16/__int2bfloat16_rn", {16842753}), 0x4b81);
  // 0.1875 * 129 is a tie, which the smallest addend breaks.
  EXPECT_EQ(golden("bf16/__hfma", {0x3e40, 0x4301, 0x8001}), 0x41c1);
}

TEST(Atomics, ALostUpdateHasNoSerialOrder) {
  using Transitions = std::vector<numeric::Transition>;
  EXPECT_TRUE(has_serial_order(0, 3, Transitions{{1, 3}, {0, 1}, {3, 3}}));
  EXPECT_FALSE(has_serial_order(0, 2, Transitions{{0, 1}, {0, 2}}));
  // Each value is left as often as it is reached, but nothing leads to the last two.
  EXPECT_FALSE(has_serial_order(0, 1, Transitions{{0, 1}, {5, 6}, {6, 5}}));
}

TEST(FullSet, TheReferenceHeadersPass) {
  const Sandbox box;
  const Outcome outcome = box.run(
      on_emulator("gfx942") + Arguments{"--headers", "reference"} +
      filters({"bf16", "fp8", "fp6", "fp4", "atomics", "complex", "vector", "warp/__reduce_*"}));
  EXPECT_THAT(outcome, gives(0, "CONFORMS"));
  for (const CheckResult& result : box.report().checks) {
    if (result.status == Status::pass || result.skip_kind == SkipKind::not_applicable) continue;
    EXPECT_THAT(result.reason, HasSubstr("the reference headers")) << result.id;
  }
}

TEST(FullSet, AMissingHeaderIsASkipThatSaysHowToGetIt) {
  const Sandbox box;
  box.run(on_emulator() + filters({"bf16/__hadd", "fp4/float_to_e2m1"}));
  const Report report = box.report();
  ASSERT_EQ(report.checks.size(), 2);
  for (const CheckResult& result : report.checks) {
    EXPECT_EQ(result.status, Status::skip);
    EXPECT_THAT(result.reason, HasSubstr("--headers DIR"));
  }
}

TEST(FullSet, AHeaderOnDiskIsTestedBesideTheBuiltInOnes) {
  const Sandbox box;
  std::filesystem::create_directories(box.path("rocm/include/hip"));
  std::filesystem::create_directory_symlink(test_rocm() + "/lib", box.path("rocm/lib"));
  const auto result_with = [&](std::string_view header) {
    box.write("rocm/include/hip/hip_bf16.h", header);
    box.run(Arguments{"--rocm", "rocm", "--arch", "gfx1100", "--target", "emulator"} +
            filters({"headers/twice_hip_bf16"}));
    return box.report().checks.at(0);
  };
  const CheckResult unguarded = result_with("struct defined_twice {};\n");
  EXPECT_THAT(unguarded.classes, ElementsAre(Key("rejected")));
  EXPECT_THAT(unguarded.reason, HasSubstr("defined_twice"));
}

TEST(FullSet, EachKindOfCheckCatchesItsMutants) {
  const Sandbox box;
  const Arguments mutate{"mutate", "--rocm", test_rocm(), "--generic"};
  EXPECT_THAT(box.run(mutate + filters({"bf16/__hgt2", "bf16/HIPRT_ONE_BF16", "fp6/float2_to_e3m2",
                                        "atomics/atomicMax.float.*", "complex/hipCdivf"})),
              gives(0, "0 missed, 0 broken"));
  EXPECT_THAT(box.run(mutate + Arguments{"--headers", "vendor"} +
                      filters({"groups/tile.shfl", "groups/grid.size", "vector/operator%",
                               "warp/__lanemask_lt"})),
              gives(0, "0 missed, 0 broken"));
}

}  // namespace
}  // namespace hipconform::testing
