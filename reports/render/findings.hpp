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

// Results that have one cause: a known issue, an expectation's reason, or else the rule that they
// break.
struct Finding {
  // In order of urgency.
  enum class Kind {
    faulty_unit,
    error,
    changed,
    lost_coverage,
    unexpected_pass,
    failure,    // No known issue explains it.
    explained,  // One does, but it was not expected.
    out_of_scope,
    newer_failure,
    on_every_unit,
    known,
    fixed,
    inconclusive,
    skip
  };

  Kind kind = Kind::error;
  std::string cause;
  std::vector<const CheckResult*> checks;
  std::vector<Symptom> symptoms;  // The most common first.
  const KnownIssue* issue = nullptr;
};

// Every result but a plain pass, grouped by cause: the most urgent kind first. Within a kind,
// the largest come first, and then the known issues, worst first. A check may have several causes.
std::vector<Finding> findings_of(const Report& report, const Verdict& verdict);

// Whether the reader has to look into it: it fails the gate, or with no gate it has no known cause.
bool needs_attention(const Finding& finding, const Verdict& verdict);

// What to do next, if anything. What is to be typed stands between backquotes.
std::vector<std::string> next_steps_for(const Report& report, const std::vector<Finding>& findings,
                                        const Verdict& verdict,
                                        std::string_view explain_arguments = {});

// "ERROR", "FAIL", "KNOWN", ...
std::string_view name_of(Finding::Kind kind);

// "812 pass, 61 fail, 3 skip"
std::string tally_of(const Report& report);
std::string tally_of(std::map<Status, std::uint64_t> counts);

}  // namespace hipconform
