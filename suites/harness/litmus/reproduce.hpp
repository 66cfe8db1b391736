#pragma once

#include "suites/harness/litmus/kernel.hpp"
#include "suites/harness/reproduction.hpp"

namespace hipconform::litmus {

// Runs the form that `example` names and its control, and counts the outcomes of each.
Reproduction reproduce(const std::vector<LitmusTest>& tests, Mode mode, const Example* example,
                       const Platform& platform);

}  // namespace hipconform::litmus
