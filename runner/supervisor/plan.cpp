#include "runner/supervisor/plan.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "reports/io/errors.hpp"
#include "runner/sweep/case_table.hpp"
#include "runner/system/spelling.hpp"
#include "suites/catalogue.hpp"

namespace hipconform {
namespace {

// Rough figures: they only balance shards and shape the estimate of time left.
constexpr double gpu_seconds_a_case = 3e-11;
constexpr double gpu_seconds_a_keyed_case = 1.5e-12;
constexpr double emulator_seconds_a_case = 3e-9;
constexpr double seconds_a_kernel = 0.01;

// The most work that a kill can lose.
constexpr double longest_slice_seconds = 10;
constexpr double fewest_cases_a_slice = 0x1p24;
constexpr double most_slices = 4096;

bool matches(const std::string& filter, const Check& check) {
  return check.id.starts_with(filter + "/") || ::fnmatch(filter.c_str(), check.id.c_str(), 0) == 0;
}

[[noreturn]] void refuse_filter(const std::string& filter) {
  std::vector<std::string> ids;
  for (const Check& check : catalogue()) ids.push_back(check.id);
  const auto named =
      std::ranges::find_if(ids, [&](const auto& id) { return id.ends_with("/" + filter); });
  throw InputError(fmt::format(
      "the filter \"{}\" matches no check (`hip-conform list` shows them){}", filter,
      named != ids.end() ? "; did you mean " + *named + "?" : did_you_mean(filter, ids)));
}

struct Size {
  double cases = 0;
  double seconds = 0;
};

class Sizer {
 public:
  explicit Sizer(const Platform& platform) : platform_(platform) {}

  Size of(const Check& check) {
    if (check.skip && check.skip(platform_)) return {};
    if (check.procedure) return {0, check.cost};
    Size total;
    for (const Sweep& sweep : check.sweeps) {
      const auto key = std::pair(sweep.inputs.name, pairing_of(sweep, platform_.settings.depth));
      const auto [entry, is_new] = known_.try_emplace(key);
      if (is_new) entry->second = measure(sweep);
      total.cases += entry->second.cases;
      total.seconds += entry->second.seconds + seconds_a_kernel;
    }
    return total;
  }

 private:
  Size measure(const Sweep& sweep) const {
    Size size;
    for (const Grid& grid : domain_of(sweep, platform_.settings).grids) {
      const double on_gpu = grid.row_key ? gpu_seconds_a_keyed_case : gpu_seconds_a_case;
      const auto cases = static_cast<double>(grid.cases());
      size.cases += cases;
      size.seconds += cases * (platform_.emulated() ? emulator_seconds_a_case : on_gpu);
    }
    return size;
  }

  const Platform& platform_;
  std::map<std::pair<std::string, Pairing>, Size> known_;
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

std::vector<const Check*> select_checks(const std::vector<std::string>& filters) {
  std::set<const Check*> selected;
  for (const std::string& filter : filters.empty() ? std::vector<std::string>{"*"} : filters) {
    if (const Check* exact = find_check(filter)) {
      selected.insert(exact);
      continue;
    }
    bool any = false;
    for (const Check& check : catalogue()) {
      if (!matches(filter, check)) continue;
      selected.insert(&check);
      any = true;
    }
    if (!any) refuse_filter(filter);
  }
  return {selected.begin(), selected.end()};
}

std::vector<WorkItem> plan_work(const std::vector<const Check*>& checks, const Platform& platform) {
  Sizer sizer(platform);
  std::vector<Size> sizes;
  double total_seconds = 0;
  for (const Check* check : checks) total_seconds += sizes.emplace_back(sizer.of(*check)).seconds;

  const Slice shard = platform.settings.shard;
  // With several slices for each shard, the shards come out nearly equal.
  const double slice_seconds =
      shard.count == 1 ? longest_slice_seconds
                       : std::min(longest_slice_seconds, total_seconds / (4.0 * shard.count));
  std::vector<WorkItem> items;
  for (std::size_t k = 0; k < checks.size(); ++k) {
    const auto [cases, seconds] = sizes[k];
    const double wanted = cases == 0 ? 1
                                     : std::min({std::ceil(seconds / slice_seconds),
                                                 cases / fewest_cases_a_slice, most_slices});
    const auto count = std::max(1U, static_cast<unsigned>(wanted));
    for (unsigned index = 1; index <= count; ++index) {
      items.push_back({checks[k], {index, count}, seconds / count});
    }
  }
  return share_of(items, shard);
}

}  // namespace hipconform
