#pragma once

#include "suites/harness/suite.hpp"

namespace hipconform::contexts {

// A check for each value function and each cross-lane function among `checks`, and those of the
// barrier and the largest grids.
Suite make_suite(const std::vector<Check>& checks);

// These give `plain` in other contexts. The caller adds what it covers and needs.
Check value_check(const Check& plain);
Check cross_lane_check(const Check& plain);

// One wrong call of value_check().
Reproduction reproduce(const std::vector<Sweep>& sweeps, const Example* example,
                       const Platform& platform);

void add_barrier(Suite& suite);
void add_largest_grids(Suite& suite);

}  // namespace hipconform::contexts
