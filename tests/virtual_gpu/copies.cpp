// The copy engines.

#include <algorithm>
#include <thread>
#include <vector>

#include "tests/virtual_gpu/memory.hpp"
#include "tests/virtual_gpu/signals.hpp"

namespace hipconform::virtual_gpu {
namespace {

// Does `copy` once every signal in `after` is zero, and then completes `done`.
hsa_status_t schedule(std::vector<hsa_signal_t> after, hsa_signal_t done,
                      std::function<void()> copy) {
  const auto is_ready = [signals = std::move(after)] {
    return std::ranges::all_of(signals,
                               [](auto each) { return hsa_signal_load_relaxed(each) == 0; });
  };
  auto job = [is_ready, done, work = std::move(copy)] {
    await(is_ready);
    const u64 start = timestamp();
    work();
    complete(done, start);
  };
  if (is_ready()) {
    job();
  } else {
    std::thread(std::move(job)).detach();
  }
  return success;
}

struct Box {
  hsa_pitched_ptr_t memory;
  hsa_dim3_t origin;

  std::byte* row(u32 y, u32 z) const {
    return static_cast<std::byte*>(memory.base) + (origin.z + z) * memory.slice +
           (origin.y + y) * memory.pitch + origin.x;
  }
};

}  // namespace

extern "C" {

hsa_status_t hsa_memory_copy(void* to, const void* from, std::size_t bytes) {
  std::memmove(the<Memory>().host_view(to), the<Memory>().host_view(from), bytes);
  return success;
}

hsa_status_t hsa_amd_memory_async_copy(void* to, hsa_agent_t, const void* from, hsa_agent_t,
                                       std::size_t bytes, u32 count, const hsa_signal_t* after,
                                       hsa_signal_t done) {
  return schedule({after, after + count}, done, [=] { hsa_memory_copy(to, from, bytes); });
}

hsa_status_t hsa_amd_memory_async_copy_rect(const hsa_pitched_ptr_t* to,
                                            const hsa_dim3_t* to_origin,
                                            const hsa_pitched_ptr_t* from,
                                            const hsa_dim3_t* from_origin, const hsa_dim3_t* range,
                                            hsa_agent_t, hsa_amd_copy_direction_t, u32 count,
                                            const hsa_signal_t* after, hsa_signal_t done) {
  const auto copy = [target = Box{*to, *to_origin}, source = Box{*from, *from_origin},
                     size = *range] {
    for (u32 z = 0; z < size.z; ++z) {
      for (u32 y = 0; y < size.y; ++y) hsa_memory_copy(target.row(y, z), source.row(y, z), size.x);
    }
  };
  return schedule({after, after + count}, done, copy);
}

// Newer headers declare these with types that older ones lack, so they go by other names here.
hsa_status_t copy_on_engine(void*, hsa_agent_t, const void*, hsa_agent_t, std::size_t, u32,
                            const hsa_signal_t*, hsa_signal_t, u32 engine,
                            bool) __asm__("hsa_amd_memory_async_copy_on_engine");
hsa_status_t idle_engines(hsa_agent_t, hsa_agent_t,
                          u32*) __asm__("hsa_amd_memory_copy_engine_status");
hsa_status_t preferred_engines(hsa_agent_t, hsa_agent_t,
                               u32*) __asm__("hsa_amd_memory_get_preferred_copy_engine");

hsa_status_t copy_on_engine(void* to, hsa_agent_t to_agent, const void* from,
                            hsa_agent_t from_agent, std::size_t bytes, u32 count,
                            const hsa_signal_t* after, hsa_signal_t done, u32 /*engine*/, bool) {
  return hsa_amd_memory_async_copy(to, to_agent, from, from_agent, bytes, count, after, done);
}

hsa_status_t idle_engines(hsa_agent_t, hsa_agent_t, u32* mask) { return answer<u32>(mask, 0b11); }
hsa_status_t preferred_engines(hsa_agent_t, hsa_agent_t, u32* mask) { return answer<u32>(mask, 0); }

}  // extern "C"

}  // namespace hipconform::virtual_gpu
