#pragma once

#include <list>
#include <set>

#include "runner/supervisor/observer.hpp"
#include "runner/supervisor/plan.hpp"
#include "runner/supervisor/worker_launcher.hpp"

namespace hipconform {

// The workers that have the device open. While one waits for the device or prepares its inputs,
// the others keep the host's cores busy.
class DevicePool {
 public:
  // `first` has the device open already.
  DevicePool(std::unique_ptr<WorkerProcess> first, const WorkerConfig& config,
             const WorkerLauncher& launcher);
  ~DevicePool();
  DevicePool(const DevicePool&) = delete;
  DevicePool& operator=(const DevicePool&) = delete;

  // Opens the device in as many workers as are worth starting for these items.
  void grow_for(const std::vector<WorkItem>& items);
  // Takes in the workers that have opened the device, or have failed to. Never blocks.
  void advance(RunObserver& observer);

  // An idle worker that may run the item, or null. It is in use until it is given back or retired.
  WorkerProcess* take(const WorkItem& item);
  void give_back(const WorkerProcess* worker, bool is_fresh);
  // For one that has died, or in which no further check may run.
  void retire(const WorkerProcess* worker);

  bool is_opening() const;
  bool is_all_busy() const;
  std::vector<const WorkerProcess*> workers() const;
  // Why no worker can open the device any more. Empty while one can.
  const std::string& device_lost() const { return device_lost_; }

 private:
  enum class State { opening, idle, in_use };

  struct Slot {
    std::unique_ptr<WorkerProcess> worker;
    State state = State::opening;
    bool is_fresh = true;
    std::set<std::size_t> input_groups;  // Those whose tables and golden digests it holds.
  };

  void start_worker();
  Slot* fresh_slot();
  Slot* slot_for(std::optional<std::size_t> input_group);
  std::list<Slot>::iterator slot_of(const WorkerProcess* worker);

  const WorkerConfig& config_;
  const WorkerLauncher& launcher_;
  std::size_t wanted_ = 1;
  bool has_been_refused_ = false;
  std::list<Slot> slots_;
  std::string device_lost_;
};

}  // namespace hipconform
