#pragma once

#include <bitset>

#include "suites/harness/litmus/litmus.hpp"

namespace hipconform::litmus {

using OutcomeSet = std::bitset<hc::outcome_count>;

struct Behaviour {
  OutcomeSet allowed;
  // Some execution has a data race, so the test must not be judged. `allowed` then takes each
  // racing access as a relaxed one.
  bool racy = false;
};

// What C++20's memory model allows a test to show, with scopes as HSA, LLVM and PTX add them: two
// operations synchronise only if the scope of each holds the other's thread.
Behaviour behaviour_of(const Threads& threads, const Placement& placement);

}  // namespace hipconform::litmus
