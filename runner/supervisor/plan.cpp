#include "runner/supervisor/plan.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "base/thread_pool.hpp"
#include "runner/sweep/cost.hpp"

namespace hipconform {
namespace {

// Rough figures: they balance shards, choose the number of device workers and shape the estimate of
// time left. They are not this machine's own, since shards on different machines must agree on the
// plan.
constexpr double gpu_seconds_per_case = 1.5e-12;
constexpr double emulator_seconds_per_case = 3e-9;
constexpr double host_cores = 16;
constexpr double seconds_per_kernel = 0.01;

// The most work that a kill can lose.
constexpr double longest_slice_seconds = 10;
constexpr double min_cases_per_slice = 0x1p24;
constexpr double max_slices = 4096;

struct Size {
  double cases = 0;
  double seconds = 0;
  bool keyed = false;  // It has a grid whose golden digests are too many to cache.
};

class Sizer {
 public:
  // The size of a domain shows only once it is made, which takes seconds for the whole catalogue.
  Sizer(const std::vector<const Check*>& checks, const Platform& platform, unsigned threads)
      : platform_(platform) {
    std::vector<std::pair<const Sweep*, std::vector<GridSize>*>> domains;
    for (const Check* check : checks) {
      if (unmet_need(check->needs, platform_)) continue;
      for (const Sweep& sweep : check->sweeps) {
        if (const auto [entry, is_new] = grids_.try_emplace(key_of(sweep)); is_new)
          domains.emplace_back(&sweep, &entry->second);
      }
    }
    ThreadPool(threads).for_ranges(domains.size(), 1, [&](std::size_t k, std::size_t) {
      const auto [sweep, sizes] = domains[k];
      for (const Grid& grid : domain_of(*sweep, platform_.settings).grids)
        sizes->push_back({static_cast<double>(grid.cases()), grid.row_key != nullptr});
    });
  }

  Size of(const Check& check) const {
    if (unmet_need(check.needs, platform_)) return {};
    if (check.procedure) return {0, check.cost};
    const double device =
        (platform_.emulated() ? emulator_seconds_per_case : gpu_seconds_per_case) *
        (platform_.settings.screen ? platform_.compute_units : 1);
    Size total;
    for (const Sweep& sweep : check.sweeps) {
      for (const GridSize& grid : grids_.at(key_of(sweep))) {
        // The host and the device work at the same time.
        const double host =
            host_seconds_per_case(sweep, platform_.settings, grid.keyed) / host_cores;
        total.cases += grid.cases;
        total.keyed |= grid.keyed;
        total.seconds += grid.cases * std::max(device, host);
      }
      total.seconds += seconds_per_kernel;
    }
    return total;
  }

 private:
  struct GridSize {
    double cases;
    bool keyed;
  };

  using DomainKey = std::pair<std::string, Pairing>;

  DomainKey key_of(const Sweep& sweep) const {
    return {sweep.inputs.name, pairing_of(sweep, platform_.settings.depth)};
  }

  const Platform& platform_;
  std::map<DomainKey, std::vector<GridSize>> grids_;
};

// The largest item first, each to the shard that has least so far.
std::vector<WorkItem> share_of(const std::vector<WorkItem>& items, Slice shard) {
  std::vector<std::size_t> by_cost(items.size());
  std::iota(by_cost.begin(), by_cost.end(), 0);
  std::ranges::stable_sort(by_cost, std::greater{}, [&](std::size_t i) { return items[i].cost; });
  std::vector<double> loads(shard.count);
  std::set<std::size_t> own;
  for (const std::size_t i : by_cost) {
    const auto lightest = std::ranges::min_element(loads);
    *lightest += items[i].cost;
    if (lightest - loads.begin() + 1 == shard.index) own.insert(i);
  }
  std::vector<WorkItem> share;
  share.reserve(own.size());
  for (const std::size_t i : own) share.push_back(items[i]);
  return share;
}

}  // namespace

std::vector<WorkItem> plan_work(const std::vector<const Check*>& checks, const Platform& platform,
                                unsigned threads) {
  const Sizer sizer(checks, platform, threads);
  std::vector<Size> sizes;
  double total_seconds = 0;
  for (const Check* check : checks) total_seconds += sizes.emplace_back(sizer.of(*check)).seconds;

  const Slice shard = platform.settings.shard;
  // With several slices for each shard, the shards come out nearly equal.
  const double slice_seconds =
      shard.count == 1 ? longest_slice_seconds
                       : std::min(longest_slice_seconds, total_seconds / (4.0 * shard.count));
  std::vector<WorkItem> items;
  std::map<std::pair<std::string, unsigned>, std::size_t> groups;
  for (std::size_t k = 0; k < checks.size(); ++k) {
    const auto [cases, seconds, keyed] = sizes[k];
    const double wanted = cases == 0 ? 1
                                     : std::min({std::ceil(seconds / slice_seconds),
                                                 cases / min_cases_per_slice, max_slices});
    const auto count = std::max(1U, static_cast<unsigned>(wanted));
    for (unsigned index = 1; index <= count; ++index) {
      items.push_back({checks[k], {index, count}, seconds / count, cases / count});
      if (platform.settings.screen) items.back().screening_round = 0;
      if (checks[k]->sweeps.empty()) continue;
      // Digests are cached only when one worker has a whole page of them, so slices stay together.
      // Those of a keyed grid are never cached, so its slices are spread over the workers.
      const std::pair group(checks[k]->sweeps.front().inputs.name, keyed ? index : 0);
      items.back().input_group = groups.try_emplace(group, groups.size()).first->second;
    }
  }
  return share_of(items, shard);
}

}  // namespace hipconform
