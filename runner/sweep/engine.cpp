#include "runner/sweep/engine.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "reports/model/conclude.hpp"
#include "reports/model/names.hpp"

#include "base/stopwatch.hpp"
#include "suites/harness/sweep/kernel.hpp"

namespace hipconform {
namespace {

constexpr std::size_t max_tables_remembered = 8;

std::uint64_t row_at(const Grid& grid, unsigned numerator, unsigned denominator) {
  return grid.rows * numerator / denominator;
}

// Ends a check in a skip, or in an error if a skip would hide wrong results.
[[noreturn]] void abandon(const CheckResult& so_far, const CannotRun& obstacle) {
  if (so_far.mismatches == 0 && !so_far.intermittent) throw obstacle;
  throw std::runtime_error(fmt::format("some results were wrong, and then {}", obstacle.what()));
}

}  // namespace

SweepEngine::SweepEngine(Device& device, const Platform& platform, ThreadPool& pool, Cache& cache,
                         std::function<void()> heartbeat, numeric::SimdLevel level)
    : tools_{.settings = platform.settings,
             .vendor = platform.vendor,
             .processor = platform.processor,
             .emulation = device.emulation(),
             .pool = pool,
             .cache = cache,
             .heartbeat = std::move(heartbeat),
             .level = level,
             .golden = GoldenDigests(pool, cache, level),
             .memory = SweepMemory(device, platform)} {}

std::shared_ptr<SweepEngine::Tables> SweepEngine::tables_of(const Sweep& sweep) {
  const Pairing pairing = pairing_of(sweep, tools_.settings.depth);
  // Sweeps share tables if their rows, columns and weights lie alike in the device's memory.
  std::string key = fmt::format("{}, {} lanes of", sweep.inputs.name, sweep.lanes);
  for (const ValueType& type : sweep.lane_operands()) key += fmt::format(" {} bits", type.bits());
  for (const Oracle& oracle : sweep.oracles)
    key += fmt::format(", {} words", oracle.golden().result.words());
  if (const auto known = std::ranges::find(recent_, key, &Remembered::first);
      known != recent_.end()) {
    recent_.splice(recent_.begin(), recent_, known);
    return known->second;
  }
  if (recent_.size() == max_tables_remembered) recent_.pop_back();

  Domain domain = domain_of(sweep, tools_.settings);
  auto tables = std::make_shared<Tables>();
  tables->whole = domain.whole;
  for (Grid& grid : domain.grids) {
    tables->grids.emplace_back(
        fmt::format("{}, {}, seed {}, grid {}", sweep.inputs.name, name_of(tools_.settings.depth),
                    tools_.settings.seed, tables->grids.size()),
        sweep, pairing, std::move(grid), tools_.settings.seed);
  }
  return recent_.emplace_front(key, tables).second;
}

CheckResult SweepEngine::run(const Check& check, Slice slice, Session& session,
                             RowLauncher& launcher,
                             const std::function<void(double)>& on_progress) {
  const Stopwatch preparing;
  std::vector<std::shared_ptr<Tables>> all_tables;
  double all_cases = 0;
  for (const Sweep& sweep : check.sweeps) {
    for (const CaseTable& table : all_tables.emplace_back(tables_of(sweep))->grids) {
      all_cases += static_cast<double>(table.grid().cases());
    }
  }
  tools_.seconds.inputs += preparing.seconds();

  CheckResult result{.exhaustive = true};
  std::uint64_t first_rank = 0;
  std::uint64_t cases_run = 0;
  const auto on_done = [&](std::uint64_t cases) {
    cases_run += cases;
    on_progress(std::min(1.0, static_cast<double>(cases_run) * slice.count / all_cases));
  };
  for (std::size_t k = 0; k < check.sweeps.size(); ++k) {
    const Sweep& sweep = check.sweeps[k];
    accumulate(result, {.accuracy = empty_accuracy(sweep, tools_.standard())});
    const KernelHandle kernel = session.kernel(kernel_name(sweep), k);
    const Sweep* sharer = sweep.shared_digests.sweep.get();
    const std::shared_ptr<Tables> shared = sharer != nullptr ? tables_of(*sharer) : nullptr;
    for (std::size_t g = 0; g < all_tables[k]->grids.size(); ++g) {
      CaseTable& table = all_tables[k]->grids[g];
      launcher.select(kernel, sweep, table, first_rank);
      try {
        GridRun(tools_, launcher, sweep, table, shared ? &shared->grids.at(g) : nullptr, first_rank,
                result)
            .run(row_at(table.grid(), slice.index - 1, slice.count),
                 row_at(table.grid(), slice.index, slice.count), on_done);
      } catch (const CannotRun& obstacle) {
        launcher.add_findings(result);
        abandon(result, obstacle);
      }
      first_rank += table.grid().cases();
    }
    const bool shuffled = pairing_of(sweep, tools_.settings.depth) == Pairing::shuffled;
    result.exhaustive &= all_tables[k]->whole && !shuffled;
    if (all_tables[k]->whole && shuffled) {
      accumulate(
          result,
          {.notes = {"each lane met its whole domain, while the other lane held other values"}});
    }
  }
  result.exhaustive &= result.planned == cases_run;
  launcher.add_findings(result);
  const bool left_out =
      slice.count > 1 && cases_run > 0 && result.planned == 0 && result.mismatches == 0;
  (left_out ? conclude_left_out : conclude)(result);
  return result;
}

}  // namespace hipconform
