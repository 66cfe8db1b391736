#pragma once

#include "reports/model/check_result.hpp"

namespace hipconform {

// Keeps `example` if it is among the lowest-ranked of its class.
void offer_example(CheckResult& result, Example example);

// Adds the counts and evidence of `part`, which covers other cases of the same check, to `whole`.
// The order of the parts makes no difference. Leaves status, reason and `exhaustive` alone.
void accumulate(CheckResult& whole, const CheckResult& part);

// Sets status and reason from the counts. This is the only way that a check passes.
void conclude(CheckResult& result);

// For the results of a whole run. A wrong plain call that its own check did not find becomes a
// failure of the check that saw it, since otherwise nothing would report it.
void fail_unreported_plain_calls(std::vector<CheckResult>& checks);

// This is the only way that a whole check is skipped, so that each skip has a kind.
CheckResult skipped(Skip skip);

// Instead of conclude(), for a slice in which the profile leaves out every case.
void conclude_left_out(CheckResult& result);
bool is_left_out(const CheckResult& result);

}  // namespace hipconform
