#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "runner/emulator/machine/types.hpp"

namespace hipconform::emulator {

// Where a flat address reaches a block's shared memory (LDS), and a lane's private memory.
constexpr u64 shared_aperture = u64{1} << 48;
constexpr u64 private_aperture = u64{2} << 48;

constexpr bool is_in_aperture(u64 address, u64 aperture) { return address >> 32 == aperture >> 32; }

// The buffer resource through which a kernel may reach private memory. Its base is 0, so that what
// a kernel adds to its first word is an offset.
constexpr std::array<u32, 4> scratch_resource = {0, 0x80000000, 0xffffffff, 0x00e00000};

// Global memory. Allocations lie far apart, so that a stray address lands in none of them. Any
// thread may allocate and release.
class AddressSpace {
 public:
  static constexpr u64 largest_allocation = u64{1} << 33;
  static constexpr std::size_t max_allocations = 8000;
  static constexpr u64 padding = 64;  // The widest load, which may start at an allocation's end.

  // Gives the host memory behind an allocation at `address`, or null if another address is needed.
  using Storage = std::function<std::shared_ptr<std::byte>(u64 address, u64 bytes)>;

  // By default it is the heap, filled with junk.
  AddressSpace();
  explicit AddressSpace(Storage storage) : storage_(std::move(storage)) {}

  // These throw std::runtime_error beyond the limits above.
  u64 allocate(u64 bytes, bool on_host = false) { return allocate(bytes, on_host, storage_); }
  u64 allocate(u64 bytes, bool on_host, const Storage& storage);
  void release(u64 address) noexcept;

  template <class T>
  T read(u64 address) const {
    T value;
    std::memcpy(&value, bytes_at(address, sizeof(T)), sizeof(T));
    return value;
  }

  // Throws std::runtime_error unless all the bytes lie in one allocation.
  std::byte* bytes_at(u64 address, u64 count) const { return find(address, count, 0); }

  // Compilers widen loads, and so the last bytes of one may lie just past its allocation.
  std::byte* bytes_to_load(u64 address, u64 count) const { return find(address, count, count - 1); }

  // Of an address that is known to be valid.
  bool is_on_host(u64 address) const { return regions_[slot_of(address)].on_host; }

 private:
  static constexpr unsigned slot_shift = 34;
  // Where in its slot an allocation starts. With a low word of 0, a pointer left in a register
  // would make code that reads an uninitialised variable look right.
  static constexpr u64 start_in_slot = 0xa5a00000;

  struct Region {
    std::shared_ptr<std::byte> bytes;
    u64 size = 0;
    bool on_host = false;
  };

  static u64 slot_of(u64 address) { return (address - start_in_slot) >> slot_shift; }
  static u64 offset_of(u64 address) { return (address - start_in_slot) & low_bits(slot_shift); }

  std::byte* find(u64 address, u64 count, u64 overrun) const {
    const u64 offset = offset_of(address);
    if (slot_of(address) >= regions_.size()) stray(address, count);
    const Region& region = regions_[slot_of(address)];
    if (count > largest_allocation || offset + count > region.size + overrun) stray(address, count);
    return region.bytes.get() + offset;
  }

  [[noreturn]] void stray(u64 address, u64 count) const;

  Storage storage_;
  std::vector<Region> regions_ = std::vector<Region>(max_allocations + 1);  // Slot 0 holds null.
  std::size_t last_slot_ = 0;
  std::mutex changing_;
};

}  // namespace hipconform::emulator
