#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "runner/emulator/memory/address_space.hpp"
#include "tests/virtual_gpu/hsa_api.hpp"

namespace hipconform::virtual_gpu {

inline constexpr u64 pool_bytes = emulator::AddressSpace::largest_allocation;

// Memory that HIP has allocated or locked.
struct Allocation {
  u64 address = 0;
  u64 bytes = 0;
  hsa_agent_t owner{};
  std::byte* locked = nullptr;  // The host's own address of locked memory.
};

// HSA gives the host and all GPUs one address space, so each of the emulator's allocations is
// mapped into the process at its own address. Only locked memory has a second one.
class Memory {
 public:
  Memory();

  // These two throw std::runtime_error if there is no room.
  u64 allocate(u64 bytes, hsa_agent_t owner);
  u64 lock(std::byte* host, u64 bytes);
  void release(u64 address);
  void unlock(const std::byte* host);

  std::optional<Allocation> allocation_at(const void* pointer) const;
  // Where the host can reach the byte that a pointer of HIP's names.
  std::byte* host_view(const void* pointer) const;

  emulator::AddressSpace space;

 private:
  u64 record(const Allocation& allocation);

  mutable std::mutex mutex_;
  std::map<u64, Allocation> allocations_;
};

}  // namespace hipconform::virtual_gpu
