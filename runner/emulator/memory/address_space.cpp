#include "runner/emulator/memory/address_space.hpp"

#include <fmt/core.h>

#include <new>
#include <stdexcept>

#include "runner/emulator/machine/wave.hpp"

namespace hipconform::emulator {
namespace {

std::shared_ptr<std::byte> junk_on_the_heap(u64 /*address*/, u64 bytes) {
  constexpr u64 padding = AddressSpace::padding;
  constexpr std::align_val_t alignment{padding};
  const std::size_t size = (bytes / padding + 2) * padding;
  std::shared_ptr<std::byte> memory(static_cast<std::byte*>(::operator new(size, alignment)),
                                    [](std::byte* first) { ::operator delete(first, alignment); });
  fill_with_junk({memory.get(), size});
  return memory;
}

}  // namespace

AddressSpace::AddressSpace() : storage_(junk_on_the_heap) {}

u64 AddressSpace::allocate(u64 bytes, bool on_host, const Storage& storage) {
  if (bytes > largest_allocation) {
    throw std::runtime_error(fmt::format("cannot allocate {} bytes: the limit is 8 GiB", bytes));
  }
  const std::scoped_lock lock(changing_);
  // Slots are taken in turn, so that an address stays invalid for long after its release.
  for (std::size_t tried = 0; tried < max_allocations; ++tried) {
    last_slot_ = last_slot_ % max_allocations + 1;
    const u64 address = u64{last_slot_} << slot_shift | start_in_slot;
    if (regions_[last_slot_].bytes) continue;
    if (std::shared_ptr<std::byte> memory = storage(address, bytes)) {
      regions_[last_slot_] = {std::move(memory), bytes, on_host};
      return address;
    }
  }
  throw std::runtime_error(fmt::format("more than {} allocations are alive", max_allocations));
}

void AddressSpace::release(u64 address) noexcept {
  const std::scoped_lock lock(changing_);
  if (slot_of(address) < regions_.size()) regions_[slot_of(address)] = {};
}

void AddressSpace::stray(u64 address, u64 count) const {
  std::string message = fmt::format("stray access of {} bytes at {:#x}", count, address);
  if (slot_of(address) < regions_.size() && regions_[slot_of(address)].bytes) {
    message += fmt::format(", offset {} in an allocation of {} bytes", offset_of(address),
                           regions_[slot_of(address)].size);
  }
  throw std::runtime_error(message);
}

}  // namespace hipconform::emulator
