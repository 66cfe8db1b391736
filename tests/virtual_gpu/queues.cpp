// Queues of packets. A thread for each does the work of a GPU's command processor.

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <thread>

#include "runner/emulator/launch/launcher.hpp"
#include "runner/gpu/virtual_gpu.hpp"
#include "tests/virtual_gpu/faults.hpp"
#include "tests/virtual_gpu/loader.hpp"
#include "tests/virtual_gpu/memory.hpp"
#include "tests/virtual_gpu/signals.hpp"

namespace hipconform::virtual_gpu {
namespace {

// All queues and GPUs of the process share the CPU, so one kernel runs at a time.
class Processor final : public VirtualGpu {
 public:
  void run(const Gpu& gpu, u64 address) {
    const emulator::AddressSpace& space = the<Memory>().space;
    const auto packet = space.read<emulator::Packet>(address);
    const LoadedKernel kernel = kernel_at(packet.descriptor);
    const std::scoped_lock guard(mutex_);
    try {
      launcher_.run(*gpu.generation, space, kernel.module, address);
    } catch (const CannotRun&) {
      if (!is_watched) throw;
      obstacle_ = std::current_exception();
    }
    inject_fault(gpu, kernel.metadata.name, packet);
  }

  Emulation& emulation() override { return launcher_; }

  void rethrow_obstacle() override {
    const std::scoped_lock guard(mutex_);
    if (obstacle_) std::rethrow_exception(std::exchange(obstacle_, nullptr));
  }

  std::atomic<bool> is_watched = false;  // Somebody will call rethrow_obstacle().

 private:
  std::mutex mutex_;
  emulator::Launcher launcher_{std::thread::hardware_concurrency()};
  std::exception_ptr obstacle_;
};

struct EventHandler {
  hsa_amd_system_event_callback_t function = nullptr;
  void* data = nullptr;
};

// As the real runtime does, this offers the fault to HIP, and ends the process if HIP declines.
void raise_memory_fault(const Gpu& gpu) {
  const auto& handler = the<EventHandler>();
  hsa_amd_event_t event{.event_type = HSA_AMD_GPU_MEMORY_FAULT_EVENT};
  event.memory_fault = {gpu.agent(), 0, HSA_AMD_MEMORY_FAULT_PAGE_NOT_PRESENT};
  if (handler.function != nullptr && handler.function(&event, handler.data) == success) return;
  complain(fmt::format("Memory access fault by GPU node-{}", gpu.number + 1));
  std::abort();
}

// AMD's own kind of barrier, which waits until a signal's masked value meets a condition.
struct ValueBarrier {
  static constexpr u8 own_format = 2;

  u16 header;
  u8 format;
  hsa_signal_t signal;
  i64 bound;
  i64 mask;
  hsa_signal_condition_t condition;
  std::array<u64, 3> unread;
};

using Slot = hsa_barrier_and_packet_t;  // Every packet has its size, header and completion signal.
using ErrorHandler = void (*)(hsa_status_t, hsa_queue_t*, void*);

class Queue : public hsa_queue_t {
 public:
  Queue(const Gpu& gpu, u32 slots, ErrorHandler on_error, void* error_data)
      : hsa_queue_t{.type = HSA_QUEUE_TYPE_MULTI,
                    .features = HSA_QUEUE_FEATURE_KERNEL_DISPATCH,
                    .size = slots,
                    .id = next_id++},
        gpu_(gpu),
        on_error_(on_error),
        error_data_(error_data),
        ring_(the<Memory>().space.allocate(slots * sizeof(Slot), true)) {
    base_address = reinterpret_cast<void*>(ring_);
    for (u32 index = 0; index < slots; ++index) slot(index).header = HSA_PACKET_TYPE_INVALID;
    hsa_signal_create(-1, 0, nullptr, &doorbell_signal);
    thread_ = std::thread(&Queue::serve, this);
  }

  ~Queue() {
    is_closing_ = true;
    hsa_signal_add_relaxed(doorbell_signal, 0);
    thread_.join();
    hsa_signal_destroy(doorbell_signal);
    the<Memory>().space.release(ring_);
  }

  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;

  static const Queue& of(const hsa_queue_t* queue) { return *static_cast<const Queue*>(queue); }

  mutable std::atomic<u64> write_index = 0;
  std::atomic<u64> read_index = 0;

 private:
  Slot& slot(u64 index) const { return reinterpret_cast<Slot*>(ring_)[index % size]; }
  static int type_of(Slot& packet) { return std::atomic_ref(packet.header).load() & 0xff; }

  // False if the queue is closed first.
  bool wait_until(const std::function<bool()>& is_ready) const {
    await([&] { return is_closing_ || is_ready(); });
    return !is_closing_;
  }

  // After an error the queue stands still, as on hardware.
  void serve() try {
    while (wait_until([&] {
      return hsa_signal_load_relaxed(doorbell_signal) >= static_cast<i64>(read_index) &&
             type_of(slot(read_index)) != HSA_PACKET_TYPE_INVALID;
    })) {
      Slot& packet = slot(read_index);
      const hsa_signal_t done = packet.completion_signal;
      const u64 start = timestamp();
      process(packet);
      std::atomic_ref(packet.header) = HSA_PACKET_TYPE_INVALID;
      ++read_index;
      complete(done, start);
    }
  } catch (const std::exception& error) {
    complain(error.what());
    if (std::string_view(error.what()).starts_with("stray access")) {
      raise_memory_fault(gpu_);
    } else if (on_error_ != nullptr) {
      on_error_(HSA_STATUS_ERROR_EXCEPTION, this, error_data_);
    }
  }

  void process(Slot& packet) const {
    const int kind = type_of(packet);
    const auto barrier = std::bit_cast<ValueBarrier>(packet);
    if (kind == HSA_PACKET_TYPE_KERNEL_DISPATCH) {
      the<Processor>().run(gpu_, reinterpret_cast<u64>(&packet));
    } else if (kind == HSA_PACKET_TYPE_BARRIER_AND) {
      for (const hsa_signal_t signal : packet.dep_signal) {
        wait_until([&] { return signal.handle == 0 || hsa_signal_load_relaxed(signal) == 0; });
      }
    } else if (kind == HSA_PACKET_TYPE_VENDOR_SPECIFIC &&
               barrier.format == ValueBarrier::own_format) {
      wait_until([&] {
        return barrier.signal.handle == 0 ||
               satisfies(hsa_signal_load_relaxed(barrier.signal) & barrier.mask, barrier.condition,
                         barrier.bound);
      });
    } else {
      throw std::runtime_error(fmt::format("a packet has the unknown type {}", kind));
    }
  }

  static inline std::atomic<u64> next_id = 0;

  const Gpu& gpu_;
  ErrorHandler on_error_;
  void* error_data_;
  u64 ring_;
  std::atomic<bool> is_closing_ = false;
  std::thread thread_;
};

}  // namespace

extern "C" {

VirtualGpu* hip_conform_virtual_gpu() {
  const auto is_opaque = [](const Gpu& gpu) { return has_fault(gpu, "opaque"); };
  if (std::ranges::any_of(the<Topology>().gpus, is_opaque)) return nullptr;
  the<Processor>().is_watched = true;
  return &the<Processor>();
}

hsa_status_t hsa_amd_register_system_event_handler(hsa_amd_system_event_callback_t function,
                                                   void* data) {
  the<EventHandler>() = {function, data};
  return success;
}

hsa_status_t hsa_queue_create(hsa_agent_t agent, u32 slots, hsa_queue_type32_t,
                              ErrorHandler on_error, void* error_data, u32, u32,
                              hsa_queue_t** queue) {
  *queue = new Queue(*the<Topology>().gpu_of(agent), slots, on_error, error_data);
  return success;
}

hsa_status_t hsa_queue_destroy(hsa_queue_t* queue) {
  delete &Queue::of(queue);
  return success;
}

u64 hsa_queue_add_write_index_screlease(const hsa_queue_t* queue, u64 count) {
  return Queue::of(queue).write_index.fetch_add(count);
}

u64 hsa_queue_load_write_index_relaxed(const hsa_queue_t* queue) {
  return Queue::of(queue).write_index;
}

u64 hsa_queue_load_read_index_relaxed(const hsa_queue_t* queue) {
  return Queue::of(queue).read_index;
}

u64 hsa_queue_load_read_index_scacquire(const hsa_queue_t* queue) {
  return Queue::of(queue).read_index;
}

// A priority is a hint.
hsa_status_t hsa_amd_queue_set_priority(hsa_queue_t*, hsa_amd_queue_priority_t) { return success; }

}  // extern "C"

}  // namespace hipconform::virtual_gpu
