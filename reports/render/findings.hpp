#pragma once

#include <string>
#include <vector>

#include "reports/gate/verdict.hpp"

namespace hipconform {

// One way in which the checks of a finding go wrong.
struct Symptom {
  std::string classes;
  std::string evidence;  // One example, or what differs from the expectation.
  std::size_t checks = 0;
};

// Results that have one cause: an expectation's reason, or else the rule that they break.
struct Finding {
  // In order of urgency.
  enum class Kind {
    faulty_unit,
    error,
    changed,
    lost_coverage,
    unexpected_pass,
    failure,
    newer_failure,
    on_every_unit,
    inconclusive,
    known,
    skip
  };

  Kind kind = Kind::error;
  std::string cause;
  std::vector<const CheckResult*> checks;
  std::vector<Symptom> symptoms;  // The most common first.
};

// Every result but a plain pass, grouped by cause: the most urgent first, and then the largest.
std::vector<Finding> findings_of(const Report& report, const Verdict& verdict);

// "ERROR", "FAIL", "KNOWN", ...
std::string_view name_of(Finding::Kind kind);

// "812 pass, 61 fail, 3 skip"
std::string tally_of(const Report& report);
std::string tally_of(std::map<Status, std::uint64_t> counts);

}  // namespace hipconform
