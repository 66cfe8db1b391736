#include "suites/contexts/contexts.hpp"

#include <algorithm>

namespace hipconform::contexts {

Suite make_suite(const std::vector<Check>& checks) {
  Suite suite("contexts", {.header = &header::hip_runtime});
  for (const Check& plain : checks) {
    // Sweeps that cover nothing are compositions of functions that have checks of their own.
    const bool is_value_function = !plain.sweeps.empty() && !plain.covers.empty();
    if (!is_value_function && !plain.cross_lane_calls) continue;
    Check check = is_value_function ? value_check(plain) : cross_lane_check(plain);
    check.covers = plain.covers;
    auto working_code = std::move(check.needs.working_code);
    check.needs = plain.needs;
    check.needs.working_code = std::move(working_code);
    // A NaN among the constants would make the whole kernel undefined.
    const auto is_floating = [](const ValueType& type) { return type.is_floating(); };
    if (is_value_function &&
        (std::ranges::any_of(plain.sweeps.front().signature.operands, is_floating) ||
         plain.sweeps.front().signature.results.front().is_floating())) {
      check.voided_by({Relaxation::finite_math});
    }
    std::string name = plain.id;
    std::ranges::replace(name, '/', '.');
    suite.add(name, std::move(check));
  }
  add_barrier(suite);
  add_largest_grids(suite);
  return suite;
}

}  // namespace hipconform::contexts
