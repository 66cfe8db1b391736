// What a gate and `diff` make of checks that stop being judged, of newer checks, and of other wrong
// results.
#include <gmock/gmock.h>

#include "reports/compare/diff.hpp"
#include "reports/gate/verdict.hpp"
#include "reports/render/formats.hpp"
#include "reports/render/terminal.hpp"
#include "tests/reports/samples.hpp"

namespace hipconform {
namespace {

using namespace samples;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

const std::string old_id = "fp16/hceil";
const std::string new_id = "contexts/fp16.hceil";

CheckResult skip(const std::string& id) { return ended(id, Status::skip, "absent"); }

Report run_with(std::vector<CheckResult> checks) {
  checks.push_back(passing("fp16/hfloor"));
  return report_of(std::move(checks));
}

Verdict gate(const Report& report, const std::string& file) {
  return judge(report, parse_expectations(file));
}
bool is_green(const Report& report, const std::string& file) {
  return gate(report, file).status == ExitStatus::conforms;
}
bool is_worse(const Report& before, const Report& after) {
  return diff_reports(before, after).is_worse();
}

CheckResult litmus(bool control_fires) {
  CheckResult check = passing("fence/SB.workgroup");
  check.litmus = {{.name = "SB", .confidence = control_fires ? 0.9 : 0}};
  if (!control_fires) check.status = Status::inconclusive;
  return check;
}

TEST(Coverage, ACheckThatStopsBeingJudgedFailsTheGateAndDiff) {
  for (const CheckResult& judged : {passing(old_id), failing(old_id, {{"tie", 1}})}) {
    const Report before = run_with({judged, skip("fp16/hrint")});
    const std::string file = updated_expectations("", before);
    EXPECT_TRUE(is_green(before, file));
    for (const Status status : {Status::skip, Status::inconclusive}) {
      const Report after = run_with({ended(old_id, status, "why"), skip("fp16/hrint")});
      const Verdict verdict = gate(after, file);
      EXPECT_EQ(verdict.headline + ": " + verdict.explanation,
                "GATE FAILED: 1 check no longer judged");
      EXPECT_THAT(terminal_summary(after, verdict),
                  AllOf(HasSubstr("NOT JUDGED 1"), HasSubstr(old_id)));
      EXPECT_THAT(junit_xml(after, verdict), HasSubstr("<failure message=\"no longer judged"));
      EXPECT_TRUE(is_worse(before, after));
      EXPECT_TRUE(is_green(after, updated_expectations(file, after)));
    }
  }
}

TEST(Coverage, ThatWasGainedIsWatchedOnceItIsRecorded) {
  const Report without = run_with({skip(old_id)});
  const Report with = run_with({passing(old_id)});
  const std::string file = updated_expectations("", without);
  EXPECT_TRUE(is_green(with, file));
  EXPECT_FALSE(is_worse(without, with));
  EXPECT_FALSE(is_green(without, updated_expectations(file, with)));
}

TEST(Coverage, IsStillWatchedAfterTheToolchainChanges) {
  const std::string file = updated_expectations("", run_with({passing(old_id)}));
  Report upgraded = run_with({skip(old_id)});
  upgraded.environment.toolchain.version = "7.0";
  EXPECT_FALSE(is_green(upgraded, file));
  const std::string both = updated_expectations(file, upgraded);
  EXPECT_TRUE(is_green(upgraded, both));
  EXPECT_FALSE(is_green(run_with({skip(old_id)}), both));
}

TEST(Coverage, OfAnotherArchIsNoGuideAndTheSummarySaysSo) {
  Report other = run_with({skip(old_id)});
  other.environment.target.arch = "gfx942";
  const Verdict verdict = gate(other, updated_expectations("", run_with({passing(old_id)})));
  EXPECT_EQ(verdict.status, ExitStatus::conforms);
  EXPECT_THAT(verdict.remarks,
              ::testing::Contains(HasSubstr("does not say which checks must be judged")));
}

TEST(Coverage, IsStillWatchedWithOtherFeaturesOfTheArch) {
  Report recorded = run_with({passing(old_id)});
  recorded.environment.target.arch = "gfx90a:xnack-";
  Report other = run_with({skip(old_id)});
  other.environment.target.arch = "gfx90a:xnack+";
  EXPECT_FALSE(is_green(other, updated_expectations("", recorded)));
}

TEST(Coverage, OfAFilteredRunLeavesTheOtherChecksAsTheyWere) {
  const std::string whole = updated_expectations(
      "", run_with({passing(old_id), skip("warp/__any"), passing("warp/__all")}));
  Report filtered = run_with({skip(old_id)});
  filtered.settings.filters = {"fp16"};
  const std::string file = updated_expectations(whole, filtered);
  EXPECT_EQ(updated_expectations(file, filtered), file);
  EXPECT_TRUE(is_green(run_with({skip(old_id), skip("warp/__any")}), file));
  EXPECT_FALSE(is_green(run_with({skip("warp/__all")}), file));
}

TEST(Coverage, IsNotLearntFromARunThatOnlyCompiled) {
  const std::string file = updated_expectations("", run_with({passing(old_id)}));
  Report compiled = report_of({skip(old_id)});
  compiled.settings.compile_only = true;
  EXPECT_EQ(updated_expectations(file, compiled), file);
}

TEST(Coverage, AControlThatFiresOnlySometimesChangesNothing) {
  const Report fired = run_with({litmus(true)});
  const Report silent = run_with({litmus(false)});
  const std::string file = updated_expectations("", fired);
  EXPECT_EQ(updated_expectations("", silent), file);
  EXPECT_TRUE(is_green(silent, file));
  EXPECT_FALSE(is_worse(fired, silent));
  const Report skipped = run_with({skip("fence/SB.workgroup")});
  EXPECT_FALSE(is_green(skipped, file));
  EXPECT_TRUE(is_worse(silent, skipped));
}

TEST(NewerChecks, AreShownAndGateOnceTheFileIsUpdated) {
  const std::string old_file = R"({"expectations_version": 1, "entries": []})";
  const Report report = run_with({failing(new_id, {{"with_constants", 1}}), skip(old_id)});
  const Verdict verdict = gate(report, old_file);
  EXPECT_EQ(verdict.status, ExitStatus::conforms);
  EXPECT_THAT(terminal_summary(report, verdict),
              AllOf(HasSubstr("FAIL IN NEWER CHECK 1"),
                    HasSubstr("NOT GATED until --update-expect"), Not(HasSubstr("CONFORMS"))));
  EXPECT_TRUE(is_green(run_with({ended(new_id, Status::error, "a crash")}), old_file));
  EXPECT_FALSE(is_green(run_with({failing(old_id, {{"tie", 1}})}), old_file));
  EXPECT_EQ(judge(report, {}).status, ExitStatus::deviates);

  const std::string updated =
      updated_expectations(old_file, run_with({passing(new_id), skip(old_id)}));
  EXPECT_FALSE(is_green(report, updated));
  Report other_machine = report;
  other_machine.environment.target.arch = "gfx942";
  EXPECT_TRUE(is_green(other_machine, updated));
  EXPECT_FALSE(is_green(other_machine, updated_expectations("", run_with({}))));
}

TEST(NewerChecks, ThatCrashGateOnceTheFileIsUpdated) {
  const Report report = run_with({ended(new_id, Status::error, "a crash")});
  EXPECT_FALSE(is_green(
      report, updated_expectations(R"({"expectations_version": 1, "entries": []})", report)));
}

TEST(Pins, DoNotExcuseFarMoreMismatchesWithAnotherSeed) {
  const auto run_of = [](std::uint64_t seed, std::uint64_t mismatches) {
    Report report = run_with({sampled(failing(old_id, {{"rounding", mismatches}}))});
    report.settings.seed = seed;
    return report;
  };
  for (const Report& pinned : {run_of(1, 5), run_with({failing(old_id, {{"rounding", 5}})})}) {
    const std::string file = updated_expectations("", pinned);
    EXPECT_TRUE(is_green(run_of(2, 40), file));
    EXPECT_FALSE(is_worse(run_of(1, 5), run_of(2, 40)));
    EXPECT_FALSE(is_green(run_of(2, 4000), file));
    EXPECT_TRUE(is_worse(pinned, run_of(2, 4000)));
  }
}

TEST(Diff, CountsAFallbackToTheEmulatorAsLostCoverage) {
  const Report on_gpu = run_with({});
  Report emulated = on_gpu;
  emulated.environment.target.kind = TargetKind::emulator;
  EXPECT_TRUE(is_worse(on_gpu, emulated));
  EXPECT_FALSE(is_worse(emulated, on_gpu));
  Report fallback = emulated;
  fallback.environment.target.fallback = true;
  EXPECT_THAT(diff_text(diff_reports(emulated, fallback)),
              HasSubstr("the emulator stands in for a GPU"));
}

Report with_digest(std::uint64_t digest) {
  CheckResult check = failing(old_id, {{"value", 5}});
  check.mismatch_digest = digest;
  return run_with({check});
}

TEST(Pins, HoldADigestOfTheWrongResults) {
  const std::string file = updated_expectations("", with_digest(0xabc));
  EXPECT_THAT(file, HasSubstr(R"({"whole": {"value": 5, "digest": "abc"}})"));
  EXPECT_TRUE(is_green(with_digest(0xabc), file));
  EXPECT_EQ(gate(with_digest(0xabd), file).checks[0].gate_status, GateStatus::changed_failure);
  EXPECT_TRUE(is_worse(with_digest(0xabc), with_digest(0xabd)));

  const std::string without = updated_expectations("", with_digest(0));
  EXPECT_TRUE(is_green(with_digest(0xabd), without));
  EXPECT_FALSE(is_green(with_digest(0xabd), updated_expectations(without, with_digest(0xabc))));
}

TEST(Diff, TakesTheWorstErrorWhereAReportHasNoDigest) {
  Report before = with_digest(0);
  before.checks[0].worst_error = WorstError{5.5};
  Report after = before;
  EXPECT_FALSE(is_worse(before, after));
  after.checks[0].worst_error->ulps = 30345;
  EXPECT_TRUE(is_worse(before, after));
}

TEST(Diff, CountsFewerChecksOrCasesAsLostCoverage) {
  const Report before = run_with({failing(old_id, {{"tie", 1}}), litmus(true)});
  EXPECT_TRUE(is_worse(before, report_of({})));
  for (std::size_t k = 0; k < before.checks.size(); ++k) {
    Report after = before;
    after.checks[k].planned = after.checks[k].compared = 1;
    EXPECT_THAT(diff_text(diff_reports(before, after)), HasSubstr("65,536 -> 1 case"));
    after.settings.seed = 2;
    EXPECT_TRUE(is_worse(before, after));
    after.checks[k].planned = after.checks[k].compared = 65000;
    EXPECT_FALSE(is_worse(before, after));
  }
}

}  // namespace
}  // namespace hipconform
