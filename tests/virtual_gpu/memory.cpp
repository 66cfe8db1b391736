#include "tests/virtual_gpu/memory.hpp"

#include <sys/mman.h>

#include <algorithm>

#include "tests/virtual_gpu/faults.hpp"

namespace hipconform::virtual_gpu {
namespace {

// Null if something of the process's own is there already.
std::shared_ptr<std::byte> map_at(u64 address, u64 bytes, int protection) {
  const std::size_t size = bytes + emulator::AddressSpace::padding;
  void* const first = ::mmap(reinterpret_cast<void*>(address), size, protection,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
  if (first == MAP_FAILED) return nullptr;
  return {static_cast<std::byte*>(first), [size](std::byte* mapped) { ::munmap(mapped, size); }};
}

enum class PoolKind : u8 { fine_grained, arguments, coarse_grained, shared };

struct Pool {
  explicit Pool(hsa_amd_memory_pool_t pool)
      : owner{pool.handle >> 8}, kind(static_cast<PoolKind>(pool.handle & 0xff)) {}

  static hsa_amd_memory_pool_t handle(hsa_agent_t agent, PoolKind pool_kind) {
    return {agent.handle << 8 | static_cast<u8>(pool_kind)};
  }

  u32 flags() const {
    if (kind == PoolKind::coarse_grained) return HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED;
    return HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED |
           (kind == PoolKind::arguments ? HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT : 0);
  }

  u64 bytes() const {
    if (kind != PoolKind::shared) return pool_bytes;
    return u64{the<Topology>().gpu_of(owner)->generation->shared_memory_kib} << 10;
  }

  hsa_agent_t owner;
  PoolKind kind;
};

constexpr int recommended_granule = 18;

hsa_amd_memory_pool_link_info_t link_between(hsa_agent_t agent, hsa_agent_t owner) {
  const Gpu* gpu = the<Topology>().gpu_of(agent.handle == cpu_agent.handle ? owner : agent);
  const bool has_atomics = gpu == nullptr || !has_fault(*gpu, "no-atomics");
  return {.atomic_support_32bit = has_atomics,
          .atomic_support_64bit = has_atomics,
          .link_type = HSA_AMD_LINK_INFO_TYPE_PCIE,
          .numa_distance = 20};
}

}  // namespace

Memory::Memory()
    : space([](u64 address, u64 bytes) { return map_at(address, bytes, PROT_READ | PROT_WRITE); }) {
}

u64 Memory::allocate(u64 bytes, hsa_agent_t owner) {
  const bool on_host = owner.handle == cpu_agent.handle;
  const u64 address = space.allocate(bytes, on_host);
  if (!on_host) emulator::fill_with_junk({space.bytes_at(address, bytes), bytes});
  return record({address, bytes, owner});
}

u64 Memory::lock(std::byte* host, u64 bytes) {
  // The second address is reserved, so that no pointer of the host's can be taken for it.
  const auto alias = [host](u64 address, u64 size) -> std::shared_ptr<std::byte> {
    std::shared_ptr<std::byte> reserved = map_at(address, size, PROT_NONE);
    if (!reserved) return nullptr;
    return {std::move(reserved), host};
  };
  return record({space.allocate(bytes, true, alias), bytes, cpu_agent, host});
}

u64 Memory::record(const Allocation& allocation) {
  const std::scoped_lock guard(mutex_);
  allocations_.emplace(allocation.address, allocation);
  return allocation.address;
}

void Memory::release(u64 address) {
  const std::scoped_lock guard(mutex_);
  if (allocations_.erase(address) != 0) space.release(address);
}

void Memory::unlock(const std::byte* host) {
  const std::scoped_lock guard(mutex_);
  const auto found =
      std::ranges::find(allocations_, host, [](const auto& entry) { return entry.second.locked; });
  if (found == allocations_.end()) return;
  space.release(found->first);
  allocations_.erase(found);
}

std::optional<Allocation> Memory::allocation_at(const void* pointer) const {
  const auto address = reinterpret_cast<u64>(pointer);
  const std::scoped_lock guard(mutex_);
  const auto after = allocations_.upper_bound(address);
  if (after == allocations_.begin()) return std::nullopt;
  const Allocation& before = std::prev(after)->second;
  return address - before.address < before.bytes ? std::optional(before) : std::nullopt;
}

std::byte* Memory::host_view(const void* pointer) const {
  const auto address = reinterpret_cast<u64>(pointer);
  return allocation_at(pointer) ? space.bytes_at(address, 0)
                                : reinterpret_cast<std::byte*>(address);
}

extern "C" {

hsa_status_t hsa_amd_agent_iterate_memory_pools(hsa_agent_t agent,
                                                hsa_status_t (*visit)(hsa_amd_memory_pool_t, void*),
                                                void* data) {
  const PoolKind own = agent.handle == cpu_agent.handle ? PoolKind::arguments : PoolKind::shared;
  for (const PoolKind kind : {PoolKind::coarse_grained, PoolKind::fine_grained, own}) {
    const hsa_status_t status = visit(Pool::handle(agent, kind), data);
    if (status != success) return status;
  }
  return success;
}

hsa_status_t hsa_amd_memory_pool_get_info(hsa_amd_memory_pool_t handle,
                                          hsa_amd_memory_pool_info_t attribute, void* value) {
  const Pool pool(handle);
  switch (static_cast<int>(attribute)) {
    case HSA_AMD_MEMORY_POOL_INFO_SEGMENT:
      return answer(value,
                    pool.kind == PoolKind::shared ? HSA_AMD_SEGMENT_GROUP : HSA_AMD_SEGMENT_GLOBAL);
    case HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS: return answer(value, pool.flags());
    case HSA_AMD_MEMORY_POOL_INFO_SIZE: return answer(value, pool.bytes());
    case HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_GRANULE:
    case recommended_granule: return answer<std::size_t>(value, 4096);
    default: return unknown_attribute("a memory pool", attribute);
  }
}

// As without a large BAR: a GPU can be given the host's memory, and nobody else a GPU's.
hsa_status_t hsa_amd_agent_memory_pool_get_info(hsa_agent_t agent, hsa_amd_memory_pool_t handle,
                                                hsa_amd_agent_memory_pool_info_t attribute,
                                                void* value) {
  const hsa_agent_t owner = Pool(handle).owner;
  const bool is_own = agent.handle == owner.handle;
  switch (attribute) {
    case HSA_AMD_AGENT_MEMORY_POOL_INFO_ACCESS:
      if (is_own) return answer(value, HSA_AMD_MEMORY_POOL_ACCESS_ALLOWED_BY_DEFAULT);
      return answer(value, owner.handle == cpu_agent.handle
                               ? HSA_AMD_MEMORY_POOL_ACCESS_DISALLOWED_BY_DEFAULT
                               : HSA_AMD_MEMORY_POOL_ACCESS_NEVER_ALLOWED);
    case HSA_AMD_AGENT_MEMORY_POOL_INFO_NUM_LINK_HOPS: return answer<u32>(value, is_own ? 0 : 1);
    case HSA_AMD_AGENT_MEMORY_POOL_INFO_LINK_INFO: return answer(value, link_between(agent, owner));
  }
  return unknown_attribute("a link", attribute);
}

hsa_status_t hsa_amd_memory_pool_allocate(hsa_amd_memory_pool_t pool, std::size_t bytes, u32,
                                          void** address) try {
  return answer(static_cast<void*>(address), the<Memory>().allocate(bytes, Pool(pool).owner));
} catch (const std::runtime_error&) {
  return HSA_STATUS_ERROR_OUT_OF_RESOURCES;
}

hsa_status_t hsa_amd_memory_pool_free(void* address) {
  the<Memory>().release(reinterpret_cast<u64>(address));
  return success;
}

hsa_status_t hsa_amd_memory_lock_to_pool(void* host, std::size_t bytes, hsa_agent_t*, int,
                                         hsa_amd_memory_pool_t, u32, void** address) try {
  return answer(static_cast<void*>(address),
                the<Memory>().lock(static_cast<std::byte*>(host), bytes));
} catch (const std::runtime_error&) {
  return HSA_STATUS_ERROR_OUT_OF_RESOURCES;
}

hsa_status_t hsa_amd_memory_unlock(void* host) {
  the<Memory>().unlock(static_cast<std::byte*>(host));
  return success;
}

// The emulator lets every GPU reach every allocation.
hsa_status_t hsa_amd_agents_allow_access(u32, const hsa_agent_t*, const u32*, const void*) {
  return success;
}

hsa_status_t hsa_amd_pointer_info(const void* pointer, hsa_amd_pointer_info_t* to,
                                  void* (*)(std::size_t), u32* agent_count, hsa_agent_t**) {
  hsa_amd_pointer_info_t info{.size = std::min<u32>(to->size, sizeof(info))};
  if (const std::optional<Allocation> allocation = the<Memory>().allocation_at(pointer)) {
    const bool is_locked = allocation->locked != nullptr;
    info.type = is_locked ? HSA_EXT_POINTER_TYPE_LOCKED : HSA_EXT_POINTER_TYPE_HSA;
    info.agentBaseAddress = reinterpret_cast<void*>(allocation->address);
    info.hostBaseAddress = is_locked ? allocation->locked : info.agentBaseAddress;
    info.sizeInBytes = allocation->bytes;
    info.agentOwner = allocation->owner;
  }
  if (agent_count != nullptr) *agent_count = 0;
  std::memcpy(to, &info, info.size);
  return success;
}

}  // extern "C"

}  // namespace hipconform::virtual_gpu
