#include <gmock/gmock.h>

#include "base/files.hpp"
#include "reports/gate/verdict.hpp"
#include "tests/reports/samples.hpp"

namespace hipconform {
namespace {

using namespace samples;
using ::testing::HasSubstr;
using ::testing::Not;

std::string file_with(const std::string& pin, const std::string& scope = "{}") {
  return R"({"expectations_version": 1, "entries": [{"reason": "known", "scope": )" + scope +
         R"(, "checks": {"fp16/a": )" + pin + "}}]}";
}

int status_of(const Report& report, const std::string& expectations = "") {
  return static_cast<int>(
      judge(report, expectations.empty() ? Expectations{} : parse_expectations(expectations))
          .status);
}

Report on(const std::string& arch, std::vector<CheckResult> checks) {
  Report report = report_of(std::move(checks));
  report.environment.target.arch = arch;
  return report;
}

CheckResult ties(std::uint64_t count) { return failing("fp16/a", {{"tie", count}}); }

CheckResult sliced(CheckResult check) {
  check.slice = {1, 2};
  return check;
}

TEST(Verdict, GivesTheDocumentedExitStatuses) {
  const CheckResult good = passing("fp16/b");
  const CheckResult skipped = ended("fp16/c", Status::skip, "no such feature");
  EXPECT_EQ(status_of(report_of({good, skipped})), 0);
  EXPECT_EQ(status_of(report_of({good, ended("fp16/c", Status::inconclusive, "quiet")})), 0);
  EXPECT_EQ(status_of(report_of({good, ties(1)})), 1);
  EXPECT_EQ(status_of(report_of({ties(1), ended("fp16/c", Status::error, "crash")})), 3);
  EXPECT_EQ(status_of(report_of({skipped})), 3);
  EXPECT_EQ(status_of(report_of({})), 3);

  Report cut_short = report_of({good});
  cut_short.interrupted = true;
  EXPECT_EQ(status_of(cut_short), 3);
  Report incomplete = report_of({good});
  incomplete.settings.selected = 2;
  EXPECT_EQ(status_of(incomplete), 3);
  Report hollow = report_of({good});
  hollow.checks[0].compared = 0;
  EXPECT_EQ(status_of(hollow), 3);
}

TEST(Verdict, AFallbackNeverPassesButStillFails) {
  Report report = report_of({ties(5)});
  report.environment.target.fallback = true;
  EXPECT_EQ(status_of(report), 1);
  EXPECT_EQ(status_of(report, file_with(R"(["tie"])")), 3);
}

TEST(Verdict, NeedsACheckThatRanAndWasJudged) {
  EXPECT_EQ(status_of(report_of({ended("fp16/a", Status::inconclusive, "a silent control")})), 3);
  Report report = report_of({failing("fp16/a", {{"does_not_build", 1}})});
  report.settings.compile_only = true;
  EXPECT_EQ(status_of(report), 1);
  EXPECT_EQ(status_of(report, file_with(R"(["does_not_build"])")), 3);
}

TEST(Expectations, PinTheKindOfFailure) {
  using enum GateStatus;
  const std::string whole = R"({"whole": {"tie": 100}})";
  const std::string this_sample = R"({"exhaustive/1": {"tie": 100}})";
  const std::string other_seed = R"({"exhaustive/2": {"tie": 100, "rare": 2}})";
  const CheckResult pass = passing("fp16/a");
  const CheckResult two_kinds = failing("fp16/a", {{"tie", 100}, {"nan", 1}});
  CheckResult flaky = ties(100);
  flaky.intermittent = true;
  CheckResult partial = ties(100);
  partial.compared -= 1;
  const std::vector<std::tuple<std::string, CheckResult, GateStatus>> cases{
      {whole, ties(100), known_failure},
      {whole, ties(101), changed_failure},
      {whole, ties(99), changed_failure},
      {whole, two_kinds, changed_failure},
      {whole, flaky, changed_failure},
      {whole, partial, changed_failure},
      {whole, failing("fp16/a", {{"does_not_build", 1}}), changed_failure},
      {whole, failing("fp16/b", {{"tie", 100}}), new_failure},
      {whole, pass, unexpected_pass},
      {whole, ended("fp16/a", Status::skip, "no such feature"), not_reached},
      {whole, sampled(ties(7)), known_failure},
      {whole, sampled(two_kinds), changed_failure},
      {whole, sampled(pass), not_reached},
      {whole, sliced(ties(60)), known_failure},
      {whole, sliced(ties(101)), changed_failure},
      {whole, sliced(two_kinds), changed_failure},
      {whole, sliced(pass), not_reached},
      {this_sample, sampled(ties(100)), known_failure},
      {this_sample, sampled(ties(99)), changed_failure},
      {this_sample, sampled(pass), unexpected_pass},
      {other_seed, sampled(ties(93)), known_failure},
      {other_seed, sampled(failing("fp16/a", {{"rare", 2}})), changed_failure},
      {other_seed, sampled(pass), unexpected_pass},
      {other_seed, ties(9000), changed_failure},  // The whole domain holds the rare cases too.
      {R"({"exhaustive/2": {"rare": 2}})", sampled(pass), not_reached},
      {R"({"full/1": {"tie": 100}})", sampled(pass), not_reached},
      {R"({"exhaustive/1": {}, "whole": {"tie": 1}})", sampled(ties(1)), new_failure},
      {R"(["tie"])", ties(12345), known_failure},
      {R"(["tie", "nan"])", ties(1), changed_failure},
      {R"(["tie", "intermittent"])", flaky, known_failure},
      {R"(["tie"])", sampled(pass), unexpected_pass},
      {R"("pass")", ties(1), new_failure},
      {R"("pass")", pass, unremarkable},
      {R"("pass")", ended("fp16/a", Status::skip, "no such function"), missing_pass},
      {R"("pass")", ended("fp16/a", Status::inconclusive, "a silent control"), missing_pass},
  };
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const auto& [pin, check, gate_status] = cases[index];
    const Verdict verdict =
        judge(report_of({check, passing("fp16/z")}), parse_expectations(file_with(pin)));
    EXPECT_EQ(name_of(verdict.checks[0].gate_status), name_of(gate_status)) << "case " << index;
    EXPECT_EQ(static_cast<int>(verdict.status), fails_gate(gate_status) ? 1 : 0)
        << "case " << index;
  }
}

TEST(Expectations, ApplyOnlyInTheirScope) {
  const Report report = on("gfx90a:sramecc+:xnack-", {ties(1)});
  for (const char* scope :
       {R"({"arch": "GFX90A ", "headers": " Vendor"})", R"({"arch": ["gfx1100", "gfx9*"]})",
        R"({"version": "6.3.*"})",
        R"({"toolchain": "rocm", "headers": "vendor", "options": [], "target": "gpu"})"}) {
    EXPECT_EQ(status_of(report, file_with(R"(["tie"])", scope)), 0) << scope;
  }
  for (const char* scope :
       {R"({"arch": "gfx90"})", R"({"arch": "gfx90a:sramecc+:xnack+"})", R"({"version": "6.4.*"})",
        R"({"toolchain": "cuda"})", R"({"headers": "reference"})", R"({"options": ["-O1"]})",
        R"({"target": "emulator"})", R"({"profile": "hip"})"}) {
    const Verdict verdict = judge(report, parse_expectations(file_with(R"(["tie"])", scope)));
    EXPECT_EQ(verdict.status, ExitStatus::deviates) << scope;
    // The entry is from before an upgrade if only its version or its options differ.
    std::vector<::testing::Matcher<std::string>> remarks{
        HasSubstr("NO EXPECTATION APPLIES: this run's ")};
    if (std::string_view(scope).starts_with(R"({"version")") ||
        std::string_view(scope).starts_with(R"({"options")"))
      remarks.emplace_back(HasSubstr("SAME AS BEFORE and FIXED compare"));
    EXPECT_THAT(verdict.remarks, ::testing::ElementsAreArray(remarks)) << scope;
  }
}

TEST(Expectations, NameAnIdThatNoCheckHasUnlessTheRunIsFiltered) {
  Report report = report_of({passing("fp16/b")});
  const Expectations file = parse_expectations(file_with(R"(["tie"])"));
  EXPECT_THAT(judge(report, file).remarks, ::testing::ElementsAre(HasSubstr("such as fp16/a")));
  report.settings.filters = {"fp16/b"};
  EXPECT_THAT(judge(report, file).remarks, ::testing::IsEmpty());
}

const std::string hand_written =
    "\xef\xbb\xbf// Ours.\r\n"
    "{\"expectations_version\": 1,\r\n"
    " \"entries\": [ /* first */\r\n"
    "  {\"reason\": \"truncates\",\r\n"
    "   \"scope\": {\"arch\": [\"gfx1100\", \"gfx942\"]},\r\n"
    "   \"checks\": {\"fp16/a\": {\"whole\": {\"tie\": 100}}} // seen twice\r\n"
    "  }\r\n"
    "]}\r\n";

TEST(Expectations, AcceptHandWritingAndNameTheLineOfAMistake) {
  EXPECT_EQ(status_of(report_of({ties(100)}), hand_written), 0);
  const std::vector<std::array<std::string, 3>> mistakes{
      {"n\": 1", "n\": 3", ":2: \"expectations_version\" must be 1 or 2"},
      {"expectations_version", "schema_version", ":2: not an expectation file"},
      {"\"truncates\"", "\" \"", ":4: \"reason\" is empty"},
      {"\"reason\"", "\"why\"",
       ":4: \"why\" is not known here; use reason, known_issues, scope, checks"},
      {"\"arch\"", "\"archs\"", ":5: \"archs\" is not known"},
      {"\"arch\"", "\"target\"", ":5: \"target\" must be gpu or emulator"},
      {"\"gfx942\"", "\"gfx942\",", ":5: not valid JSON"},
      {"fp16/a", "fp16/*", ":6: \"fp16/*\" is not the id of one check"},
      {"whole", "quick", R"(:6: "quick" must be "whole", or a depth and a seed)"},
      {"100}", "\"100\"}", ":6: \"tie\" must be a whole number"},
      {R"({"tie": 100})", "{}", ":6: \"whole\" counts no mismatch"},
      {R"("whole": {"tie": 100})", R"("quick/1": {"tie": 0})", ":6: \"fp16/a\" must say how"},
      {"100}", R"(100, "digest": "0x1"})", ":6: \"digest\" must be hex digits"},
      {R"({"whole": {"tie": 100}})", "true", ":6: \"fp16/a\" must say how the check fails"},
  };
  for (const auto& [right, wrong, message] : mistakes) {
    std::string text = hand_written;
    text.replace(text.find(right), right.size(), wrong);
    EXPECT_THAT(refusal_of([&] { parse_expectations(text); }), HasSubstr(message));
  }
}

TEST(Expectations, MangledFilesAreRefusedOrCanBeUpdated) {
  auto random = seeded(4);
  const Report report = report_of({ties(7), failing("fp16/b", {{"nan", 1}})});
  int accepted = 0;
  for (int round = 0; round < 5000; ++round) {
    const std::string text = mangled(hand_written, random);
    if (refusal_of([&] { parse_expectations(text); }) != "accepted") continue;
    ++accepted;
    ASSERT_EQ(status_of(report, updated_expectations(text, report)), 0) << text;
  }
  EXPECT_GT(accepted, 100);
}

TEST(UpdateExpectations, KeepsCommentsReasonsAndOtherScopes) {
  const std::string text = updated_expectations(hand_written, report_of({ties(50)}));
  const std::size_t entries = hand_written.find("\r\n \"entries");
  EXPECT_THAT(text,
              ::testing::StartsWith(
                  "\xef\xbb\xbf// Ours.\r\n{\"expectations_version\": 2, \"must_pass_list\": 1," +
                  hand_written.substr(entries, hand_written.rfind("\r\n]}") - entries)));
  EXPECT_EQ(std::ranges::count(text, '\n'), std::ranges::count(text, '\r'));
  EXPECT_EQ(judge(report_of({ties(50)}), parse_expectations(text)).checks[0].known_reason,
            "truncates");
  EXPECT_EQ(status_of(on("gfx942", {ties(100)}), text), 0);

  const std::string fixed = updated_expectations(text, report_of({passing("fp16/a")}));
  EXPECT_EQ(status_of(report_of({passing("fp16/a")}), fixed), 0);
  EXPECT_EQ(status_of(on("gfx942", {passing("fp16/a")}), fixed), 1);
}

TEST(UpdateExpectations, SharesAnEntryBetweenArchitecturesAndDropsAMendedOne) {
  const std::string first = updated_expectations("", report_of({ties(5)}));
  const std::string both = updated_expectations(first, on("gfx942", {ties(5)}));
  EXPECT_THAT(both, HasSubstr(R"("arch": ["gfx1100", "gfx942"])"));
  EXPECT_EQ(parse_expectations(both).entries().size(), 1U);
  EXPECT_THAT(updated_expectations(first, report_of({passing("fp16/a")})),
              Not(HasSubstr("fp16/a")));
}

TEST(UpdateExpectations, LearnsNothingFromErrorsOrSlices) {
  const std::string text = updated_expectations("", report_of({ties(5)}));
  EXPECT_EQ(updated_expectations(text, report_of({ended("fp16/a", Status::error, "hang")})), text);
  EXPECT_EQ(updated_expectations(text, report_of({sliced(ties(2))})), text);
}

TEST(UpdateExpectations, LeavesAFileWithAMistakeAlone) {
  const TemporaryFolder folder;
  const std::filesystem::path path = folder.path() / "known.jsonc";
  write_file_atomically(path, "{\n  oops");
  EXPECT_THAT(refusal_of([&] { update_expectations(path, report_of({ties(5)})); }),
              HasSubstr("known.jsonc:2:"));
  EXPECT_EQ(read_file(path, 100), "{\n  oops");
}

Report random_run(const std::string& arch, std::mt19937_64& random) {
  std::vector<CheckResult> checks;
  for (const char* id : {"fp16/a", "fp16/__half::operator*=", "warp/c\"\\"}) {
    ClassCounts classes;
    if (random() % 2 == 0) classes["tie"] = 40 + random() % 2;
    if (random() % 4 == 0) classes["nan"] = 1;
    checks.push_back(failing(id, classes));
    checks.back().exhaustive = random() % 3 != 0;
  }
  Report report = on(arch, checks);
  report.settings.seed = random() % 2;
  return report;
}

// After any history of runs, each architecture's latest one passes the gate.
TEST(UpdateExpectations, NeverDisturbsAnotherScope) {
  auto random = seeded(5);
  for (int history = 0; history < 100; ++history) {
    std::string text;
    std::map<std::string, Report> latest;
    for (int step = 0; step < 10; ++step) {
      const std::string arch = "gfx" + std::to_string(random() % 3);
      const Report& report = latest[arch] = random_run(arch, random);
      text = updated_expectations(text, report);
      ASSERT_EQ(updated_expectations(text, report), text);
      for (const auto& [name, run] : latest) ASSERT_EQ(status_of(run, text), 0) << name << text;
    }
  }
}

}  // namespace
}  // namespace hipconform
