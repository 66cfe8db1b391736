#pragma once

#include "suites/harness/sweep/acceptor.hpp"
#include "suites/harness/sweep/layout.hpp"

namespace hipconform {

// The results that a bound accepts for one case. Both ends are NaN if only a NaN is right.
struct AcceptedInterval {
  Bits lowest;
  Bits highest;
  bool or_nan;
};

// Judges single cases of a sweep, for callers that have no grid.
class CaseJudge {
 public:
  CaseJudge(const Sweep& sweep, Standard standard);

  // `stored` is what the sweep's kernel stores for `operands`. Where the profile leaves a case out,
  // any result will do.
  bool is_right(WordSpan operands, WordSpan stored);

  // For one of the layout's fields, whose oracle is a Within.
  AcceptedInterval accepted_interval(WordSpan operands, std::size_t field);

 private:
  const Sweep& sweep_;
  const Profile profile_;
  const SweepLayout layout_;
  std::vector<Acceptor> acceptors_;  // One for each oracle.
};

}  // namespace hipconform
