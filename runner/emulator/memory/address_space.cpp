#include "runner/emulator/memory/address_space.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "runner/emulator/machine/wave.hpp"

namespace hipconform::emulator {

u64 AddressSpace::allocate(u64 bytes, bool on_host) {
  if (bytes > largest_allocation) {
    throw std::runtime_error(fmt::format("cannot allocate {} bytes: the limit is 8 GiB", bytes));
  }
  // Slots are taken in turn, so that an address stays invalid for long after its release.
  for (std::size_t tried = 0; tried < most_allocations; ++tried) {
    last_slot_ = last_slot_ % most_allocations + 1;
    Region& region = regions_[last_slot_];
    if (region.lines) continue;
    const std::size_t lines = bytes / padding + 2;
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): see Region.
    region = {std::make_unique_for_overwrite<Line[]>(lines), bytes, on_host};
    fill_with_junk(std::as_writable_bytes(std::span(region.lines.get(), lines)));
    return u64{last_slot_} << slot_shift;
  }
  throw std::runtime_error(fmt::format("more than {} allocations are alive", most_allocations));
}

void AddressSpace::release(u64 address) noexcept {
  if (slot_of(address) < regions_.size()) regions_[slot_of(address)] = {};
}

void AddressSpace::stray(u64 address, u64 count) const {
  std::string message = fmt::format("stray access of {} bytes at {:#x}", count, address);
  if (slot_of(address) < regions_.size() && regions_[slot_of(address)].lines) {
    message += fmt::format(", offset {} in an allocation of {} bytes",
                           address & low_bits(slot_shift), regions_[slot_of(address)].size);
  }
  throw std::runtime_error(message);
}

}  // namespace hipconform::emulator
