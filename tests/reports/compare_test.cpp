#include <gmock/gmock.h>

#include "reports/compare/diff.hpp"
#include "reports/compare/merge.hpp"
#include "tests/reports/samples.hpp"

namespace hipconform {
namespace {

using namespace samples;
using ::testing::HasSubstr;
using Shards = std::vector<ShardReport>;

CheckResult slice_of(CheckResult check, unsigned index) {
  check.slice = {index, 3};
  return check;
}

// fp16/big is in three slices, of which the first shard has two.
Shards two_shards() {
  Shards shards{{"one.json", report_of({slice_of(failing("fp16/big", {{"tie", 2}}), 1),
                                        slice_of(passing("fp16/big"), 3), passing("fp16/small")})},
                {"two.json", report_of({slice_of(failing("fp16/big", {{"tie", 5}}), 2)})}};
  for (unsigned index = 0; index < 2; ++index) {
    shards[index].report.settings.shard = {index + 1, 2};
    shards[index].report.settings.selected = 2;
  }
  return shards;
}

TEST(Merge, AddsUpSlicesInAnyOrderAndFromLikeMachines) {
  Shards shards = two_shards();
  shards[1].report.environment.target.pci_address = "0000:04:00.0";
  shards[1].report.environment.variables["ROCR_VISIBLE_DEVICES"] = "1";
  shards[1].report.interrupted = true;
  const Report whole = merge_shards(shards);
  EXPECT_EQ(whole, merge_shards({shards[1], shards[0]}));
  EXPECT_EQ(whole.settings.shard, Slice{});
  EXPECT_TRUE(whole.interrupted);
  EXPECT_EQ(whole.environment.target.pci_address, "0000:03:00.0, 0000:04:00.0");
  ASSERT_EQ(whole.checks.size(), 2U);
  EXPECT_EQ(whole.checks[0].reason, "7 of 196,608 cases are wrong");
  EXPECT_EQ(whole.checks[0].classes, (ClassCounts{{"tie", 7}}));
  EXPECT_TRUE(whole.checks[0].exhaustive);
  EXPECT_EQ(whole.checks[1], passing("fp16/small"));
}

TEST(Merge, KeepsWhatASliceSaysBeyondItsCounts) {
  const auto merged = [](const CheckResult& others, const CheckResult& second) {
    Shards shards = two_shards();
    shards[0].report.checks[0] = slice_of(others, 1);
    shards[0].report.checks[1] = slice_of(others, 3);
    shards[1].report.checks[0] = slice_of(second, 2);
    return merge_shards(shards).checks[0];
  };
  const CheckResult good = passing("fp16/big");
  const CheckResult skipped = ended("fp16/big", Status::skip, "absent");
  const CheckResult unbuilt = failing("fp16/big", {{"does_not_build", 1}});
  for (const Status status : {Status::error, Status::fail, Status::inconclusive}) {
    const CheckResult whole = merged(good, ended("fp16/big", status, "why"));
    EXPECT_EQ(whole.status, status);
    EXPECT_EQ(whole.reason, "why");
  }
  EXPECT_EQ(merged(good, skipped).status, Status::error);
  EXPECT_EQ(merged(skipped, skipped), skipped);
  EXPECT_EQ(merged(unbuilt, unbuilt), unbuilt);
}

TEST(Merge, RefusesGapsOverlapsAndMixedRuns) {
  const std::vector<std::pair<void (*)(Shards&), std::string>> cases{
      {[](Shards& s) { s.pop_back(); }, "shard 2/2 is missing"},
      {[](Shards& s) { s.push_back(s[1]); }, "shard 2/2 is given twice"},
      {[](Shards& s) { s[1].report.settings.shard.count = 3; }, "belongs to another split"},
      {[](Shards& s) { s[1].report.checks.clear(); }, "fp16/big slice 2/3 is missing"},
      {[](Shards& s) { s[1].report.checks[0].slice.index = 3; }, "slice 2/3 is missing"},
      {[](Shards& s) { s[1].report.checks[0].slice.index = 1; }, "slice 1/3 is given twice"},
      {[](Shards& s) { s[1].report.checks.push_back(passing("fp16/small")); }, "given twice"},
      {[](Shards& s) { s[0].report.checks.pop_back(); },
       "selected 2 checks, but the shards hold 1"},
      {[](Shards& s) { s[1].report.settings.seed = 9; },
       "one.json and two.json differ: seed: 1 -> 9"},
      {[](Shards& s) { s[1].report.settings.selection_sha256 = "c"; }, "select different checks"},
      {[](Shards& s) { s[1].report.environment.target.driver = "7"; }, "driver: 6.8 -> 7"},
      {[](Shards& s) { s[1].report.environment.variables["CPATH"] = ""; }, "$CPATH"},
      {[](Shards& s) { s[1].report.tool_build = "5"; }, "hip-conform build"},
  };
  for (const auto& [spoil, message] : cases) {
    Shards shards = two_shards();
    spoil(shards);
    EXPECT_THAT(refusal_of([&] { merge_shards(shards); }), HasSubstr(message));
  }
}

TEST(Diff, SortsChangesByWhatTheyMean) {
  using enum CheckChange::Kind;
  const CheckResult good = passing("fp16/a");
  const CheckResult bad = failing("fp16/a", {{"tie", 5}});
  const std::vector<std::tuple<CheckResult, CheckResult, CheckChange::Kind>> cases{
      {good, bad, regressed},
      {good, ended("fp16/a", Status::error, "hang"), regressed},
      {bad, failing("fp16/a", {{"tie", 6}}), regressed},
      {bad, failing("fp16/a", {{"tie", 1}, {"nan", 1}}), regressed},
      {bad, failing("fp16/a", {{"tie", 4}}), changed},
      {bad, good, fixed},
      {bad, ended("fp16/a", Status::skip, "absent"), no_longer_judged},
      {ended("fp16/a", Status::skip, "absent"), good, newly_judged},
  };
  for (const auto& [before, after, kind] : cases) {
    const Diff diff = diff_reports(report_of({before}), report_of({after}));
    EXPECT_EQ(diff.count(kind), 1U) << diff_text(diff);
  }
  EXPECT_EQ(diff_reports(report_of({good}), report_of({})).count(no_longer_judged), 1U);
  EXPECT_EQ(diff_text(diff_reports(rich_report("x"), rich_report("x"))),
            "environment: the same\n\nno check changed\n");
}

TEST(Diff, ComparesCountsOnlyOfTheSameCasesAndNamesWhatElseChanged) {
  Report after = report_of({sampled(failing("fp16/a", {{"tie", 9}}))});
  after.settings.seed = 2;
  after.environment.toolchain.version = "6.4\x1b[2J";
  const Diff diff = diff_reports(report_of({sampled(failing("fp16/a", {{"tie", 5}}))}), after);
  EXPECT_EQ(diff_text(diff),
            "environment:\n  toolchain: rocm 6.3.42134 -> rocm 6.4\ufffd[2J\n  seed: 1 -> 2\n\n"
            "no check changed\n");
}

}  // namespace
}  // namespace hipconform
