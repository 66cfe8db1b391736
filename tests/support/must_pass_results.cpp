#include "tests/support/must_pass_results.hpp"

#include <algorithm>

namespace hipconform::testing {

CheckResult pass_for(const MustPassCheck& row) {
  const std::uint64_t cases = std::max<std::uint64_t>(row.cases, 1);
  CheckResult result{.id = row.id,
                     .status = Status::pass,
                     .planned = cases,
                     .compared = cases,
                     .exhaustive = true};
  if (row.kind == CheckKind::litmus)
    result.litmus = {{"MP", {"r0=1 r1=0"}, {{"r0=1 r1=1", cases}}, {{"r0=1 r1=0", 31}}, 1}};
  if (row.bound_ulps > 0) {
    result.accuracy = Accuracy{row.bound_ulps, {0, 0, 0, 0}};
    result.worst_error = WorstError{0.5, {}};
  }
  return result;
}

}  // namespace hipconform::testing
