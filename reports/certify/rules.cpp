#include "reports/certify/rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "reports/model/mismatch.hpp"
#include "reports/model/names.hpp"

namespace hipconform {
namespace {

// A run that leaves more than one in this many required checks without results is hollow.
constexpr std::uint64_t hollow_share = 10;

// Why a check falls short of what its row requires, if it does. A failure speaks for itself.
std::optional<std::string> shortfall_of(const CheckResult& check, const MustPassCheck& row,
                                        const Report& report) {
  if (check.status == Status::fail || check.status == Status::error) return std::nullopt;
  const bool required = row.is_required_in(report);
  if (!required && (row.feature.empty() || check.status == Status::skip)) return std::nullopt;
  // No vendor can make a GPU show a weak outcome that it never has.
  if (check.status != Status::pass && !has_silent_control(check)) {
    return fmt::format("{}: {}", name_of(check.status), check.reason);
  }
  const std::uint64_t cases = row.cases_in(report.settings.profile);
  if (check.compared >= cases) return std::nullopt;
  return fmt::format("it compared {} of at least {} cases", with_separators(check.compared),
                     with_separators(cases));
}

// A gate may match a failure by its classes alone, but that could waive any number of cases.
bool is_bounded(const Judgement& judgement, const CheckResult& check, const Pin& pin,
                const MustPassList& list) {
  if (pin.classes.empty()) return judgement.counts_compared;
  return list.version == 1 || failed_to_build(check) || !check.litmus.empty();
}

struct Totals {
  std::uint64_t required = 0;
  std::uint64_t without_results = 0;  // Of those required.
  std::uint64_t waived_failures = 0;
  std::uint64_t waived_gaps = 0;
  std::vector<std::string> unwaived_gaps;
};

void assess(const CheckResult& check, const Report& report, const MustPassList& list,
            const ExpectationEntry* waiver, Judgement& judgement, Totals& totals) {
  const Pin pin = waiver ? waiver->checks.at(check.id) : Pin{};
  if (check.status != Status::fail) judgement = {};
  if (judgement.gate_status == GateStatus::known_failure) {
    if (is_bounded(judgement, check, pin, list)) {
      ++totals.waived_failures;
    } else {
      judgement.gate_status = GateStatus::changed_failure;
      judgement.detail = "its waiver has no counts for this depth";
    }
  }
  const MustPassCheck* row = requirement_of(check.id, list);
  if (row == nullptr) return;
  const std::optional<std::string> shortfall = shortfall_of(check, *row, report);
  if (row->is_required_in(report)) {
    ++totals.required;
    // A failure that ended early, as when its code does not build, is no result either.
    totals.without_results += shortfall ||
                              check.compared < row->cases_in(report.settings.profile) ||
                              failed_to_build(check);
  }
  if (!shortfall || list.version == 1) return;  // hip-conform 0.1 asked for no such waiver.
  if (pin.may_go_unjudged) {
    judgement = {{GateStatus::excused, *shortfall}, waiver->reason};
    ++totals.waived_gaps;
  } else {
    judgement = {{GateStatus::lost_coverage, "required, and with no waiver; " + *shortfall}};
    totals.unwaived_gaps.push_back(check.id);
  }
}

std::optional<std::string> why_incomplete(const Totals& totals) {
  if (totals.without_results * hollow_share > totals.required) {
    return fmt::format("the report is hollow: {} of {} required checks were not judged in full",
                       totals.without_results, totals.required);
  }
  if (totals.unwaived_gaps.empty()) return std::nullopt;
  return fmt::format("no waiver for {} not judged: {}",
                     counted(totals.unwaived_gaps.size(), "required check"),
                     clipped(joined(totals.unwaived_gaps, " "), 200));
}

}  // namespace

const MustPassCheck* requirement_of(const std::string& id, const MustPassList& list) {
  const MustPassCheck* row = list.find(id);
  return row != nullptr && list.version == 1 ? must_pass_list(2).find(id) : row;
}

Expectations parse_waivers(std::string_view text, std::string_view source,
                           const MustPassList& list) {
  Expectations waivers = parse_expectations(text, source).entries_alone();
  const std::set<std::string> unbuilt{name_of(Mismatch::does_not_build)};
  for (const ExpectationEntry& entry : waivers.entries()) {
    if (entry.reason.starts_with(unexplained)) {
      throw InputError(fmt::format("{}: a waiver needs a real reason, not \"{}\"", source,
                                   clipped(entry.reason, 80)));
    }
    for (const auto& [id, pin] : entry.checks) {
      const MustPassCheck* row = requirement_of(id, list);
      if (!row || row->kind != CheckKind::sweep || pin.classes.empty() || pin.classes == unbuilt)
        continue;
      throw InputError(fmt::format(
          "{}: a sweep's waiver needs counts, but that of {} has only classes", source, id));
    }
  }
  return waivers;
}

Verdict certified_verdict(const Report& report, const Expectations& waivers,
                          const MustPassList& list) {
  Verdict verdict = judge(report, waivers);
  verdict.remarks.clear();
  auto in_force = waivers.in_force(report);
  Totals totals;
  for (std::size_t k = 0; k < report.checks.size(); ++k) {
    const CheckResult& check = report.checks[k];
    assess(check, report, list, in_force[check.id], verdict.checks[k], totals);
  }
  if (verdict.status == ExitStatus::no_verdict) return verdict;

  const std::uint64_t unwaived = count_of(report, Status::fail) - totals.waived_failures;
  const std::uint64_t waived = totals.waived_failures + totals.waived_gaps;
  verdict.status = ExitStatus::conforms;
  verdict.headline = waived > 0 ? "CONFORMS WITH WAIVERS" : "CONFORMS";
  verdict.explanation =
      fmt::format("{} passed, {} failed, {} waived, {} inconclusive, {} skipped",
                  count_of(report, Status::pass), unwaived, waived,
                  count_of(report, Status::inconclusive), count_of(report, Status::skip));
  if (unwaived > 0) {
    verdict.status = ExitStatus::deviates;
    verdict.headline = "DOES NOT CONFORM";
  } else if (const auto why = why_incomplete(totals)) {
    verdict.status = ExitStatus::no_verdict;
    verdict.headline = "NO VERDICT";
    verdict.explanation = *why;
  } else if (list.version == 1 && totals.without_results > 0) {
    verdict.remarks.push_back(fmt::format("List 2 would ask a waiver for {} with no results.",
                                          counted(totals.without_results, "check")));
  }
  return verdict;
}

std::vector<FeatureSupport> optional_features(const Report& report, const MustPassList& list) {
  struct Counts {
    std::uint64_t checks = 0;
    std::uint64_t ran = 0;
    std::uint64_t prevented = 0;
  };
  std::map<std::string, Counts> by_feature;
  for (const CheckResult& check : report.checks) {
    const MustPassCheck* row = list.find(check.id);
    if (row == nullptr || row->feature.empty()) continue;
    Counts& counts = by_feature[row->feature];
    if (check.skip_kind == SkipKind::not_applicable) continue;
    ++counts.checks;
    counts.ran += is_judged(check) && !failed_to_build(check);
    counts.prevented +=
        check.skip_kind == SkipKind::environment || check.status == Status::inconclusive;
  }
  std::vector<FeatureSupport> features;
  for (const auto& [feature, counts] : by_feature) {
    std::string support =
        counts.prevented > 0 ? "not tested, since the machine prevented it" : "not supported";
    if (counts.ran > 0) {
      support = counts.ran == counts.checks ? "supported"
                                            : fmt::format("partly supported: {} of {} checks ran",
                                                          counts.ran, counts.checks);
    }
    features.push_back({feature, support});
  }
  return features;
}

std::string feature_lines(const std::vector<FeatureSupport>& features) {
  std::string lines;
  for (const auto& [feature, support] : features)
    lines += fmt::format("Optional: {}: {}\n", feature, support);
  return lines;
}

}  // namespace hipconform
