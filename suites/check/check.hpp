#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "reports/model/check_result.hpp"
#include "suites/check/session.hpp"
#include "suites/sweep/sweep.hpp"

namespace hipconform {

// One row of the catalogue. The catalogue is made anew in every process, so making a Check must be
// cheap: anything large belongs inside its functions.
struct Check {
  std::string id;                   // "suite/name"
  std::vector<std::string> covers;  // Names from the API surface.
  Rule rule;

  // Why the check does not apply, if it does not. May be empty.
  std::function<std::optional<std::string>(const Platform&)> skip;
  // May be empty.
  std::function<std::vector<Program>(const Platform&)> programs;

  // A check has one of these two. Sweeps are run by the runner's engine: see make_sweep_check().
  // A procedure fills in counts and evidence, and calls conclude() or gives a status and a reason.
  std::vector<Sweep> sweeps;
  std::function<CheckResult(Session&)> procedure;

  // A procedure's rough running time in seconds, to balance shards and to estimate progress.
  double cost = 0.05;

  // The procedure needs a worker in which no check has run, and in which none runs after it.
  bool fresh_process = false;

  // As `skip`, for a reason that only the built programs can give. May be empty.
  std::function<std::optional<std::string>(Session&)> skip_once_built;
};

}  // namespace hipconform
