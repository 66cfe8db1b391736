#include "reports/render/findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "reports/gate/known_failures.hpp"
#include "reports/model/describe.hpp"
#include "reports/model/ids.hpp"
#include "reports/model/mismatch.hpp"
#include "reports/model/names.hpp"
#include "reports/model/units.hpp"

namespace hipconform {
namespace {

using Kind = Finding::Kind;

struct Diagnosis {
  Kind kind;
  std::string cause;
  std::string evidence;
};

// The shortest is the easiest to follow. But where slack explains some, the first is the surest.
const Example& plainest_example(const CheckResult& check) {
  if (check.within_slack > 0) return check.examples.front();
  return *std::ranges::min_element(check.examples, {},
                                   [](const Example& example) { return describe(example).size(); });
}

// The id tells apart the overloads of a name, such as fp16/__hne and bf16/__hne.
std::string example_of(const CheckResult& check) {
  return label_of(check) + ": " +
         (check.examples.empty() ? first_line_of(check.reason) : describe(plainest_example(check)));
}

// Of the failures that a known issue explains, these are listed under it. For the others, what the
// gate says matters more.
bool is_listed_by_issue(Kind kind) {
  return kind == Kind::failure || kind == Kind::known || kind == Kind::out_of_scope ||
         kind == Kind::newer_failure || kind == Kind::on_every_unit;
}

std::string broken_rule(const CheckResult& check) {
  if (failed_to_build(check)) return "does not build";
  return check.rule.text.empty() ? suite_of(check.id) : "rule: " + check.rule.text;
}

std::optional<Diagnosis> diagnosis_of(const CheckResult& check, const Judgement& judgement) {
  const std::string& known = judgement.known_reason;
  const std::string surprise = label_of(check) + ": " + judgement.detail;
  switch (judgement.gate_status) {
    case GateStatus::changed_failure: return {{Kind::changed, known, surprise}};
    case GateStatus::unexpected_pass: return {{Kind::unexpected_pass, known, surprise}};
    case GateStatus::missing_pass: return {{Kind::changed, "it is pinned to pass", surprise}};
    case GateStatus::known_failure: return {{Kind::known, known, example_of(check)}};
    case GateStatus::out_of_scope: return {{Kind::out_of_scope, known, example_of(check)}};
    case GateStatus::fixed: return {{Kind::fixed, known}};
    case GateStatus::new_failure:
      return {{Kind::failure, broken_rule(check),
               judgement.detail.empty() ? example_of(check) : surprise}};
    case GateStatus::newer_failure:
      return {{Kind::newer_failure, broken_rule(check), example_of(check)}};
    case GateStatus::on_every_unit:
      return {{Kind::on_every_unit,
               known.empty() ? "the toolchain's or the design's fault, not this card's" : known,
               example_of(check)}};
    case GateStatus::lost_coverage: return {{Kind::lost_coverage, judgement.detail}};
    case GateStatus::excused:
      return {{Kind::known, known, label_of(check) + " was not judged: " + check.reason}};
    case GateStatus::unremarkable:
    case GateStatus::not_reached: break;
  }
  if (check.status == Status::pass) return std::nullopt;
  if (check.status == Status::inconclusive && check.within_slack > 0) {
    return {
        {Kind::inconclusive, "within the slack of an approximate instruction", example_of(check)}};
  }
  if (check.status == Status::inconclusive) {
    // What follows a colon is particular to the check.
    const std::size_t colon = check.reason.find(": ");
    if (colon == std::string::npos) return {{Kind::inconclusive, check.reason}};
    return {{Kind::inconclusive, check.reason.substr(0, colon),
             label_of(check) + check.reason.substr(colon)}};
  }
  if (check.status != Status::skip) return {{Kind::error, check.reason}};
  if (!check.skip_kind) return {{Kind::skip, check.reason}};
  return {{Kind::skip, fmt::format("{}: {}", describe(*check.skip_kind), check.reason)}};
}

// "unit 37 gave 256 wrong results; steady: wrong in 16 of 16 retests"
std::map<unsigned, std::string> causes_by_unit(const Report& report) {
  std::map<unsigned, std::string> causes;
  for (const FaultyUnit& unit : faulty_units_of(report)) {
    causes[unit.id] =
        fmt::format("unit {} gave {}{}; {}", unit.id, unit.at_least ? "at least " : "",
                    counted(unit.mismatches, "wrong result"), describe_retests(unit));
  }
  return causes;
}

void add_symptom(std::vector<Symptom>& symptoms, const std::string& classes,
                 const std::string& evidence) {
  auto symptom = std::ranges::find(symptoms, classes, &Symptom::classes);
  if (symptom == symptoms.end()) symptom = symptoms.insert(symptom, {classes, evidence});
  ++symptom->checks;
  for (; symptom != symptoms.begin() && symptom[-1].checks < symptom->checks; --symptom) {
    std::iter_swap(symptom, symptom - 1);
  }
}

void sort_worst_first(std::vector<Finding>& findings) {
  std::ranges::sort(findings, {}, [](const Finding& finding) {
    const std::ptrdiff_t rank = finding.issue ? finding.issue - known_issues().data() : -1;
    return std::tuple(finding.kind, rank, -std::ssize(finding.checks), finding.checks.front());
  });
}

// The one to look into first. Where a check has a known issue, its examples may all be that
// issue's.
const CheckResult& plainest_check(const std::vector<Finding>& findings) {
  for (const Finding& finding : findings) {
    if (finding.kind != findings.front().kind) break;
    for (const CheckResult* check : finding.checks) {
      if (finding.issue ? check->id == finding.issue->check : issues_seen_in(check->id).empty())
        return *check;
    }
    if (finding.issue != nullptr) break;
  }
  return *findings.front().checks.front();
}

}  // namespace

std::vector<Finding> findings_of(const Report& report, const Verdict& verdict) {
  std::vector<Finding> findings;
  std::map<std::pair<Kind, std::string>, std::size_t> places;
  const auto add = [&](const CheckResult& check, const Diagnosis& diagnosis,
                       const std::string& classes, const KnownIssue* issue = nullptr) {
    const auto& [kind, cause, evidence] = diagnosis;
    const auto [place, is_new] = places.try_emplace({kind, cause}, findings.size());
    Finding& finding = is_new ? findings.emplace_back(Finding{kind, cause, {}, {}, issue})
                              : findings[place->second];
    finding.checks.push_back(&check);
    if (!evidence.empty()) add_symptom(finding.symptoms, classes, evidence);
  };
  const std::map<unsigned, std::string> unit_causes = causes_by_unit(report);
  for (std::size_t index = 0; index < report.checks.size(); ++index) {
    const CheckResult& check = report.checks[index];
    if (has_faulty_unit(check)) {
      for (const FaultyUnit& unit : check.units->faulty)
        add(check, {Kind::faulty_unit, unit_causes.at(unit.id), describe(unit.example)},
            unit.intermittent ? "intermittent" : "steady");
    } else if (const auto diagnosis = diagnosis_of(check, verdict.checks.at(index))) {
      const std::string classes = joined(names_in(failure_kind(check)), ", ");
      const std::vector<const KnownIssue*>& issues = verdict.checks[index].issues;
      if (issues.empty() || !is_listed_by_issue(diagnosis->kind)) {
        add(check, *diagnosis, classes);
        continue;
      }
      const Kind kind = diagnosis->kind == Kind::failure ? Kind::explained : diagnosis->kind;
      for (const KnownIssue* issue : issues)
        add(check, {kind, issue->title, example_of(check)}, classes, issue);
    }
  }
  sort_worst_first(findings);
  return findings;
}

bool needs_attention(const Finding& finding, const Verdict& verdict) {
  return finding.kind < Kind::explained || (finding.kind == Kind::explained && verdict.is_gated);
}

std::vector<std::string> next_steps_for(const Report& report, const std::vector<Finding>& findings,
                                        const Verdict& verdict,
                                        std::string_view explain_arguments) {
  if (findings.empty() || findings.front().kind > Kind::out_of_scope) return {};
  const auto has = [&](Kind kind) {
    return std::ranges::count(findings, kind, &Finding::kind) > 0;
  };
  std::vector<std::string> steps;
  if (const Kind kind = findings.front().kind;
      kind != Kind::out_of_scope && kind != Kind::unexpected_pass) {
    steps.push_back(fmt::format("`hip-conform explain {}{}`",
                                as_shell_word(plainest_check(findings).id), explain_arguments));
  }
  if (has(Kind::failure) && !report.settings.options.empty())
    steps.emplace_back("run it without `--option`, to see whether your options are the cause");
  if (has(Kind::explained)) {
    const bool has_fixes = std::ranges::any_of(findings, [](const Finding& finding) {
      return finding.issue != nullptr && finding.issue->has_fix();
    });
    steps.push_back(
        fmt::format("add `--expect auto` to fail only on what is new{}",
                    has_fixes ? "; `hip-conform fixes` prints corrected functions" : ""));
  }
  if (verdict.is_gated && verdict.status == ExitStatus::deviates && !has(Kind::faulty_unit)) {
    steps.emplace_back(
        "only if you accept this result, run it again with your own `--expect FILE` and "
        "`--update-expect`");
  }
  return steps;
}

std::string_view name_of(Finding::Kind kind) {
  constexpr std::array names{"FAULTY",
                             "ERROR",
                             "CHANGED",
                             "NOT JUDGED",
                             "UNEXPECTED PASS",
                             "UNEXPLAINED",
                             "FAIL",
                             "SAME AS BEFORE",
                             "FAIL IN NEWER CHECK",
                             "ON EVERY UNIT",
                             "KNOWN",
                             "FIXED",
                             "INCONCLUSIVE",
                             "SKIP"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string tally_of(const Report& report) {
  std::map<Status, std::uint64_t> counts;
  for (const CheckResult& check : report.checks) ++counts[check.status];
  return tally_of(counts);
}

std::string tally_of(std::map<Status, std::uint64_t> counts) {
  std::vector<std::string> parts;
  for (const Status status : all_statuses) {
    const std::uint64_t count = counts[status];
    if (count > 0 || status == Status::pass) {
      parts.push_back(fmt::format("{} {}", with_separators(count), name_of(status)));
    }
  }
  return joined(parts, ", ");
}

}  // namespace hipconform
