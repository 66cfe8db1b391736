#pragma once

#include <functional>
#include <string>
#include <vector>

#include "reports/model/check_result.hpp"
#include "suites/api/surface.hpp"
#include "suites/harness/device/session.hpp"
#include "suites/harness/needs.hpp"
#include "suites/harness/reproduction.hpp"
#include "suites/harness/sweep/sweep.hpp"

namespace hipconform {

namespace wave {
struct Subject;
}

// What a check must have to itself, because what it can observe depends on timing. With
// --device all, the runs on the other cards still use the host.
enum class ExclusiveUse { none, device, device_and_host };

// One row of the catalogue. The catalogue is made anew in every process, so making a Check must be
// cheap: anything large belongs inside its functions.
struct Check {
  std::string id;  // "suite/name"
  std::vector<Covered> covers;
  Rule rule;
  Needs needs;

  // A check has either sweeps, which the runner's engine runs, or a procedure.
  std::vector<Sweep> sweeps;

  // The procedure's device code. May be empty.
  std::function<std::vector<Program>(const Platform&)> programs;
  // It drives the device itself, and gives what a Tally concludes.
  std::function<CheckResult(Session&)> procedure;
  // Its rough running time in seconds, to balance shards and to estimate progress.
  double cost = 0.05;
  // It needs a worker in which no check has run, and in which none runs after it.
  bool fresh_process = false;
  ExclusiveUse exclusive_use = ExclusiveUse::none;
  // For the must-pass list, where a procedure can tell without running. May be empty.
  std::function<std::uint64_t(const Platform&)> min_cases;
  bool is_litmus = false;
  bool is_generated = false;  // The examples of its result hold their expressions.

  // The calls of the cross-lane function that it tests, for the contexts suite. May be null.
  std::shared_ptr<const std::vector<wave::Subject>> cross_lane_calls;

  std::vector<GenericMutant> procedure_mutants;
  std::optional<GenericMutant> planted;  // Only `mutate` sets this.

  Reproduce reproduce;           // For `repro`, of a procedure. May be empty.
  bool only_reads_code = false;  // Its procedure needs no device.

  // These amend a row, and can be chained.
  Check& only_on_amd(std::string reason);
  Check& needing(Feature feature);
  Check& voided_by(Relaxations relaxations);
  // What it covers is in this header, and not in its suite's usual one.
  Check& declared_in(const Header& header);

  // As reports list them.
  std::vector<std::string> covered_names() const;
  bool covers_item(const ApiItem& item) const;
};

// Which compute units run the cases of a sweep.
enum class SweepMode { on_any_unit, on_every_unit };

// All that must be built for the check. Program `i` of a check with sweeps is that of sweep `i`.
std::vector<Program> programs_of(const Check& check, const Platform& platform,
                                 SweepMode mode = SweepMode::on_any_unit);
// Those of Needs::working_code.
std::vector<Program> prerequisites_of(const Check& check, const Platform& platform);

// Faults that the check must catch at quick depth.
std::vector<GenericMutant> generic_mutants_of(const Check& check, const RunSettings& settings,
                                              Vendor vendor);

}  // namespace hipconform
