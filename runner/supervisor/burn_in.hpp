#pragma once

#include "runner/supervisor/dispatcher.hpp"

namespace hipconform {

// Passes a run's events on. During a burn-in, progress is the share of its time that has passed.
class BurnInProgress final : public RunObserver {
 public:
  // `clock` started with the run.
  BurnInProgress(RunObserver& observer, const Stopwatch& clock, std::uint64_t duration_seconds)
      : observer_(observer), clock_(clock), duration_(static_cast<double>(duration_seconds)) {}

  void progressed(double share, std::string_view activity) override;
  void remarked(std::string_view text) override { observer_.remarked(text); }

  void set_round(std::uint64_t round) { round_ = round; }
  bool has_time_left() const { return clock_.seconds() < duration_; }

 private:
  RunObserver& observer_;
  const Stopwatch& clock_;
  double duration_;
  std::uint64_t round_ = 0;
};

// A screened item, and its result so far.
struct ScreenedItem {
  WorkItem item;
  CheckResult* result;
};

// Runs the items round after round, until time is up, the run is interrupted, or a round has shown
// a faulty unit or an error. Each result then counts its rounds, and is that of its worst one.
// `on_change` gets each that a worse one has replaced.
void burn_in(const std::vector<ScreenedItem>& items, Dispatcher& dispatcher,
             BurnInProgress& progress, const std::function<void(const CheckResult&)>& on_change);

}  // namespace hipconform
