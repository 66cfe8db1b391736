// Each kind of check that the harness offers, run on the emulator from sample_checks.cpp.
#include <gmock/gmock.h>

#include "tests/support/product.hpp"

namespace hipconform::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;
using ::testing::Pair;

class Samples : public ::testing::Test {
 protected:
  // Runs NAME, which must pass, and NAME.wrong, which must fail alike with and without digests.
  CheckResult failure_of(const std::string& name) const {
    const std::string id = "sample/" + name;
    const Report report = run(filters({id, id + ".wrong"}));
    EXPECT_EQ(result_of(report, id).status, Status::pass) << result_of(report, id).reason;
    const CheckResult& wrong = result_of(report, id + ".wrong");
    EXPECT_EQ(wrong.status, Status::fail);
    const Report read_back = run(filters({id, id + ".wrong"}) + Arguments{"--readback"});
    EXPECT_EQ(without_times(read_back), without_times(report));
    return wrong;
  }

  Report run(const Arguments& arguments) const {
    box.run_program(Arguments{HIP_CONFORM_SAMPLE_CHECKS} + on_emulator() + arguments);
    return box.report();
  }

  Sandbox box;
};

// Read as halves, bfloat16's infinity and its NaNs would all be NaNs, and so equal.
TEST_F(Samples, ATypeIsJudgedInItsOwnFormatAndNotByItsWidth) {
  const CheckResult result = failure_of("bf16");
  EXPECT_THAT(result.classes, ElementsAre(Key("nan_result")));
  EXPECT_THAT(result.examples.at(0).text, HasSubstr("= NaN, expected inf"));
}

TEST_F(Samples, AFormatWithNanInThePlaceOfNegativeZeroHasItsOwnClasses) {
  EXPECT_THAT(failure_of("fnuz").classes,
              ElementsAre(Pair("nan_operand", 1), Pair("nan_result", 1)));
}

// Of the 256 values of the lane that is not negated, only the two NaNs are still right.
TEST_F(Samples, EachOfFourLanesIsJudged) { EXPECT_EQ(failure_of("fp8x4").mismatches, 254); }

TEST_F(Samples, LanesMayStraddleWordsAndFillMoreThan64Bits) {
  const CheckResult fp6 = failure_of("fp6x32");
  EXPECT_EQ(fp6.mismatches, 64);
  EXPECT_EQ(fp6.examples.at(0).expected.size(), 2 + 192 / 4);
  EXPECT_EQ(failure_of("float4").examples.at(0).inputs.at(0).size(), 2 + 128 / 4);
}

TEST_F(Samples, ASecondResultThatIsNeverStoredIsWrong) {
  const CheckResult result = failure_of("two_results");
  EXPECT_EQ(result.mismatches, result.compared);
}

TEST_F(Samples, WithinAcceptsUpToItsBoundAndNoFurther) {
  const CheckResult result = failure_of("within");
  EXPECT_EQ(result.mismatches, 1);
  EXPECT_NEAR(result.worst_error.value().ulps, 1.797,
              0.001);  // The nearest float is 0.203 ULP low.
}

TEST_F(Samples, OneOfAcceptsItsChoicesAndNoOther) {
  EXPECT_THAT(failure_of("one_of").classes, ElementsAre(Key("nan_operand")));
}

TEST_F(Samples, OnlyAFeatureThatIsDeclaredAsNeededTurnsAMissingFunctionIntoASkip) {
  const Report report =
      run(filters({"sample/*declared", "sample/unknown", "sample/no_such_feature"}));
  EXPECT_EQ(result_of(report, "sample/declared").status, Status::pass);
  EXPECT_EQ(result_of(report, "sample/undeclared").reason, "there is no __no_such_function");
  EXPECT_EQ(result_of(report, "sample/no_such_feature").skip_kind, SkipKind::not_applicable);
  EXPECT_EQ(result_of(report, "sample/undeclared").skip_kind, SkipKind::unsupported);
  EXPECT_THAT(result_of(report, "sample/unknown").classes, ElementsAre(Key("does_not_build")));
}

TEST_F(Samples, GoldenGivesEveryResultAndReproTakesAWideType) {
  const auto command = [&](const Arguments& arguments, std::string_view input = {}) {
    return box.run_program(Arguments{HIP_CONFORM_SAMPLE_CHECKS} + arguments, input);
  };
  EXPECT_EQ(command({"golden", "sample/two_results"}, "4000000000000000 4008000000000000\n").out,
            "0x4014000000000000 0x4018000000000000\n");
  EXPECT_EQ(command({"golden", "sample/float4"}, "ffffffff000000020000000000000001\n").out,
            "0xbf80000040000000000000003f800000\n");
  const Outcome repro = command({"repro", "sample/float4"});
  EXPECT_EQ(repro.status, 0) << repro.err;
  EXPECT_THAT(repro.out, HasSubstr("float4"));
}

}  // namespace
}  // namespace hipconform::testing
