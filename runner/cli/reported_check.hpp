#pragma once

#include <optional>
#include <string>

#include "suites/harness/catalogue.hpp"

// What `explain` and `repro` share: one check, and what a report says of it.
namespace hipconform {

struct ReportedCheck {
  std::string path;  // Empty if there is no report.
  Report report;
  std::optional<CheckResult> result;
};

// With no `path` it reads the default report, if there is one. Throws InputError if a report that
// was named cannot be read or lacks the check.
ReportedCheck reported_check(const std::string& id, const std::string& path);

// The check with this id, or the one that shows the known issue with this id.
const Check& check_or_issue(const Catalogue& catalogue, const std::string& id);

// What the checks of the report ran on, as far as it says.
Platform platform_of(const Report& report);

}  // namespace hipconform
