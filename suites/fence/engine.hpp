#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "suites/check/session.hpp"
#include "suites/fence/trial.hpp"

namespace hipconform::fence {

// How often each outcome was seen.
using Histogram = std::array<std::uint64_t, Observations::outcome_count>;

struct TrialCounts {
  Histogram twin{};
  std::vector<Histogram> forms;
  std::uint64_t planned = 0;  // Instances of each form.
};

// `program` is the index of the trial's program in the session.
TrialCounts run_trial(Session& session, const Trial& trial, std::size_t program);

// A check fails if a form showed an outcome that the model forbids it. Failing that, it is
// inconclusive if a twin never showed one, or if a form never ran to its end.
CheckResult judge_trials(const std::vector<Trial>& trials, const std::vector<TrialCounts>& counts);

}  // namespace hipconform::fence
