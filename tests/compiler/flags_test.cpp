// Rules follow the user's compiler flags.
#include <gmock/gmock.h>

#include "base/errors.hpp"
#include "reports/model/counts.hpp"
#include "runner/toolchain/flags.hpp"
#include "suites/harness/sweep/acceptor.hpp"
#include "tests/support/matchers.hpp"
#include "tests/support/product.hpp"

namespace hipconform::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Key;
using ::testing::Pair;

TEST(Flags, OneStringIsSplitAsAShellWould) {
  EXPECT_THAT(
      flags_in(
          "-x hip -O3 \\\r\n --offload-arch=gfx90a '-DA=b c' -I\"my dir\" -MD -MF a.d -c -o a.o\n"),
      ElementsAre("-O3", "-DA=b c", "-Imy dir"));
  EXPECT_THAT(flags_in(""), IsEmpty());
  EXPECT_THAT(flags_in("-include a.h"), ElementsAre("-include", "a.h"));
  EXPECT_THAT(flags_in("-DA=1 -DB=2 -O1"), ElementsAre("-DA=1", "-DB=2", "-O1"));
  for (const char* one : {"-DNAME=two words", "-DA=1 - 2", "-DX=1 -y", "-DF(a, b)=a -b",
                          "-DTEXT=\"$x\"", "--offload-arch=gfx90a"})
    EXPECT_THAT(flags_in(one), ElementsAre(one));
  for (const char* text : {"-O1 -DA='b", "$(echo -O1) -g", "-O1 -g; echo"})
    EXPECT_THROW(flags_in(text), InputError) << text;
}

TEST(Flags, ALaterOneOverridesAnEarlierOne) {
  EXPECT_THAT(relaxations_by({"-O3", "-DFAST_MATH"}), IsEmpty());
  EXPECT_THAT(relaxations_by({"-ffast-math", "-fno-fast-math"}), IsEmpty());
  EXPECT_THAT(relaxations_by({"-ffast-math", "-fno-finite-math-only"}),
              ElementsAre(Key("approximate_math"), Key("no_signed_zeros")));
  EXPECT_THAT(relaxations_by({"--use_fast_math", "--ftz=false"}),
              ElementsAre(Pair("approximate_math", "--use_fast_math"), Key("inexact_division")));
  EXPECT_THAT(
      opt_out_macros_in({"-D", "__HIP_NO_HALF_OPERATORS__=1", "-DHIP_NO_HALF", "-UHIP_NO_HALF"}),
      ElementsAre("__HIP_NO_HALF_OPERATORS__"));
}

TEST(Flags, ARelaxedRuleAcceptsWhatTheFlagAllowsAndNoMore) {
  const auto accepts = [](const char* id, Relaxations relaxations, const Operands& x, Bits actual) {
    return Acceptor(catalogue().at(id).sweeps[0].oracles[0], {.relaxations = relaxations})
        .accepts(x, actual);
  };
  constexpr Bits one = 0x3f800000;
  constexpr Bits large = 0x7e800000;
  constexpr Bits subnormal = 0x00400000;
  const Relaxations flush{Relaxation::flush_to_zero};
  EXPECT_FALSE(accepts("rounding/__fmul_rn", {}, {subnormal, large}, 0));
  EXPECT_TRUE(accepts("rounding/__fmul_rn", flush, {subnormal, large}, 0));
  EXPECT_TRUE(accepts("rounding/__fmul_rn", flush, {subnormal, large}, 0x3f000000));
  EXPECT_FALSE(accepts("rounding/__fmul_rn", flush, {subnormal, large}, one));
  EXPECT_FALSE(accepts("rounding/__fmul_rn", flush, {subnormal, large}, 0x80000000));
  EXPECT_FALSE(accepts("rounding/__dadd_rn", flush, {1, 1}, 0));
  EXPECT_FALSE(accepts("fp16/__hadd", flush, {1, 1}, 0));
  EXPECT_TRUE(accepts("math/logf", flush, {subnormal}, 0xff800000));

  const Relaxations fast{Relaxation::finite_math, Relaxation::no_signed_zeros};
  EXPECT_TRUE(accepts("rounding/__fmul_rn", fast, {0x7fc00000, one}, one));
  EXPECT_TRUE(accepts("rounding/__fmul_rn", fast, {large, large}, one));
  EXPECT_TRUE(accepts("rounding/__fmul_rn", fast, {0x80000000, one}, 0));
  EXPECT_FALSE(accepts("rounding/__fmul_rn", fast, {one, one}, one + 1));
  EXPECT_FALSE(accepts("rounding/__fmul_rn", fast, {subnormal, one}, 0));
}

TEST(Flags, DoingAsAskedIsNoFailureAndARealFaultStillIs) {
  const Sandbox box;
  const Outcome run = box.run(
      on_emulator() + Arguments{"--option", "-O3 -ffast-math -fgpu-flush-denormals-to-zero"} +
      filters({"rounding/__fmul_rn", "fp16/__hdiv", "fp16/__hisnan", "fp16/__half2int_rn",
               "contexts/devlib.__brev", "math/sinf"}));
  EXPECT_THAT(run, gives(1, "RELAXED: with -fgpu-flush-denormals-to-zero, subnormal floats"));
  const Report report = box.report();
  EXPECT_EQ(count_of(report, Status::pass), 3);
  EXPECT_EQ(result_of(report, "fp16/__half2int_rn").mismatches, 11264);
  EXPECT_THAT(result_of(report, "fp16/__hdiv").reason, HasSubstr("with -ffast-math"));
  EXPECT_THAT(result_of(report, "rounding/__fmul_rn").notes,
              ElementsAre(HasSubstr("relaxed rules")));
}

TEST(Flags, WhatASwitchRemovesIsASkipThatNamesIt) {
  const Sandbox box;
  const Outcome run = box.run(
      on_emulator() +
      Arguments{"--option", "-D__HIP_NO_HALF_OPERATORS__=1 -D__HIP_NO_HALF_CONVERSIONS__=1"} +
      filters({"fp16/__hadd", "fp16/__half::operator+=", "contexts/fp16.__half::operator+=",
               "headers/__HIP_NO_HALF_OPERATORS__"}));
  EXPECT_THAT(run, gives(0, "RELAXED: with __HIP_NO_HALF_OPERATORS__ and"));
  const Report report = box.report();
  EXPECT_EQ(count_of(report, Status::pass), 1);
  for (const char* id : {"headers/__HIP_NO_HALF_OPERATORS__",
                         "fp16/__half::operator+=", "contexts/fp16.__half::operator+="})
    EXPECT_THAT(result_of(report, id).reason, HasSubstr("__HIP_NO_HALF_OPERATORS__"));
}

TEST(Flags, ASwitchDoesNotExcuseWhatWouldNotBuildWithoutIt) {
  const Sandbox box;
  edit_reference_header(box, "reference/half_math.h", "h2trunc(", "no_h2trunc(");
  box.run(on_emulator() +
          Arguments{"--headers", "hdr", "--option=-DHIP_NO_HALF", "--filter", "fp16/h2trunc"});
  EXPECT_EQ(box.report().checks.at(0).status, Status::fail);
}

}  // namespace
}  // namespace hipconform::testing
