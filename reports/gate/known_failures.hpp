#pragma once

// Matches failures against the ways in which the known issues were seen to fail. Those are the
// entries of the files in reports/expectations/, which are compiled in.

#include <string>
#include <vector>

#include "reports/gate/expectations.hpp"

namespace hipconform {

struct MeasuredRelease {
  std::string toolchain;  // "rocm"
  std::string name;       // "6.3.3"
  Expectations failures;
};

// For each toolchain, the oldest first.
const std::vector<MeasuredRelease>& measured_releases();

// The newest that is not newer than the run's toolchain, or else the oldest. Null if there is none.
const MeasuredRelease* nearest_release(const Report& report);
// The newest that is older than the run's toolchain. May be null.
const MeasuredRelease* previous_release(const Report& report);

struct IssueMatch {
  std::vector<const KnownIssue*> issues;  // Empty if the failure is unexplained.
  bool counts_compared = true;
  std::string difference;  // If unexplained: how it differs from the check's known failures.
};

// It goes by the wrong results alone, whatever the version, the options or the headers.
IssueMatch match_known_issues(const CheckResult& check, const Report& report);

// Fills in CheckResult::known_issues.
void name_known_issues(Report& report);

// All that any release shows in this check, the worst first.
std::vector<const KnownIssue*> issues_seen_in(const std::string& id);

// The issues that `earlier` shows on this target, and that this run looked for and did not find.
std::vector<const KnownIssue*> fixed_issues(const Report& report, const MeasuredRelease& earlier);

}  // namespace hipconform
