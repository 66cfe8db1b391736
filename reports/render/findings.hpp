#pragma once

#include <string>
#include <vector>

#include "reports/gate/verdict.hpp"

namespace hipconform {

// Results that have one cause. Kinds are in order of urgency.
struct Finding {
  enum class Kind { error, changed, unexpected_pass, failure, inconclusive, known, skip };

  Kind kind = Kind::error;
  std::string cause;
  std::string evidence;  // One example, or what differs from the expectation.
  std::vector<const CheckResult*> checks;
};

// Every result but a plain pass, grouped by cause: the most urgent first, and then the largest.
std::vector<Finding> findings_of(const Report& report, const Verdict& verdict);

// "ERROR", "FAIL", "KNOWN", ...
std::string_view name_of(Finding::Kind kind);

// "812 pass, 61 fail, 3 skip"
std::string tally_of(const Report& report);

}  // namespace hipconform
