#include "tests/virtual_gpu/signals.hpp"

#include <hsa/amd_hsa_signal.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <list>
#include <thread>

#include "tests/virtual_gpu/memory.hpp"

namespace hipconform::virtual_gpu {
namespace {

using Clock = std::chrono::steady_clock;

// A kernel that calls the host changes a signal in memory, which wakes nobody.
constexpr std::chrono::milliseconds poll_interval{10};

amd_signal_t& record_of(hsa_signal_t signal) {
  return *reinterpret_cast<amd_signal_t*>(signal.handle);
}

std::atomic_ref<i64> value_of(hsa_signal_t signal) {
  return std::atomic_ref(const_cast<i64&>(record_of(signal).value));
}

struct Waiting {
  std::mutex mutex;
  std::condition_variable changed;
};

void wake_waiters() {
  auto& waiting = the<Waiting>();
  // A waiter between its test and its sleep holds the mutex, and must not miss this.
  const std::scoped_lock guard(waiting.mutex);
  waiting.changed.notify_all();
}

// Signals lie where kernels can reach them. HIP makes thousands, so they share allocations.
class SignalPool {
 public:
  hsa_signal_t take() {
    constexpr u64 slab_bytes = 1 << 18;
    const std::scoped_lock guard(mutex_);
    if (unused_.empty()) {
      const u64 slab = the<Memory>().space.allocate(slab_bytes, true);
      for (u64 at = 0; at < slab_bytes; at += sizeof(amd_signal_t)) unused_.push_back({slab + at});
    }
    const hsa_signal_t signal = unused_.front();
    unused_.pop_front();
    return signal;
  }

  void give_back(hsa_signal_t signal) {
    const std::scoped_lock guard(mutex_);
    unused_.push_back(signal);
  }

 private:
  std::mutex mutex_;
  std::deque<hsa_signal_t> unused_;
};

struct Handler {
  hsa_signal_t signal;
  hsa_signal_condition_t condition;
  i64 bound;
  hsa_amd_signal_handler function;
  void* data;
};

// One thread calls each handler when its signal's condition holds.
class Handlers {
 public:
  Handlers() { std::thread(&Handlers::serve, this).detach(); }

  void add(const Handler& handler) {
    {
      const std::scoped_lock guard(the<Waiting>().mutex);
      pending_.push_back(handler);
    }
    wake_waiters();
  }

 private:
  [[noreturn]] void serve() {
    for (;;) {
      Handler due{};
      i64 value = 0;
      await([&] {
        const auto found = std::ranges::find_if(pending_, [&](const Handler& handler) {
          value = value_of(handler.signal);
          return satisfies(value, handler.condition, handler.bound);
        });
        if (found == pending_.end()) return false;
        due = *found;
        pending_.erase(found);
        return true;
      });
      if (due.function(value, due.data)) add(due);
    }
  }

  std::list<Handler> pending_;  // Guarded by the mutex that await() holds.
};

}  // namespace

u64 timestamp() { return std::chrono::nanoseconds(Clock::now().time_since_epoch()).count(); }

bool satisfies(i64 value, hsa_signal_condition_t condition, i64 bound) {
  switch (condition) {
    case HSA_SIGNAL_CONDITION_EQ: return value == bound;
    case HSA_SIGNAL_CONDITION_NE: return value != bound;
    case HSA_SIGNAL_CONDITION_LT: return value < bound;
    case HSA_SIGNAL_CONDITION_GTE: break;
  }
  return value >= bound;
}

void await(const std::function<bool()>& is_ready, Clock::time_point deadline) {
  auto& waiting = the<Waiting>();
  std::unique_lock guard(waiting.mutex);
  while (!is_ready() && Clock::now() < deadline) {
    waiting.changed.wait_until(guard, std::min(deadline, Clock::now() + poll_interval));
  }
}

void complete(hsa_signal_t signal, u64 start) {
  if (signal.handle == 0) return;
  record_of(signal).start_ts = start;
  record_of(signal).end_ts = timestamp();
  hsa_signal_subtract_relaxed(signal, 1);
}

extern "C" {

hsa_status_t hsa_signal_create(i64 value, u32, const hsa_agent_t*, hsa_signal_t* signal) {
  *signal = the<SignalPool>().take();
  record_of(*signal) = {.kind = AMD_SIGNAL_KIND_USER};
  value_of(*signal) = value;
  return success;
}

hsa_status_t hsa_amd_signal_create(i64 value, u32, const hsa_agent_t*, u64, hsa_signal_t* signal) {
  return hsa_signal_create(value, 0, nullptr, signal);
}

hsa_status_t hsa_signal_destroy(hsa_signal_t signal) {
  if (signal.handle != 0) the<SignalPool>().give_back(signal);
  return success;
}

i64 hsa_signal_load_relaxed(hsa_signal_t signal) { return value_of(signal); }

void hsa_signal_silent_store_relaxed(hsa_signal_t signal, i64 value) { value_of(signal) = value; }

void hsa_signal_store_screlease(hsa_signal_t signal, i64 value) {
  value_of(signal) = value;
  wake_waiters();
}

void hsa_signal_store_relaxed(hsa_signal_t signal, i64 value) {
  hsa_signal_store_screlease(signal, value);
}

void hsa_signal_add_relaxed(hsa_signal_t signal, i64 value) {
  value_of(signal) += value;
  wake_waiters();
}

void hsa_signal_subtract_relaxed(hsa_signal_t signal, i64 value) {
  hsa_signal_add_relaxed(signal, -value);
}

hsa_status_t hsa_amd_signal_value_pointer(hsa_signal_t signal, volatile i64** pointer) {
  *pointer = &record_of(signal).value;
  return success;
}

i64 hsa_signal_wait_scacquire(hsa_signal_t signal, hsa_signal_condition_t condition, i64 bound,
                              u64 timeout_ticks, hsa_wait_state_t) {
  constexpr u64 as_good_as_endless = u64{1} << 60;
  i64 value = 0;
  await(
      [&] {
        value = value_of(signal);
        return satisfies(value, condition, bound);
      },
      Clock::now() + std::chrono::nanoseconds(std::min(timeout_ticks, as_good_as_endless)));
  return value;
}

hsa_status_t hsa_amd_signal_async_handler(hsa_signal_t signal, hsa_signal_condition_t condition,
                                          i64 bound, hsa_amd_signal_handler function, void* data) {
  the<Handlers>().add({signal, condition, bound, function, data});
  return success;
}

// Times are always recorded.
hsa_status_t hsa_amd_profiling_set_profiler_enabled(hsa_queue_t*, int) { return success; }
hsa_status_t hsa_amd_profiling_async_copy_enable(bool) { return success; }

hsa_status_t hsa_amd_profiling_get_dispatch_time(hsa_agent_t, hsa_signal_t signal,
                                                 hsa_amd_profiling_dispatch_time_t* time) {
  *time = {record_of(signal).start_ts, record_of(signal).end_ts};
  return success;
}

hsa_status_t hsa_amd_profiling_get_async_copy_time(hsa_signal_t signal,
                                                   hsa_amd_profiling_async_copy_time_t* time) {
  *time = {record_of(signal).start_ts, record_of(signal).end_ts};
  return success;
}

}  // extern "C"

}  // namespace hipconform::virtual_gpu
