#pragma once

#include <string>
#include <vector>

#include "base/errors.hpp"
#include "reports/gate/expectations.hpp"
#include "reports/model/report.hpp"

namespace hipconform {

// How one result stands against the expectations.
struct Judgement : Comparison {
  std::string known_reason;  // From the entry in force, if it expects a failure or excuses a gap.
  std::vector<const KnownIssue*> issues;  // Those that explain the failure, the worst first.
};

struct Verdict {
  ExitStatus status = ExitStatus::no_verdict;
  std::string headline;  // Such as "CONFORMS", "GATE FAILED" or "NO FAULTY UNIT".
  std::string explanation;
  std::vector<Judgement> checks;  // One for each of Report::checks.
  std::vector<std::string> remarks;
  bool is_gated = false;  // There were expectations.
};

Verdict judge(const Report& report, const Expectations& expectations);

// "new failure", "known failure", ...
std::string_view name_of(GateStatus gate_status);

}  // namespace hipconform
