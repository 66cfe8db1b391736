#include "reports/gate/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/text.hpp"
#include "reports/gate/gate.hpp"
#include "reports/gate/known_failures.hpp"
#include "reports/gate/screening.hpp"
#include "reports/model/consistency.hpp"
#include "reports/model/names.hpp"
#include "reports/model/units.hpp"

namespace hipconform {
namespace {

std::uint64_t count_of(const Verdict& verdict, GateStatus gate_status) {
  return std::ranges::count(verdict.checks, gate_status, &Judgement::gate_status);
}

// Leaves out the checks that are newer than the expectation file.
std::uint64_t count_gated(const Report& report, const Verdict& verdict, Status status) {
  std::uint64_t count = 0;
  for (std::size_t k = 0; k < report.checks.size(); ++k) {
    count += report.checks[k].status == status &&
             verdict.checks[k].gate_status != GateStatus::newer_failure;
  }
  return count;
}

// What keeps out the entry that comes closest to this run. Nothing if some entry applies.
std::vector<std::string> nearest_misfits(const Report& report, const Expectations& expectations) {
  const Scope run = scope_of(report);
  std::optional<std::vector<std::string>> nearest;
  for (const ExpectationEntry& entry : expectations.entries()) {
    std::vector<std::string> found = misfits(entry.scope, run);
    if (!nearest || found.size() < nearest->size()) nearest = std::move(found);
  }
  return nearest.value_or(std::vector<std::string>{});
}

std::optional<std::string> remark_on_fixes(const Report& report) {
  const MeasuredRelease* previous = previous_release(report);
  if (previous == nullptr || !report.settings.options.empty()) return std::nullopt;
  std::vector<std::string> ids;
  for (const KnownIssue* issue : fixed_issues(report, *previous)) ids.push_back(issue->id);
  if (ids.empty()) return std::nullopt;
  return fmt::format("FIXED since {}: {}.", previous->name, joined(ids, ", "));
}

std::vector<std::string> remarks_on(const Report& report, const Expectations& expectations,
                                    const Verdict& verdict) {
  std::vector<std::string> remarks;
  auto unused = expectations.in_force(report);
  if (const auto nearest = nearest_misfits(report, expectations); !nearest.empty()) {
    remarks.push_back(fmt::format("NO EXPECTATION {}APPLIES: this run's {}.",
                                  expectations.accepts_known_issues() ? "OF THE FILE " : "",
                                  joined(nearest, "; ")));
  }
  if (count_of(verdict, GateStatus::out_of_scope) + count_of(verdict, GateStatus::fixed) > 0)
    remarks.emplace_back(
        "SAME AS BEFORE and FIXED compare this run with the entries of the nearest scope.");
  const auto without_reason = std::ranges::count_if(verdict.checks, [](const Judgement& judgement) {
    return judgement.gate_status == GateStatus::known_failure &&
           judgement.known_reason.starts_with(unexplained);
  });
  if (without_reason > 0) {
    remarks.push_back(
        fmt::format("The file accepts {} with no reason; write one in place of \"{}\".",
                    counted(without_reason, "failure"), unexplained));
  }
  if (const auto fixes = remark_on_fixes(report)) remarks.push_back(*fixes);
  const bool sharded = report.settings.shard.count > 1;
  for (const CheckResult& check : report.checks) unused.erase(check.id);
  if (!unused.empty() && report.settings.filters.empty() && report.settings.excludes.empty() &&
      !sharded) {
    remarks.push_back(fmt::format("The expectation file names {} that this run lacks, such as {}.",
                                  counted(unused.size(), "check"), unused.begin()->first));
  }
  if (const auto loose = std::ranges::count(verdict.checks, false, &Judgement::counts_compared)) {
    const auto first = std::ranges::find(verdict.checks, false, &Judgement::counts_compared);
    remarks.push_back(fmt::format("{} matched by class alone, such as {}: {}.",
                                  counted(loose, "failure"),
                                  report.checks[first - verdict.checks.begin()].id,
                                  sharded ? "merge to compare counts" : "no counts for this run"));
  }
  if (const std::uint64_t missed = count_of(verdict, GateStatus::not_reached)) {
    remarks.push_back(fmt::format("This run did not reach {}.", counted(missed, "known failure")));
  }
  if (const std::uint64_t newer = count_of(verdict, GateStatus::newer_failure)) {
    remarks.push_back(
        fmt::format("NOT GATED until --update-expect: {} newer than the expectation file failed.",
                    counted(newer, "check")));
  }
  return remarks;
}

// "; 2 inconclusive, 4 skipped", or nothing.
std::string unjudged_in(const Report& report) {
  std::vector<std::string> parts;
  if (const auto open = count_of(report, Status::inconclusive))
    parts.push_back(fmt::format("{} inconclusive", with_separators(open)));
  if (const auto skipped = count_of(report, Status::skip))
    parts.push_back(fmt::format("{} skipped", with_separators(skipped)));
  return parts.empty() ? "" : "; " + joined(parts, ", ");
}

std::optional<std::string> obstacle_in(const Report& report, std::uint64_t errors) {
  if (report.interrupted) return "the run was interrupted";
  if (errors > 0) return counted(errors, "check") + " ended in error";
  if (const auto flaw = contradiction_in(report)) return flaw;
  if (count_of(report, Status::pass) + count_of(report, Status::fail) == 0)
    return "no check was judged" + unjudged_in(report);
  if (report.settings.shard.count == 1 && report.checks.size() < report.settings.selected) {
    return fmt::format("only {} of {} selected checks have a result", report.checks.size(),
                       report.settings.selected);
  }
  return std::nullopt;
}

std::string_view plural_ending(std::string_view noun) { return noun.ends_with('s') ? "es" : "s"; }

std::string surprises_in(const Verdict& verdict) {
  std::vector<std::string> parts;
  for (const GateStatus gate_status : {GateStatus::new_failure, GateStatus::changed_failure,
                                       GateStatus::unexpected_pass, GateStatus::missing_pass}) {
    const std::uint64_t count = count_of(verdict, gate_status);
    if (count == 0) continue;
    const std::string_view name = name_of(gate_status);
    parts.push_back(fmt::format("{} {}{}", count, name, count == 1 ? "" : plural_ending(name)));
  }
  if (const std::uint64_t lost = count_of(verdict, GateStatus::lost_coverage)) {
    parts.push_back(counted(lost, "check") + " no longer judged");
  }
  if (const std::uint64_t same = count_of(verdict, GateStatus::out_of_scope)) {
    if (count_of(verdict, GateStatus::new_failure) == 0) parts.emplace_back("none new");
    parts.push_back(fmt::format("{} expected only in another setup", same));
  }
  const std::uint64_t fixed = count_of(verdict, GateStatus::fixed);
  if (!parts.empty() && fixed > 0) parts.push_back(fmt::format("{} fixed", fixed));
  return joined(parts, ", ");
}

// ", from 3 known issues; 1 unexplained". Nothing if no failure is explained.
std::string causes_in(const Verdict& verdict) {
  std::set<const KnownIssue*> issues;
  std::uint64_t without_cause = 0;
  for (const Judgement& judgement : verdict.checks) {
    issues.insert(judgement.issues.begin(), judgement.issues.end());
    without_cause += judgement.gate_status == GateStatus::new_failure && judgement.issues.empty();
  }
  if (issues.empty()) return "";
  return fmt::format(", from {}; {} unexplained", counted(issues.size(), "known issue"),
                     without_cause == 0 ? "none" : with_separators(without_cause));
}

void decide(Verdict& verdict, const Report& report) {
  const bool gated = verdict.is_gated;
  const auto set = [&](ExitStatus status, std::string_view headline, std::string explanation) {
    verdict.status = status;
    verdict.headline = headline;
    verdict.explanation = std::move(explanation);
  };
  const std::string surprises = surprises_in(verdict);
  const std::uint64_t failures = count_gated(report, verdict, Status::fail);
  const std::uint64_t newer = count_of(verdict, GateStatus::newer_failure);
  const std::string but = unjudged_in(report);
  if (const auto obstacle = obstacle_in(report, count_gated(report, verdict, Status::error))) {
    set(ExitStatus::no_verdict, "NO VERDICT", *obstacle);
  } else if (!surprises.empty() && gated) {
    set(ExitStatus::deviates, "GATE FAILED", surprises);
  } else if (failures > 0 && !gated) {
    set(ExitStatus::deviates, "DOES NOT CONFORM",
        counted(failures, "check") + " failed" + causes_in(verdict));
  } else if (report.settings.compile_only) {
    set(ExitStatus::no_verdict, "NO VERDICT", "the checks were compiled, but no kernel was run");
  } else if (report.environment.target.fallback) {
    set(ExitStatus::no_verdict, "NO VERDICT", "nothing unexpected");
  } else if (failures + newer > 0) {
    const std::string others = newer > 0 ? fmt::format("{} in newer checks", newer) : "no other";
    set(ExitStatus::conforms, "AS EXPECTED",
        counted(failures, "known failure") + ", " + others + but);
  } else {
    set(ExitStatus::conforms, "CONFORMS",
        counted(count_of(report, Status::pass), "check") + " passed" + but);
  }
}

Verdict judge_run(const Report& report, const Expectations& expectations) {
  const Gate gate(report, expectations);
  Verdict verdict{.is_gated = expectations.is_gate()};
  std::uint64_t unwatched = 0;
  for (const CheckResult& check : report.checks) {
    unwatched += is_gap_in_coverage(check) && !gate.watches(check);
    verdict.checks.push_back(gate.judgement_of(check));
  }
  verdict.remarks = remarks_on(report, expectations, verdict);
  if (verdict.is_gated && unwatched > 0) {
    verdict.remarks.emplace_back(
        expectations.accepts_known_issues()
            ? "Skips are not gated in such a run; add --expect FILE --update-expect to record them."
            : "The expectation file does not say which checks must be judged; --update-expect "
              "records it.");
  }
  decide(verdict, report);
  return verdict;
}

}  // namespace

Verdict judge(const Report& report, const Expectations& expectations) {
  Verdict verdict = report.settings.screen
                        ? judge_screening(report, expectations,
                                          obstacle_in(report, count_of(report, Status::error)))
                        : judge_run(report, expectations);
  if (const TargetIdentity& target = report.environment.target; target.fallback) {
    verdict.explanation.insert(0, target.is_virtual_gpu()
                                      ? "the runtime's device is emulated; "
                                      : "the emulator stood in for a missing GPU; ");
  }
  return verdict;
}

std::string_view name_of(GateStatus gate_status) {
  constexpr std::array names{
      "unremarkable",        "known failure",   "not reached",     "failure of a newer check",
      "wrong on every unit", "excused",         "fixed",           "new failure",
      "same failure",        "changed failure", "unexpected pass", "missing pass",
      "no longer judged"};
  return names.at(static_cast<std::size_t>(gate_status));
}

}  // namespace hipconform
