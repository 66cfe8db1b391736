#pragma once

#include <functional>
#include <vector>

#include "suites/harness/device/session.hpp"
#include "suites/harness/tally.hpp"

namespace hipconform::runtime {

// A part of a check, which says beforehand how many cases it will count.
struct Step {
  std::uint64_t cases;
  std::function<void(Session&, Tally&)> run;
};

using Steps = std::vector<Step>;

// One case: that `holds` gives true.
inline Step requirement(Mismatch mismatch, const std::string& complaint,
                        const std::function<bool(Session&)>& holds) {
  return {1, [=](Session& session, Tally& tally) {
            tally.require(holds(session), mismatch, complaint);
          }};
}

// No case.
inline Step action(const std::function<void(Session&)>& act) {
  return {0, [=](Session& session, Tally&) { act(session); }};
}

// Several steps as one.
inline Step in_order(Steps steps) {
  std::uint64_t cases = 0;
  for (const Step& step : steps) cases += step.cases;
  return {cases, [steps = std::move(steps)](Session& session, Tally& tally) {
            for (const Step& step : steps) step.run(session, tally);
          }};
}

inline CheckResult run_step(const Step& step, Session& session) {
  Tally tally(step.cases);
  step.run(session, tally);
  return tally.concluded();
}

}  // namespace hipconform::runtime
