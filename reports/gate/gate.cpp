#include "reports/gate/gate.hpp"

#include <fmt/core.h>

#include "reports/gate/known_failures.hpp"
#include "reports/model/names.hpp"
#include "reports/model/units.hpp"

namespace hipconform {

Gate::Gate(const Report& report, const Expectations& expectations)
    : report_(report),
      expectations_(expectations),
      run_(scope_of(report)),
      in_force_(expectations.in_force(report)),
      before_upgrade_(expectations.before_upgrade(report)) {}

Judgement Gate::judgement_of(const CheckResult& check) const {
  if (has_faulty_unit(check)) return {{GateStatus::new_failure}};  // No file can excuse that.
  const auto entry = in_force_.find(check.id);
  if (entry == in_force_.end()) return judgement_without_entry(check);

  const Pin& pin = entry->second->checks.at(check.id);
  Judgement judgement{compare(check, report_.settings, pin)};
  judgement.issues = match_known_issues(check, report_).issues;
  if (pin.expects_failure() || judgement.gate_status == GateStatus::excused)
    judgement.known_reason = entry->second->reason;
  if (!pin.may_go_unjudged && !pin.must_pass && has_lost_coverage(check)) {
    judgement.gate_status = GateStatus::lost_coverage;
    judgement.detail = fmt::format("{}: {}", name_of(check.status), check.reason);
  }
  return judgement;
}

Judgement Gate::judgement_without_entry(const CheckResult& check) const {
  const bool failed = check.status == Status::fail;
  const IssueMatch match = match_known_issues(check, report_);
  Judgement judgement{
      {failed ? GateStatus::new_failure : GateStatus::unremarkable}, "", match.issues};
  if (!match.issues.empty() && expectations_.accepts_known_issues())
    return {{GateStatus::known_failure, "", match.counts_compared},
            as_reason(match.issues),
            match.issues};
  if (match.issues.empty()) judgement.detail = match.difference;

  if (expectations_.predates(check.id, own_coverage_of(check))) {
    if (failed || check.status == Status::error) judgement.gate_status = GateStatus::newer_failure;
    return judgement;
  }
  if (has_lost_coverage(check))
    return {
        {GateStatus::lost_coverage, fmt::format("{}: {}", name_of(check.status), check.reason)}};

  const auto earlier = before_upgrade_.find(check.id);
  if (earlier == before_upgrade_.end()) return judgement;
  const Comparison then = compare(check, report_.settings, earlier->second->checks.at(check.id));
  const std::string& reason = earlier->second->reason;
  if (then.gate_status == GateStatus::known_failure)
    return {{GateStatus::out_of_scope, reason}, reason, match.issues};
  if (then.gate_status == GateStatus::changed_failure) return {then, reason, match.issues};
  // Once the file has entries for this run, a pass that it does not mention is no news.
  if (then.gate_status == GateStatus::unexpected_pass && in_force_.empty())
    return {{GateStatus::fixed}, reason};
  return judgement;
}

bool Gate::watches(const CheckResult& check) const {
  return own_coverage_of(check) != nullptr || shipped_coverage_of(check) != nullptr;
}

const Coverage* Gate::own_coverage_of(const CheckResult& check) const {
  return nearest_coverage(expectations_.coverage(), run_, report_.settings.depth, check.id);
}

// Other headers, hipcc and relaxing flags each bring skips that no shipped record has.
const Coverage* Gate::shipped_coverage_of(const CheckResult& check) const {
  if (!expectations_.accepts_known_issues() || !report_.settings.relaxations.empty() ||
      !holds({{"headers", {"vendor"}}, {"compiler", {"hiprtc"}}}, run_))
    return nullptr;
  const MeasuredRelease* release = nearest_release(report_);
  if (release == nullptr) return nullptr;
  return nearest_coverage(release->failures.coverage(), run_, report_.settings.depth, check.id);
}

bool Gate::has_lost_coverage(const CheckResult& check) const {
  if (!is_gap_in_coverage(check) || report_.settings.compile_only) return false;
  const Coverage* coverage = own_coverage_of(check);
  if (coverage == nullptr) {
    // A shipped record cannot know what this machine prevents, or what its processor lacks.
    if (check.status == Status::skip && check.skip_kind != SkipKind::unsupported) return false;
    coverage = shipped_coverage_of(check);
  }
  if (coverage == nullptr || coverage->lists_as_not_judged(check.id)) return false;
  // Deeper sweeps meet cases that the emulator's slack leaves open, and that is no loss.
  return check.within_slack == 0 || report_.settings.depth <= coverage->depth;
}

}  // namespace hipconform
