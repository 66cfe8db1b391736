#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "suites/harness/device/session.hpp"
#include "suites/harness/litmus/launch.hpp"
#include "suites/harness/litmus/litmus_test.hpp"

namespace hipconform::litmus {

// How often each outcome was seen.
using Histogram = std::array<std::uint64_t, hc::outcome_count>;

struct LitmusCounts {
  Histogram control{};
  std::vector<Histogram> forms;
  std::uint64_t planned = 0;  // Instances of each form.
};

// All of a test's launch that is the same each time, except for its memory.
Launch launch_of(const LitmusTest& test, const Budget& budget, const Platform& platform);

// "MP with __threadfence"
std::string form_name(const LitmusTest& test, const Threads& form);

// `program` is the index of the test's program in the session.
LitmusCounts run_litmus_test(Session& session, const LitmusTest& test, std::size_t program);

// What the forms of these tests run between them if each control needs only one batch.
std::uint64_t min_instances(const std::vector<LitmusTest>& tests, const Platform& platform);

// A check fails if a form showed an outcome that the model forbids it. Failing that, it is
// inconclusive if a control never showed one, or if a form never ran to its end.
CheckResult judge_litmus_tests(const std::vector<LitmusTest>& tests,
                               const std::vector<LitmusCounts>& counts);

}  // namespace hipconform::litmus
