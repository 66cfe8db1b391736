#include "runner/supervisor/burn_in.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "base/text.hpp"
#include "reports/model/units.hpp"
#include "runner/supervisor/interrupt.hpp"

namespace hipconform {
namespace {

bool ends_burn_in(const CheckResult& result) {
  return has_faulty_unit(result) || result.intermittent || result.status == Status::error;
}

// Whether `later` took the place of `so_far`.
bool add_round(CheckResult& so_far, CheckResult later, std::uint64_t round) {
  const double seconds = so_far.seconds + later.seconds;
  if (!later.units && later.status != Status::error) {
    later.reason = "it ran at first, but in a later round it did not: " + later.reason;
    later.status = Status::error;
    later.skip_kind.reset();
  }
  const bool is_worse = ends_burn_in(later) || later.mismatches > so_far.mismatches;
  if (is_worse) so_far = std::move(later);
  if (so_far.units) so_far.units->rounds = round + 1;
  so_far.seconds = seconds;
  return is_worse;
}

}  // namespace

void BurnInProgress::progressed(double share, std::string_view activity) {
  if (duration_ == 0) {
    observer_.progressed(share, activity);
    return;
  }
  // The first round is finished however long it takes.
  const double by_time = clock_.seconds() / duration_;
  observer_.progressed(round_ == 0 ? std::min(share, by_time) : by_time,
                       fmt::format("round {}: {}", round_ + 1, activity));
}

void burn_in(const std::vector<ScreenedItem>& items, Dispatcher& dispatcher,
             BurnInProgress& progress, const std::function<void(const CheckResult&)>& on_change) {
  const auto has_ended = [](const ScreenedItem& item) { return ends_burn_in(*item.result); };
  const auto is_screened = [](const ScreenedItem& item) { return item.result->units.has_value(); };
  if (std::ranges::none_of(items, is_screened)) return;
  for (std::uint64_t round = 1; std::ranges::none_of(items, has_ended); ++round) {
    if (progress.has_time_left() && std::has_single_bit(round))
      progress.remarked(fmt::format("no faulty unit in {}", counted(round, "round")));
    progress.set_round(round);
    for (ScreenedItem screened : items) {
      if (!is_screened(screened)) continue;
      // A run that was resumed after its last check has yet to learn the ids of the units.
      if (is_interrupted() || (!progress.has_time_left() && !dispatcher.units().empty())) return;
      screened.item.screening_round = round;
      dispatcher.run({screened.item}, [&](CheckResult result) {
        if (add_round(*screened.result, std::move(result), round)) on_change(*screened.result);
      });
    }
  }
}

}  // namespace hipconform
