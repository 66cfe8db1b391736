#include "runner/supervisor/device_pool.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace hipconform {
namespace {

constexpr std::size_t max_device_workers = 4;
constexpr std::size_t cores_per_device_worker = 4;
// Opening the device takes about this long, so less work is not worth another worker.
constexpr double seconds_to_open = 0.5;

}  // namespace

DevicePool::DevicePool(std::unique_ptr<WorkerProcess> first, const WorkerConfig& config,
                       const WorkerLauncher& launcher)
    : config_(config), launcher_(launcher) {
  if (first) slots_.push_back({std::move(first), State::idle, false});
}

DevicePool::~DevicePool() {
  for (const Slot& slot : slots_) slot.worker->kill();
}

void DevicePool::grow_for(const std::vector<WorkItem>& items) {
  std::set<std::size_t> groups;
  std::size_t ungrouped = 0;
  double seconds = 0;
  for (const WorkItem& item : items) {
    if (item.exclusive_use() != ExclusiveUse::none) continue;
    seconds += item.cost;
    if (item.input_group) {
      groups.insert(*item.input_group);
    } else {
      ++ungrouped;
    }
  }
  wanted_ = std::clamp<std::size_t>(
      std::min({config_.threads / cores_per_device_worker, groups.size() + ungrouped,
                static_cast<std::size_t>(seconds / seconds_to_open)}),
      1, max_device_workers);
  while (device_lost_.empty() && slots_.size() < wanted_) start_worker();
}

void DevicePool::start_worker() {
  slots_.push_back({launcher_.start_worker(config_.toolchain)});
  slots_.back().worker->send(OpenDevice{config_});
}

void DevicePool::advance(RunObserver& observer) {
  for (auto slot = slots_.begin(); slot != slots_.end();) {
    const std::optional<Answer> answer =
        slot->state == State::opening ? slot->worker->poll() : std::nullopt;
    if (!answer || answer->kind == Answer::Kind::done) {
      if (answer) slot->state = State::idle;
      ++slot;
      continue;
    }
    // A GPU can be set to admit only one process, or lack the memory for more.
    slot = slots_.erase(slot);
    wanted_ = slots_.size();
    if (slots_.empty()) {
      device_lost_ =
          "not run, since the device could not be opened again: " + answer->explain("the worker");
    } else if (!std::exchange(has_been_refused_, true)) {
      observer.remarked(
          "running fewer checks at once, since another process cannot open the device: " +
          first_line_of(answer->explain("the worker")));
    }
  }
}

WorkerProcess* DevicePool::take(const WorkItem& item) {
  // Not beside a check that needs the device to itself.
  const std::size_t needed = item.exclusive_use() == ExclusiveUse::none ? wanted_ : 1;
  while (slots_.size() < needed) start_worker();
  Slot* const slot = item.check->fresh_process ? fresh_slot() : slot_for(item.input_group);
  if (slot == nullptr || slot->state != State::idle) return nullptr;
  slot->state = State::in_use;
  slot->is_fresh = false;
  if (item.input_group) slot->input_groups.insert(*item.input_group);
  return slot->worker.get();
}

// If there is none, the newest idle worker makes room for one.
DevicePool::Slot* DevicePool::fresh_slot() {
  if (const auto fresh = std::ranges::find(slots_, true, &Slot::is_fresh); fresh != slots_.end())
    return &*fresh;
  const auto idle = std::ranges::find(slots_.rbegin(), slots_.rend(), State::idle, &Slot::state);
  if (idle != slots_.rend()) {
    retire(idle->worker.get());
    start_worker();
  }
  return nullptr;
}

DevicePool::Slot* DevicePool::slot_for(std::optional<std::size_t> input_group) {
  auto slot = std::ranges::find_if(slots_, [&](const Slot& one) {
    return input_group && one.input_groups.contains(*input_group);
  });
  if (slot == slots_.end()) slot = std::ranges::find(slots_, State::idle, &Slot::state);
  return slot == slots_.end() ? nullptr : &*slot;
}

std::list<DevicePool::Slot>::iterator DevicePool::slot_of(const WorkerProcess* worker) {
  return std::ranges::find(slots_, worker, [](const Slot& slot) { return slot.worker.get(); });
}

void DevicePool::give_back(const WorkerProcess* worker, bool is_fresh) {
  Slot& slot = *slot_of(worker);
  slot.state = State::idle;
  slot.is_fresh = is_fresh;
}

void DevicePool::retire(const WorkerProcess* worker) { slots_.erase(slot_of(worker)); }

bool DevicePool::is_opening() const {
  return std::ranges::count(slots_, State::opening, &Slot::state) != 0;
}

bool DevicePool::is_all_busy() const {
  return !slots_.empty() && slots_.size() >= wanted_ &&
         std::ranges::count(slots_, State::idle, &Slot::state) == 0;
}

std::vector<const WorkerProcess*> DevicePool::workers() const {
  std::vector<const WorkerProcess*> all;
  all.reserve(slots_.size());
  for (const Slot& slot : slots_) all.push_back(slot.worker.get());
  return all;
}

}  // namespace hipconform
