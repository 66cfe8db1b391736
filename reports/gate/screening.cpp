#include "reports/gate/screening.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "reports/gate/known_failures.hpp"
#include "reports/model/units.hpp"

namespace hipconform {
namespace {

bool accuses_card(const CheckResult& check) { return has_faulty_unit(check) || check.intermittent; }

bool is_screened(const CheckResult& check) { return check.units && check.compared > 0; }

Judgement judgement_of(const CheckResult& check, const Report& report,
                       const ExpectationEntry* entry) {
  if (accuses_card(check)) return {{GateStatus::new_failure}};
  if (check.status != Status::fail) return {};
  const bool is_known =
      entry != nullptr && compare(check, report.settings, entry->checks.at(check.id)).gate_status ==
                              GateStatus::known_failure;
  return {{GateStatus::on_every_unit},
          is_known ? entry->reason : "",
          match_known_issues(check, report).issues};
}

// The engine makes each of these an error, but a report may come from anywhere.
std::optional<std::string> gap_in(const Report& report) {
  if (report.settings.compile_only) return "the checks were compiled, but not run";
  if (std::ranges::none_of(report.checks, is_screened)) return "no check ran on the compute units";
  const std::size_t units = report.environment.target.units.size();
  for (const CheckResult& check : report.checks) {
    const std::uint64_t tested = check.units ? check.units->tested : 0;
    if ((check.units || check.status == Status::pass) && (tested != units || units == 0)) {
      return fmt::format("{} ran on {} of {}", check.id, tested, counted(units, "compute unit"));
    }
  }
  return std::nullopt;
}

std::string accusation_in(const Report& report) {
  const std::vector<unsigned> ids = ids_of(faulty_units_of(report));
  const std::string checks = counted(std::ranges::count_if(report.checks, accuses_card), "check");
  if (ids.empty()) return "results changed when they were computed again, in " + checks;
  return fmt::format("{} failed {} ({} tested)", describe_units(ids), checks,
                     counted(report.environment.target.units.size(), "unit"));
}

std::vector<std::string> remarks_on(const Report& report) {
  std::vector<std::string> remarks;
  if (const ScreeningCoverage coverage = screening_coverage(report); coverage.rounds > 0)
    remarks.push_back(describe(coverage) + ".");
  if (const auto count = std::ranges::count_if(report.checks, [](const CheckResult& check) {
        return check.units && check.units->agreement_only;
      })) {
    remarks.push_back(
        fmt::format("Agreement, not conformance: in {}, units were only compared with one another.",
                    counted(count, "check")));
  }
  const std::size_t faulty = faulty_units_of(report).size();
  if (faulty > 0 && faulty == report.environment.target.units.size()) {
    remarks.emplace_back(
        "Every unit deviates somewhere. Suspect the whole card: its clock, power or cooling.");
  }
  return remarks;
}

}  // namespace

Verdict judge_screening(const Report& report, const Expectations& expectations,
                        std::optional<std::string> obstacle) {
  auto in_force = expectations.in_force(report);
  Verdict verdict{.headline = "NO VERDICT", .remarks = remarks_on(report)};
  for (const CheckResult& check : report.checks)
    verdict.checks.push_back(judgement_of(check, report, in_force[check.id]));
  if (!obstacle) obstacle = gap_in(report);

  // What is proven of a card stays so, whatever else went wrong.
  if (std::ranges::any_of(report.checks, accuses_card)) {
    verdict.status = ExitStatus::deviates;
    verdict.headline = "FAULTY CARD";
    verdict.explanation = accusation_in(report);
  } else if (obstacle || report.environment.target.fallback) {
    verdict.explanation = obstacle.value_or("no faulty unit");
  } else {
    verdict.status = ExitStatus::conforms;
    verdict.headline = "NO FAULTY UNIT";
    verdict.explanation = fmt::format(
        "{} ran on each of {}", counted(std::ranges::count_if(report.checks, is_screened), "check"),
        counted(report.environment.target.units.size(), "unit"));
    if (const std::uint64_t common = count_of(report, Status::fail)) {
      verdict.explanation += fmt::format("; {} wrong on every unit", common);
    }
    if (const std::uint64_t skipped = count_of(report, Status::skip)) {
      verdict.explanation += fmt::format("; {} skipped", skipped);
    }
  }
  return verdict;
}

}  // namespace hipconform
