#include "runner/emulator/memory/access.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <stdexcept>

#include "runner/emulator/memory/address_space.hpp"
#include "runner/emulator/memory/weak_memory.hpp"

namespace hipconform::emulator {
namespace {

using Kind = Access::Kind;
using Space = Access::Space;

u64 joined(u32 low, u32 high) { return low | u64{high} << 32; }

[[noreturn]] void out_of_range(std::string_view memory, u64 offset, unsigned bytes, u64 size) {
  throw std::runtime_error(
      fmt::format("stray access of {} bytes at offset {} in {} bytes of {} memory", bytes, offset,
                  size, memory));
}

template <class T>
void perform_as(const Access& access, std::byte* place, LaneData& data) {
  auto* values = reinterpret_cast<std::byte*>(data.data());
  if (access.kind == Kind::atomic) {
    const std::atomic_ref<T> location(*reinterpret_cast<T*>(place));
    T old = location.load();
    while (!location.compare_exchange_weak(old, static_cast<T>(updated(access, old, data)))) {
    }
    std::memcpy(values, &old, sizeof(T));
    return;
  }
  for (unsigned offset = 0; offset < access.bytes; offset += sizeof(T)) {
    const std::atomic_ref<T> location(*reinterpret_cast<T*>(place + offset));
    T value{};
    if (access.kind == Kind::load) {
      value = location.load(std::memory_order_acquire);
      std::memcpy(values + offset, &value, sizeof(T));
    } else {
      std::memcpy(&value, values + offset, sizeof(T));
      location.store(value, std::memory_order_release);
    }
  }
}

// With every lane active, the loops have fixed lengths that the compiler can vectorise.
template <class Action>
void for_active_lanes(const Wave& wave, Action action) {
  const u64 lanes = wave.exec();
  if (lanes == low_bits(32)) {
    for (unsigned lane = 0; lane < 32; ++lane) action(lane);
  } else if (lanes == low_bits(64)) {
    for (unsigned lane = 0; lane < 64; ++lane) action(lane);
  } else {
    for (const unsigned lane : LanesOf(lanes)) action(lane);
  }
}

// Gives every lane's address as a flat one.
class Addresses {
 public:
  Addresses(const Wave& wave, const Access& access) : wave_(wave), access_(access) {
    u64 scalar_part = access.scalar_words == 2 ? wave.pair(access.scalar_address)
                                               : wave.scalars[access.scalar_address];
    if (access.space == Space::scratch_buffer) {
      const u32* resource = &wave.scalars[access.resource];
      if (!std::equal(resource + 1, resource + 4, scratch_resource.begin() + 1)) {
        throw std::runtime_error("buffers other than scratch memory are not emulated");
      }
      // This part counts the bytes of all lanes together.
      scalar_part = static_cast<u32>(scalar_part + resource[0]) >> std::countr_zero(wave.lanes);
    }
    uniform_ = scalar_part + access.offset;
    if (access.space != Space::global && access.space != Space::flat) {
      aperture_ = access.space == Space::shared ? shared_aperture : private_aperture;
    }
  }

  u64 of(unsigned lane) const {
    const Row* rows = &wave_.rows[access_.vector_address];
    const u64 sum = uniform_ + joined(access_.vector_words > 0 ? rows[0][lane] : 0,
                                      access_.vector_words > 1 ? rows[1][lane] : 0);
    return aperture_ == 0 ? sum : aperture_ | static_cast<u32>(sum);
  }

  bool is_in(u64 address, u64 aperture) const {
    return access_.space != Space::global && is_in_aperture(address, aperture);
  }

  bool are_all_equal() const {
    u32 difference = 0;
    for (unsigned word = 0; word < access_.vector_words; ++word) {
      const Row& parts = wave_.rows[access_.vector_address + word];
      const u32 first = parts[std::countr_zero(wave_.exec())];
      for_active_lanes(wave_, [&](unsigned lane) { difference |= parts[lane] ^ first; });
    }
    return difference == 0;
  }

 private:
  const Wave& wave_;
  const Access& access_;
  u64 uniform_ = 0;
  u64 aperture_ = 0;
};

u32 private_offset(const Wave& wave, const Access& access, u64 address) {
  const u64 size = 4 * wave.scratch.size();
  const auto offset = static_cast<u32>(address);
  if (u64{offset} + access.bytes > size) out_of_range("private", offset, access.bytes, size);
  if (access.kind == Kind::atomic) throw std::runtime_error("an atomic access to private memory");
  return offset;
}

// Private memory is interleaved by words, so an access goes a word's worth at a time.
void perform_private(Wave& wave, const Access& access, u32 offset, unsigned lane, LaneData& data) {
  if (offset % 4 + access.bytes <= 4) {
    u32& word = wave.scratch[offset / 4][lane];
    const unsigned shift = offset % 4 * 8;
    const auto mask = static_cast<u32>(low_bits(8 * access.bytes) << shift);
    if (access.kind == Kind::load) data[0] = (word & mask) >> shift;
    if (access.kind == Kind::store) word = (word & ~mask) | (data[0] << shift & mask);
    return;
  }
  for (unsigned done = 0; done < access.bytes; ++done, ++offset) {
    std::byte& place = reinterpret_cast<std::byte*>(&wave.scratch[offset / 4][lane])[offset % 4];
    std::byte& value = reinterpret_cast<std::byte*>(data.data())[done];
    if (access.kind == Kind::load) value = place;
    if (access.kind == Kind::store) place = value;
  }
}

// Moves `width` bits from one place in a word to another, and keeps the bits in `kept`.
struct BitMove {
  unsigned from = 0;
  unsigned width = 32;
  bool extends_sign = false;
  unsigned to = 0;
  u32 kept = 0;

  u32 operator()(u32 target, u32 source) const {
    const u32 sign = extends_sign ? 1U << (width - 1) : 0;
    const u32 value = ((source << (32 - from - width) >> (32 - width)) ^ sign) - sign;
    return (target & kept) | (value << to & ~kept);
  }
};

// For an access of one or two bytes, which lie at bit `place` of a word.
BitMove short_load(const Access& access, unsigned place) {
  BitMove move{place, 8 * access.bytes, access.extends_sign};
  if (access.part == Access::Part::whole) return move;
  move.to = access.part == Access::Part::high_half ? 16 : 0;
  move.kept = ~(0xffffU << move.to);
  return move;
}

BitMove short_store(const Access& access, unsigned place) {
  const unsigned width = 8 * access.bytes;
  return {access.part == Access::Part::high_half ? 16U : 0U, width, false, place,
          ~static_cast<u32>(low_bits(width) << place)};
}

template <class Move>
void move_lanes(const Wave& wave, Row& __restrict to, const Row& __restrict from, Move move) {
  for_active_lanes(wave, [&](unsigned lane) { to[lane] = move(to[lane], from[lane]); });
}

// Unoptimised code spends most of its time on stack variables, which all lanes address alike.
bool try_private_rows(Wave& wave, const Access& access, const Addresses& addresses) {
  const u64 address = addresses.of(std::countr_zero(wave.exec()));
  if (!addresses.is_in(address, private_aperture) || !addresses.are_all_equal()) return false;
  const u32 offset = private_offset(wave, access, address);
  if (offset % std::min(access.bytes, 4U) != 0) return false;
  const bool is_load = access.kind == Kind::load;
  Row* memory = &wave.scratch[offset / 4];
  Row* to = is_load ? &wave.rows[access.result] : memory;
  const Row* from = is_load ? memory : &wave.rows[access.data];
  if (access.bytes < 4) {
    move_lanes(wave, *to, *from, (is_load ? short_load : short_store)(access, offset % 4 * 8));
    return true;
  }
  for (unsigned word = 0; word < access.words(); ++word) {
    move_lanes(wave, to[word], from[word], [](u32, u32 source) { return source; });
  }
  return true;
}

std::byte* shared_bytes(const Wave& wave, u64 address, unsigned count) {
  std::vector<std::byte>& memory = wave.block->shared_memory;
  const auto offset = static_cast<u32>(address);
  if (u64{offset} + count > memory.size()) out_of_range("shared", offset, count, memory.size());
  return &memory[offset];
}

// Returns false, and does nothing, for an address in global memory.
bool perform_local(Wave& wave, const Access& access, const Addresses& addresses, u64 address,
                   unsigned lane, LaneData& data) {
  if (access.kind == Kind::atomic && address % access.bytes != 0) {
    throw std::runtime_error(fmt::format("a misaligned atomic access at {:#x}", address));
  }
  if (addresses.is_in(address, private_aperture)) {
    perform_private(wave, access, private_offset(wave, access, address), lane, data);
  } else if (addresses.is_in(address, shared_aperture)) {
    if (wave.weak_memory != nullptr) {
      wave.weak_memory->complete_shared_stores(wave);
      if (access.kind != Kind::load) wave.weak_memory->publish_to_block(wave);
    }
    perform(access, shared_bytes(wave, address, access.bytes), data);
  } else {
    return false;
  }
  return true;
}

std::byte* global_bytes(const Wave& wave, const Access& access, u64 address) {
  return access.kind == Kind::load ? wave.memory->bytes_to_load(address, access.bytes)
                                   : wave.memory->bytes_at(address, access.bytes);
}

// The host would otherwise let a later load overtake them.
void keep_stores_before_loads() { std::atomic_thread_fence(std::memory_order_seq_cst); }

template <class T>
void store_lanes(const Wave& wave, const Access& access, const Addresses& addresses) {
  const Row& values = wave.rows[access.data];
  const unsigned shift = access.part == Access::Part::high_half ? 16 : 0;
  for (const unsigned lane : LanesOf(wave.exec())) {
    std::byte* place = wave.memory->bytes_at(addresses.of(lane), sizeof(T));
    if (reinterpret_cast<std::uintptr_t>(place) % sizeof(T) == 0) {
      std::atomic_ref(*reinterpret_cast<T*>(place))
          .store(static_cast<T>(values[lane] >> shift), std::memory_order_release);
    } else {
      LaneData data = outgoing_data(wave, access, lane);
      perform(access, place, data);
    }
  }
  keep_stores_before_loads();
}

// A sweep that is read back spends most of its time on these.
bool try_short_global_stores(const Wave& wave, const Access& access, const Addresses& addresses) {
  if (access.space != Space::global || access.kind != Kind::store) return false;
  if (access.bytes != 2 && access.bytes != 4) return false;
  (access.bytes == 2 ? store_lanes<u16> : store_lanes<u32>)(wave, access, addresses);
  return true;
}

void access_at_once(Wave& wave, const Access& access) {
  const u64 lanes = wave.exec();
  const Addresses addresses(wave, access);
  if (lanes == 0 || try_private_rows(wave, access, addresses) ||
      try_short_global_stores(wave, access, addresses))
    return;
  bool reached_global = false;
  for (const unsigned lane : LanesOf(lanes)) {
    const u64 address = addresses.of(lane);
    LaneData data = outgoing_data(wave, access, lane);
    if (!perform_local(wave, access, addresses, address, lane, data)) {
      perform(access, global_bytes(wave, access, address), data);
      reached_global = true;
    }
    deliver(wave, access, lane, data);
  }
  if (reached_global && access.kind == Kind::store) keep_stores_before_loads();
}

// Returns whether other waves could notice the access.
bool access_late(Wave& wave, const Access& access) {
  const Addresses addresses(wave, access);
  WeakMemory::Transfer& transfer = wave.weak_memory->begin_transfer(wave, access);
  bool is_visible = false;
  for (const unsigned lane : LanesOf(transfer.lanes)) {
    const u64 address = addresses.of(lane);
    LaneData& data = transfer.requests[lane].data;
    data = outgoing_data(wave, access, lane);
    if (!perform_local(wave, access, addresses, address, lane, data)) {
      wave.weak_memory->request(transfer, lane, global_bytes(wave, access, address),
                                wave.memory->is_on_host(address));
    }
    transfer.reaches_shared |= addresses.is_in(address, shared_aperture);
    is_visible |= !addresses.is_in(address, private_aperture);
  }
  return is_visible;
}

void store_shared_late(Wave& wave, const Access& access) {
  const Addresses addresses(wave, access);
  WeakMemory::Transfer& transfer = wave.weak_memory->begin_shared_store(wave, access);
  for (const unsigned lane : LanesOf(transfer.lanes)) {
    transfer.requests[lane].data = outgoing_data(wave, access, lane);
    transfer.requests[lane].place = shared_bytes(wave, addresses.of(lane), access.bytes);
  }
}

}  // namespace

LaneData outgoing_data(const Wave& wave, const Access& access, unsigned lane) {
  LaneData data{};
  if (access.kind == Kind::load) return data;
  for (unsigned word = 0; word < access.words(); ++word) {
    data[word] = wave.rows[access.data + word][lane];
    if (access.kind == Kind::atomic) data[2 + word] = wave.rows[access.expected + word][lane];
  }
  if (access.part == Access::Part::high_half) data[0] >>= 16;
  return data;
}

void deliver(Wave& wave, const Access& access, unsigned lane, const LaneData& data) {
  if (!access.has_result) return;
  if (access.bytes >= 4) {
    for (unsigned word = 0; word < access.words(); ++word) {
      wave.rows[access.result + word][lane] = data[word];
    }
    return;
  }
  u32& target = wave.rows[access.result][lane];
  target = short_load(access, 0)(target, data[0]);
}

void perform(const Access& access, std::byte* place, LaneData& data) {
  switch (std::countr_zero(reinterpret_cast<std::uintptr_t>(place) | access.bytes)) {
    case 0: perform_as<u8>(access, place, data); break;
    case 1: perform_as<u16>(access, place, data); break;
    case 2: perform_as<u32>(access, place, data); break;
    default: perform_as<u64>(access, place, data); break;
  }
}

u64 updated(const Access& access, u64 old, const LaneData& data) {
  return access.function(old, joined(data[0], data[1]), joined(data[2], data[3]));
}

const Step* access_memory(Wave& wave, const Step* step) {
  const auto& access = step->detail_as<Access>();
  if (wave.weak_memory == nullptr) {
    access_at_once(wave, access);
    return wave.proceed(step);
  }
  if (access.space != Space::shared) {
    return access_late(wave, access) ? wave.suspend(step + 1) : step + 1;
  }
  (access.kind == Kind::store ? store_shared_late : access_at_once)(wave, access);
  return wave.suspend(step + 1);
}

}  // namespace hipconform::emulator
