#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "reports/compare/identity.hpp"
#include "reports/model/describe.hpp"
#include "reports/model/ids.hpp"
#include "reports/model/names.hpp"
#include "reports/render/formats.hpp"
#include "reports/render/markup.hpp"

namespace hipconform {
namespace {

struct TestCase {
  std::string name;
  double seconds = 0;
  TestOutcome outcome;
};

std::string evidence_of(const CheckResult& check, const Judgement& judgement) {
  std::vector<std::string> lines{check.reason};
  lines.push_back(fmt::format("Rule ({}): {}", check.rule.basis, check.rule.text));
  if (!check.classes.empty()) lines.push_back("Mismatches: " + describe(check.classes));
  for (const Example& example : check.examples) lines.push_back("  " + describe(example));
  for (const KnownIssue* issue : judgement.issues) {
    lines.push_back("Cause: " + as_reason({issue}));
    lines.push_back("Workaround: " + issue->workaround);
  }
  std::erase(lines, "");
  return printable(joined(lines, "\n"));
}

Markup totals_of(const std::vector<TestCase>& cases) {
  std::map<TestOutcome::Kind, std::size_t> counts;
  double seconds = 0;
  for (const TestCase& test : cases) {
    ++counts[test.outcome.kind];
    seconds += test.seconds;
  }
  return Markup(R"(tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.3f}")", cases.size(),
                counts[TestOutcome::Kind::failed], counts[TestOutcome::Kind::error],
                counts[TestOutcome::Kind::skipped], seconds);
}

Markup element_of(const std::string& suite, const TestCase& test) {
  const Markup start(R"(    <testcase classname="{}" name="{}" time="{:.3f}")", suite, test.name,
                     test.seconds);
  const TestOutcome& outcome = test.outcome;
  if (outcome.kind == TestOutcome::Kind::passed) return Markup("{}/>\n", start);
  static const std::map<TestOutcome::Kind, std::string_view> tags{
      {TestOutcome::Kind::failed, "failure"},
      {TestOutcome::Kind::error, "error"},
      {TestOutcome::Kind::skipped, "skipped"}};
  return Markup("{0}>\n      <{1} message=\"{2}\">{3}</{1}>\n    </testcase>\n", start,
                tags.at(outcome.kind), outcome.message, outcome.evidence);
}

}  // namespace

TestOutcome test_outcome(const CheckResult& check, const Judgement& judgement) {
  const auto outcome = [&](TestOutcome::Kind kind, std::string_view label,
                           const std::string& text) {
    return TestOutcome{kind, clipped(fmt::format("{}: {}", label, text), 500),
                       evidence_of(check, judgement)};
  };
  const std::string_view gate_status = name_of(judgement.gate_status);
  if (judgement.gate_status == GateStatus::new_failure)
    return outcome(TestOutcome::Kind::failed, "fail", check.reason);
  if (fails_gate(judgement.gate_status))
    return outcome(TestOutcome::Kind::failed, gate_status, judgement.detail);
  if (judgement.gate_status == GateStatus::newer_failure ||
      judgement.gate_status == GateStatus::on_every_unit) {
    return outcome(TestOutcome::Kind::skipped, gate_status, check.reason);
  }
  if (judgement.gate_status == GateStatus::known_failure) {
    return outcome(TestOutcome::Kind::skipped, gate_status, judgement.known_reason);
  }
  if (check.status == Status::pass) return {};
  return outcome(
      check.status == Status::error ? TestOutcome::Kind::error : TestOutcome::Kind::skipped,
      name_of(check.status), check.reason);
}

std::string junit_xml(const Report& report, const Verdict& verdict) {
  std::map<std::string, std::vector<TestCase>> suites;
  std::vector<TestCase> all;
  for (std::size_t index = 0; index < report.checks.size(); ++index) {
    const CheckResult& check = report.checks[index];
    all.push_back({label_of(check), std::isfinite(check.seconds) ? check.seconds : 0,
                   test_outcome(check, verdict.checks.at(index))});
    suites[suite_of(check.id)].push_back(all.back());
  }
  // Otherwise a run that fell back to the emulator would look green.
  const auto is_error = [](const TestCase& test) {
    return test.outcome.kind == TestOutcome::Kind::error;
  };
  if (verdict.status == ExitStatus::no_verdict && std::ranges::none_of(all, is_error)) {
    all.push_back(
        {"verdict", 0, {TestOutcome::Kind::error, "no verdict: " + clipped(verdict.explanation)}});
    suites["hip-conform"].push_back(all.back());
  }

  Markup properties;
  for (const Trait& trait : traits_of(report)) {
    properties += Markup("      <property name=\"{}\" value=\"{}\"/>\n", trait.name, trait.value);
  }
  Markup xml(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"hip-conform: {}\" {}>\n",
      describe_setup(report), totals_of(all));
  for (const auto& [suite, cases] : suites) {
    xml += Markup("  <testsuite name=\"{}\" {}>\n", suite, totals_of(cases));
    if (suite == suites.begin()->first) {
      xml += Markup("    <properties>\n{}    </properties>\n", properties);
    }
    for (const TestCase& test : cases) xml += element_of(suite, test);
    xml += Markup("  </testsuite>\n");
  }
  return xml.source() + "</testsuites>\n";
}

}  // namespace hipconform
