#include <gmock/gmock.h>

#include "base/process.hpp"
#include "base/text_template.hpp"
#include "runner/worker/protocol.hpp"
#include "suites/harness/catalogue.hpp"
#include "suites/harness/features.hpp"
#include "suites/harness/sweep/layout.hpp"
#include "suites/harness/tally.hpp"
#include "suites/numeric/oracles/arithmetic.hpp"

namespace hipconform {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pair;

Status status_after(std::uint64_t planned, std::uint64_t right, std::uint64_t left_out = 0) {
  Tally tally(planned);
  tally.count_right(right);
  tally.leave_out(left_out);
  return tally.concluded().status;
}

TEST(Tally, PassesOnlyIfEveryPlannedCaseIsAccountedFor) {
  EXPECT_EQ(status_after(3, 3), Status::pass);
  EXPECT_EQ(status_after(3, 2, 1), Status::pass);
  EXPECT_EQ(status_after(3, 2), Status::error);
  EXPECT_EQ(status_after(3, 4), Status::error);
  EXPECT_EQ(status_after(3, 0, 3), Status::error);
}

TEST(Tally, OnlyAFailedPrerequisiteShortensThePlan) {
  for (const bool holds : {true, false}) {
    Tally tally(5);
    tally.prerequisite(holds, Mismatch::undefined, "it is missing");
    const CheckResult result = tally.concluded();
    EXPECT_EQ(result.status, holds ? Status::error : Status::fail);
    EXPECT_EQ(result.planned, holds ? 5 : 1);
  }
}

TEST(Tally, CountsEveryMismatchAndKeepsTheFirstExamplesOfEachClass) {
  Tally tally(11);
  for (int k = 0; k < 10; ++k)
    tally.compare(Mismatch::wrong_value, 0, k, [] { return std::string("x"); });
  tally.require(false, Mismatch::not_atomic, "torn");
  tally.make_inconclusive("a failure outranks this");
  const CheckResult result = tally.concluded();
  EXPECT_EQ(result.status, Status::fail);
  EXPECT_THAT(result.classes, ElementsAre(Pair("not atomic", 1), Pair("wrong value", 9)));
  ASSERT_EQ(result.examples.size(), examples_per_class + 1);
  EXPECT_EQ(result.examples.front().text, "x = 1, expected 0");
}

TEST(Tally, TheDigestTellsFaultsWithTheSameCountsApart) {
  const auto digest_with = [](int wrong_case, std::uint64_t actual) {
    Tally tally(3);
    for (int k = 0; k < 3; ++k) {
      tally.compare(Mismatch::wrong_value, 0, k == wrong_case ? actual : 0,
                    [] { return std::string("x"); });
    }
    return tally.concluded().mismatch_digest;
  };
  EXPECT_EQ(digest_with(1, 0), 0);
  EXPECT_EQ(digest_with(1, 7), digest_with(1, 7));
  EXPECT_NE(digest_with(1, 7), digest_with(1, 8));
  EXPECT_NE(digest_with(1, 7), digest_with(2, 7));
}

TEST(Mismatch, HostCodeThatIsRejectedCountsAsNotBuiltToo) {
  EXPECT_TRUE(failed_to_build({.classes = {{"does not build", 1}}}));
  EXPECT_TRUE(failed_to_build({.classes = {{"does_not_build", 1}}}));
  EXPECT_FALSE(failed_to_build({.classes = {{"wrong value", 1}}}));
}

std::string includes_for(const Needs& needs, const Platform& platform) {
  Program program;
  add_includes(needs, platform, program);
  return program.includes;
}

TEST(Needs, DecideSkipsAndIncludesForEachVendor) {
  const Platform amd{.processor = "gfx1100"};
  const Platform nvidia{.vendor = Vendor::nvidia, .processor = "sm_90"};
  const Needs fp16{.headers = {&header::hip_fp16}};
  EXPECT_EQ(includes_for(fp16, amd), "");
  EXPECT_EQ(includes_for(fp16, nvidia), "#include <cuda_fp16.h>\n");
  EXPECT_EQ(unmet_need(fp16, amd), std::nullopt);

  const Needs library{.headers = {&header::device_library_decls}};
  EXPECT_EQ(unmet_need(library, amd), std::nullopt);
  EXPECT_NE(unmet_need(library, nvidia), std::nullopt);
  EXPECT_THAT(unmet_need({.header_files = {&header::hip_fp16}}, amd)->reason,
              HasSubstr("cannot be included"));
  EXPECT_EQ(unmet_need({.vendor = OnlyOn{Vendor::amd, "why"}}, nvidia),
            (Skip{SkipKind::not_applicable, "why"}));
  EXPECT_EQ(unmet_need({.features = {feature::hardware("no $PROCESSOR$ here")}}, amd),
            (Skip{SkipKind::environment, "no gfx1100 here"}));
}

TEST(Catalogue, RefusesTwoChecksWithOneId) {
  EXPECT_THROW(Catalogue({{.id = "a/b"}, {.id = "a/b"}}), std::logic_error);
}

TEST(SweepLayout, RefusesAVectorTypeOfAnotherFormat) {
  const ValueType fp8{"fp8", numeric::e4m3};
  const Sweep scalar = sweep_of("-a", oracle::negation(fp8), {});
  EXPECT_THROW(in_lanes(scalar), std::logic_error);
  EXPECT_THROW(SweepLayout(in_lanes(scalar, 2, Signature{{type::f16x2}, {type::f16x2}})),
               std::logic_error);
}

TEST(TextTemplate, FillsEachPlaceholderOnceAndRefusesAnUnknownOne) {
  const TextTemplate source("head\n// [one]\n$A$_$B$\n// [two]\n$C$");
  EXPECT_EQ(source.head(), "head");
  EXPECT_EQ(source.section("one", {{"A", "$B$"}, {"B", "b"}}), "$B$_b");
  EXPECT_THROW(source.section("two"), std::logic_error);
  EXPECT_THROW(source.section("three"), std::logic_error);
}

TEST(Process, GivesBothOutputsAndWhetherTheProgramSucceeded) {
  const ProcessOutput output = run_process({"sh", "-c", "cat; echo out; echo err >&2; exit 1"});
  EXPECT_FALSE(output.succeeded);
  EXPECT_EQ(output.text, "out\nerr\n");
  EXPECT_THROW(run_process({"/no/such/program"}), std::system_error);
}

TEST(Protocol, AMessageArrivesWholeAndWithItsBytesUnchanged) {
  const CheckResult result{.id = "a/b",
                           .status = Status::fail,
                           .reason = std::string("\xff\0", 2),
                           .planned = ~std::uint64_t{0},
                           .worst_error = WorstError{0.1},
                           .failure_map = FailureMap{.cells = {{3, 4}}}};
  const std::string bytes = encode_message(Reply(Executed{result, 2, {{"golden", 1.5}}}));
  std::string stream = bytes.substr(0, bytes.size() - 1);
  EXPECT_FALSE(take_reply(stream).has_value());
  stream = bytes + encode_message(Reply(DeviceOpened{}));
  EXPECT_EQ(std::get<Executed>(take_reply(stream).value()).result, result);
  EXPECT_TRUE(std::holds_alternative<DeviceOpened>(take_reply(stream).value()));
  EXPECT_EQ(stream, "");
}

}  // namespace
}  // namespace hipconform
