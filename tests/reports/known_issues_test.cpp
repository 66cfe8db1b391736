#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "base/files.hpp"
#include "base/text.hpp"
#include "reports/gate/known_failures.hpp"
#include "reports/render/html.hpp"
#include "reports/render/known_issues.hpp"
#include "reports/render/terminal.hpp"
#include "tests/reports/samples.hpp"
#include "tests/support/product.hpp"

namespace hipconform {
namespace {

using namespace samples;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

const Expectations automatic = Expectations::of_known_issues();

Report on_rocm(const std::string& version, std::vector<CheckResult> checks) {
  Report report = report_of(std::move(checks));
  report.environment.toolchain.version = version;
  report.settings.depth = Depth::quick;
  return report;
}

// As every measured release of ROCm gives it.
CheckResult truncating() {
  CheckResult check = failing("fp16/__half2int_rn", {{"rounding", 10240}, {"tie", 1024}});
  check.mismatch_digest = 0x570b0020f;
  return check;
}

std::vector<std::string> causes_of(const CheckResult& check, const Report& report) {
  std::vector<std::string> ids;
  for (const KnownIssue* issue : match_known_issues(check, report).issues) ids.push_back(issue->id);
  return ids;
}

// What a quick run on `arch` gives, if the release fails just as it was measured to.
Report measured_run(const MeasuredRelease& release, const std::string& arch) {
  Report report = on_rocm(release.name, {});
  report.environment.target.arch = arch;
  for (const auto& [id, entry] : release.failures.in_force(report)) {
    const Pin& pin = entry->checks.at(id);
    ClassCounts counts;
    for (const std::string& name : pin.classes) counts[name] = 1;
    Sample sample{.whole = true};
    if (!pin.counts.contains(sample)) sample = {false, Depth::quick, 1};
    if (pin.counts.contains(sample)) counts = pin.counts.at(sample);
    if (counts.empty()) continue;
    CheckResult check = failing(id, counts);
    check.planned = check.compared = check.mismatches + 1;
    check.exhaustive = sample.whole;
    check.mismatch_digest = pin.digests.contains(sample) ? pin.digests.at(sample) : 0;
    check.examples.resize(1);
    check.examples.front().text = "an example " + entry->issues.front()->message;
    report.checks.push_back(check);
  }
  report.settings.selected = report.checks.size();
  return report;
}

TEST(KnownIssues, AffectJustTheReleasesWhoseFailuresNameThem) {
  std::map<std::string, std::set<std::string>> releases;
  for (const MeasuredRelease& release : measured_releases()) {
    for (const ExpectationEntry& entry : release.failures.entries()) {
      for (const KnownIssue* issue : entry.issues) releases[issue->id].insert(release.name);
      for (const auto& [id, pin] : entry.checks) {
        EXPECT_NE(testing::catalogue().find(id), nullptr) << id;
        EXPECT_EQ(entry.issues.empty(), !pin.expects_failure()) << id;
      }
    }
  }
  EXPECT_EQ(releases.size(), known_issues().size());
  for (const KnownIssue& issue : known_issues()) {
    EXPECT_THAT(issue.affects, ::testing::ElementsAreArray(releases[issue.id])) << issue.id;
    EXPECT_THAT(issues_seen_in(issue.check), ::testing::Contains(&issue)) << issue.id;
    EXPECT_FALSE(releases[issue.id].contains(issue.fixed_in)) << issue.id;
  }
}

TEST(KnownIssues, AreTheSourceOfTheDeviationsPage) {
  EXPECT_TRUE(read_file(HIP_CONFORM_SOURCE_DIR "/docs/rocm-deviations.md", 1 << 20)
                  .ends_with("\n" + issue_markdown()))
      << "replace its end with the output of `hip-conform list --known-issues --markdown`";
  EXPECT_THAT(issue_markdown(), HasSubstr("(int)4) = 1, not 2 | yes | fixed | fixed |"));
}

TEST(KnownIssues, ExplainEveryMeasuredFailureWhateverTheVersion) {
  for (const MeasuredRelease& release : measured_releases()) {
    if (release.toolchain != "rocm") continue;
    for (const char* arch : {"gfx90a", "gfx942", "gfx1010", "gfx1102", "gfx1201"}) {
      Report report = measured_run(release, arch);
      EXPECT_GT(report.checks.size(), 200);
      report.environment.toolchain.version = "9.9.1";
      const Verdict verdict = judge(report, automatic);
      EXPECT_EQ(verdict.headline, "AS EXPECTED") << terminal_summary(report, verdict);
    }
  }
}

TEST(KnownIssues, ExplainAFailureButChangeNoVerdict) {
  Report report = on_rocm("6.3.99", {truncating()});
  report.settings.options = {"-O2"};
  name_known_issues(report);
  EXPECT_THAT(report.checks.front().known_issues, ElementsAre("half-to-int-rounding"));
  EXPECT_EQ(judge(report, {}).status, ExitStatus::deviates);
  EXPECT_EQ(judge(report, automatic).status, ExitStatus::conforms);
  report.environment.toolchain.name = "cuda";
  EXPECT_EQ(judge(report, automatic).status, ExitStatus::deviates);
}

TEST(KnownIssues, DoNotExplainAnotherFaultInTheSameFunction) {
  std::vector<CheckResult> faults(5, truncating());
  faults[0].mismatch_digest += 1;
  faults[1] = failing(faults[1].id, {{"rounding", 10241}, {"tie", 1024}});
  faults[2] = failing(faults[2].id, {{"rounding", 10240}, {"tie", 1024}, {"value", 1}});
  faults[3] = failing(faults[3].id, {{"tie", 1024}});
  faults[4].intermittent = true;
  for (CheckResult& fault : faults) {
    fault.known_issues = {"half-to-int-rounding"};  // A report cannot excuse itself.
    const Report report = on_rocm("6.3.42134", {fault});
    EXPECT_THAT(causes_of(fault, report), IsEmpty());
    const Verdict verdict = judge(report, automatic);
    EXPECT_EQ(verdict.status, ExitStatus::deviates);
    EXPECT_THAT(verdict.checks.front().detail, HasSubstr("its known issue half-to-int-rounding"));
  }
}

TEST(KnownIssues, TellBuildFailuresApartByTheirMessage) {
  CheckResult check = failing("groups/nested_tile.size", {{"does_not_build", 1}});
  check.examples.clear();
  const Report report = on_rocm("6.3.42134", {});
  check.reason = "does not build: undefined template 'impl::tiled_partition_internal<1>'";
  EXPECT_THAT(causes_of(check, report), ElementsAre("nested-tile"));
  check.reason = "does not build: expected ';'";
  EXPECT_THAT(causes_of(check, report), IsEmpty());
}

TEST(KnownIssues, ExplainFewerCasesOnlyWhereTheRunHasFewer) {
  const CheckResult fewer = failing("fp16/__half2int_rn", {{"rounding", 100}});
  Report report = on_rocm("6.3.42134", {});
  EXPECT_THAT(causes_of(fewer, report), IsEmpty());
  report.settings.relaxations = {{"finite_math", "-ffast-math"}};
  EXPECT_THAT(causes_of(fewer, report), ElementsAre("half-to-int-rounding"));
  CheckResult other = truncating();
  other.mismatch_digest += 1;
  EXPECT_THAT(causes_of(other, report), IsEmpty());
}

TEST(KnownIssues, DoNotExplainTheExpressionsOfAnotherSeed) {
  CheckResult check = sampled(failing("compiler/generated.integer.13", {{"value", 5}}));
  check.examples.front().expression = "short a, short b: a / b";
  Report report = on_rocm("7.2.53211", {});
  report.settings.depth = Depth::exhaustive;
  EXPECT_THAT(causes_of(check, report), ElementsAre("narrow-signed-division"));
  report.settings.seed = 2;
  EXPECT_THAT(causes_of(check, report), IsEmpty());
}

TEST(ExpectAuto, SaysWhatAnUpgradeFixedAndFailsOnALostCheck) {
  Report report = on_rocm("6.4.43484", {truncating(), passing("devlib/__uhadd")});
  report.checks[1].exhaustive = false;
  const Verdict verdict = judge(report, automatic);
  EXPECT_EQ(verdict.status, ExitStatus::conforms);
  EXPECT_THAT(verdict.remarks, ElementsAre("FIXED since 6.3.3: unsigned-halving-add."));

  report.checks[1] = ended("devlib/__uhadd", Status::skip, "the headers lack it");
  report.checks[1].skip_kind = SkipKind::unsupported;
  EXPECT_EQ(judge(report, automatic).explanation, "1 check no longer judged");
  report.checks[1].skip_kind = SkipKind::environment;
  EXPECT_EQ(judge(report, automatic).status, ExitStatus::conforms);
}

TEST(ExpectAuto, LiesUnderATeamsFileWhichRepeatsNothingOfIt) {
  const Report report = on_rocm("6.3.42134", {truncating(), failing("fp16/__hadd", {{"tie", 1}})});
  EXPECT_EQ(judge(report, automatic).status, ExitStatus::deviates);
  const std::string team = updated_expectations("", report, automatic);
  EXPECT_THAT(team, AllOf(HasSubstr("fp16/__hadd"), Not(HasSubstr("__half2int_rn"))));
  EXPECT_EQ(judge(report, automatic.under(parse_expectations(team))).status, ExitStatus::conforms);
  EXPECT_EQ(judge(report, parse_expectations(team)).status, ExitStatus::deviates);

  const Expectations strict = parse_expectations(R"({"expectations_version": 2, "entries": [
      {"reason": "We rely on it.", "checks": {"fp16/__half2int_rn": "pass"}}]})");
  EXPECT_EQ(judge(on_rocm("6.3.42134", {truncating()}), automatic.under(strict)).status,
            ExitStatus::deviates);
}

TEST(Upgrade, TheGateSaysWhatIsTheSameNewAndFixedAndKeepsEveryReason) {
  const std::string file =
      R"({"expectations_version": 2, "scope": {"version": "6.3.1"}, "entries": [
      {"reason": "Ticket A.", "checks": {"fp16/a": {"whole": {"tie": 1}}}},
      {"reason": "Ticket B.", "checks": {"fp16/b": {"whole": {"tie": 1}}}},
      {"reason": "Ticket C.", "checks": {"fp16/c": {"whole": {"tie": 1}}}}]})";
  const Report report =
      on_rocm("6.3.2", {failing("fp16/a", {{"tie", 1}}), failing("fp16/b", {{"tie", 2}}),
                        passing("fp16/c"), failing("fp16/d", {{"tie", 1}})});
  const Verdict verdict = judge(report, parse_expectations(file));
  EXPECT_EQ(verdict.explanation,
            "1 new failure, 1 changed failure, 1 expected only in another setup, 1 fixed");
  EXPECT_THAT(terminal_summary(report, verdict),
              AllOf(HasSubstr("SAME AS BEFORE 1  Ticket A."), HasSubstr("CHANGED 1  Ticket B."),
                    HasSubstr("FIXED 1  Ticket C.")));
  const Verdict after = judge(report, parse_expectations(updated_expectations(file, report)));
  EXPECT_EQ(after.status, ExitStatus::conforms);
  EXPECT_EQ(after.checks[0].known_reason, "Ticket A.");
  EXPECT_EQ(after.checks[1].known_reason, "Ticket B.");
}

class SummaryByCause : public ::testing::Test {
 protected:
  SummaryByCause() : report(measured_run(measured_releases().at(1), "gfx942")) {
    report.checks.push_back(failing("fp16/__hadd", {{"tie", 1}}));
    report.checks.back().examples.front().text = "a long example" + std::string(200, '.') + "end";
  }

  std::vector<std::string> lines(const Expectations& expectations) const {
    const std::string text = terminal_summary(report, judge(report, expectations));
    const std::vector<std::string_view> pieces = split(text, "\n");
    return {pieces.begin(), pieces.end() - 1};
  }

  Report report;
};

TEST_F(SummaryByCause, PutsTheUnexplainedFirstAndThenTheWorstOnOneScreen) {
  const std::vector<std::string> summary = lines({});
  EXPECT_LE(summary.size(), terminal_lines);
  EXPECT_THAT(summary[0], StartsWith("UNEXPLAINED 1"));
  EXPECT_THAT(summary[2], HasSubstr("wrong on ordinary values"));
  EXPECT_THAT(summary[3], HasSubstr("half-to-int-rounding: __half2int_rn(1.5) = 1, not 2"));
  EXPECT_THAT(joined(summary, "\n"),
              AllOf(HasSubstr("release-write-back"), HasSubstr("does not build, from"),
                    HasSubstr("Next: hip-conform explain fp16/__hadd")));
  EXPECT_THAT(summary.back(), ::testing::EndsWith("; 1 unexplained"));
}

TEST_F(SummaryByCause, OfARedGateEndsWithWhatBrokeAndHidesTheKnown) {
  const std::vector<std::string> summary = lines(automatic);
  ASSERT_LT(summary.size(), 15);
  EXPECT_THAT(summary[2], ::testing::MatchesRegex("KNOWN [0-9]+  as expected.*"));
  EXPECT_THAT(summary[summary.size() - 4],
              AllOf(StartsWith("Broke: fp16/__hadd: a long"), ::testing::EndsWith("end")));
  EXPECT_EQ(summary.back(), "GATE FAILED: 1 new failure");
}

TEST_F(SummaryByCause, NamesWhatPreventsManyChecksHoweverManyFail) {
  for (int k = 0; k < 60; ++k) {
    report.checks.push_back({.id = "bf16/" + std::to_string(k),
                             .status = Status::skip,
                             .reason = "a header is missing"});
    report.checks.back().skip_kind = SkipKind::environment;
  }
  EXPECT_THAT(lines({}), ::testing::Contains("60 checks skipped, since a header is missing."));
}

TEST_F(SummaryByCause, ThePageBeginsWithACertificate) {
  const std::string page = html_page(report, judge(report, automatic), {});
  EXPECT_THAT(
      page.substr(0, page.find("</header>")),
      AllOf(HasSubstr("GATE FAILED"), HasSubstr(R"(<a href="#fp16/__hadd">)"),
            HasSubstr("What was tested"), HasSubstr("What was not"),
            HasSubstr("wrong on ordinary values"), HasSubstr(R"(href="#half-to-int-rounding")")));
  EXPECT_THAT(page, AllOf(HasSubstr(R"(id="fp16/__hadd")"), HasSubstr("hip_fixed::__half2int_rn")));
}

}  // namespace
}  // namespace hipconform
