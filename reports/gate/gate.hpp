#pragma once

#include "reports/gate/verdict.hpp"

namespace hipconform {

// Holds each result of one run against the expectations. Both must outlive it.
class Gate {
 public:
  Gate(const Report& report, const Expectations& expectations);

  Judgement judgement_of(const CheckResult& check) const;

  // Whether there is a record of whether the check must be judged.
  bool watches(const CheckResult& check) const;

 private:
  const Coverage* own_coverage_of(const CheckResult& check) const;
  const Coverage* shipped_coverage_of(const CheckResult& check) const;
  bool has_lost_coverage(const CheckResult& check) const;
  Judgement judgement_without_entry(const CheckResult& check) const;

  const Report& report_;
  const Expectations& expectations_;
  Scope run_;
  Expectations::EntriesById in_force_;
  Expectations::EntriesById before_upgrade_;
};

}  // namespace hipconform
