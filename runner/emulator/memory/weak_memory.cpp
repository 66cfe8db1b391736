#include "runner/emulator/memory/weak_memory.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>

namespace hipconform::emulator {
namespace {

using Kind = Access::Kind;

// A lane's access completes in one of its wave's turns with a chance of 2^-slowness.
constexpr unsigned greatest_slowness = 4;

unsigned misalignment(const std::byte* place) {
  return reinterpret_cast<std::uintptr_t>(place) % 4;
}

}  // namespace

WeakMemory::WeakMemory(const Generation& generation, bool wgp_mode, std::size_t slots,
                       Random& random)
    : generation_(generation),
      wgp_mode_(wgp_mode),
      random_(random),
      caches_(generation.outer_cache),
      residents_(slots) {}

void WeakMemory::place_block(std::span<Wave* const> waves) {
  const unsigned unit = random_.below(compute_units);
  for (const Wave* wave : waves) {
    residents_[wave->slot].unit = wgp_mode_ ? unit ^ random_.below(2) : unit;
  }
}

WeakMemory::Queue& WeakMemory::counter_of(const Wave& wave, bool is_store) {
  return residents_[wave.slot].queues[is_store && generation_.is_rdna];
}

void WeakMemory::drop_first(Queue& queue) {
  spare_transfers_.push_back(std::move(queue.front()));
  queue.pop_front();
}

WeakMemory::Transfer& WeakMemory::enqueue(Queue& queue, const Wave& wave, const Access* access) {
  if (spare_transfers_.empty()) spare_transfers_.push_back(std::make_unique<Transfer>());
  Transfer& transfer = *queue.emplace_back(std::move(spare_transfers_.back()));
  spare_transfers_.pop_back();
  transfer.access = access;
  transfer.slot = wave.slot;
  transfer.lanes = access == nullptr ? 0 : wave.exec();
  transfer.slowness = random_.below(greatest_slowness + 1);
  transfer.reaches_shared = false;
  return transfer;
}

WeakMemory::Transfer& WeakMemory::begin_transfer(const Wave& wave, const Access& access) {
  return enqueue(counter_of(wave, !access.has_result), wave, &access);
}

WeakMemory::Transfer& WeakMemory::begin_shared_store(const Wave& wave, const Access& access) {
  publish_to_block(wave);
  Transfer& transfer = enqueue(residents_[wave.slot].shared_stores, wave, &access);
  transfer.outstanding = transfer.lanes;
  return transfer;
}

void WeakMemory::complete_first_shared_store(Queue& queue, u64 lanes) {
  Transfer& transfer = *queue.front();
  for (const unsigned lane : LanesOf(lanes)) {
    perform(*transfer.access, transfer.requests[lane].place, transfer.requests[lane].data);
  }
  transfer.outstanding &= ~lanes;
  if (transfer.outstanding == 0) drop_first(queue);
}

void WeakMemory::complete_shared_stores(const Wave& wave) {
  Queue& queue = residents_[wave.slot].shared_stores;
  while (!queue.empty()) complete_first_shared_store(queue, queue.front()->outstanding);
}

WeakMemory::Location& WeakMemory::location_of(u32* word) {
  const std::uintptr_t number = reinterpret_cast<std::uintptr_t>(word) / sizeof(u32);
  Location*& location = pages_[number / page_words][number % page_words];
  if (location == nullptr) {
    location = &locations_.emplace_back();
    location->place = word;
  }
  return *location;
}

void WeakMemory::request(Transfer& transfer, unsigned lane, std::byte* place, bool on_host) {
  const Access& access = *transfer.access;
  const unsigned unit = residents_[transfer.slot].unit;
  const auto self = static_cast<u16>(transfer.slot + 1);
  Request& request = transfer.requests[lane];
  request.transfer = &transfer;
  request.place = place;
  request.on_host = on_host;
  request.words = (misalignment(place) + access.bytes + 3) / 4;
  for (unsigned index = 0; index < request.words; ++index) {
    Location& location = location_of(reinterpret_cast<u32*>(place - misalignment(place)) + index);
    request.locations[index] = &location;
    // A compute unit's accesses to one word take effect in the order of their issue.
    if (location.outstanding[unit] != nullptr) complete(*location.outstanding[unit]);
    // Outside WGP mode, a neighbour's write that is read carries its earlier accesses with it.
    u16& writer = location.writer[unit];
    if (!wgp_mode_ && access.kind != Kind::store && writer != 0 && writer != self) {
      complete_all(writer - 1);
    }
    if (access.kind != Kind::load) writer = self;
    location.outstanding[unit] = &request;
  }
  transfer.outstanding |= u64{1} << lane;
}

void WeakMemory::control(const Wave& wave, const CacheControl& control) {
  const Resident& resident = residents_[wave.slot];
  // A write-back follows the wave's earlier stores into the cache, and so takes them along.
  if (control.writes_back && generation_.outer_cache == OuterCache::write_back) {
    for (const auto& transfer : resident.queues[0]) {
      const Access* access = transfer->access;
      if (access != nullptr && access->kind == Kind::store && access->levels_passed < 2) {
        complete(*transfer, transfer->lanes);
      }
    }
  }
  caches_.control(resident.unit, control);
  enqueue(counter_of(wave, control.writes_back), wave, nullptr);
}

void WeakMemory::publish_to_block(const Wave& wave) {
  if (!wgp_mode_) complete_all(wave.slot);
}

void WeakMemory::complete(Request& request) {
  Transfer& transfer = *request.transfer;
  const unsigned unit = residents_[transfer.slot].unit;
  transfer.outstanding &= ~(u64{1} << (&request - transfer.requests.data()));
  for (unsigned index = 0; index < request.words; ++index) {
    request.locations[index]->outstanding[unit] = nullptr;
  }
  if (request.on_host) {  // Coherent host memory is not cached.
    perform(*transfer.access, request.place, request.data);
    std::atomic_thread_fence(std::memory_order_seq_cst);
  } else {
    complete_on_device(request, unit);
  }
}

// Works on a copy of the words that the access touches.
void WeakMemory::complete_on_device(Request& request, unsigned unit) {
  const Access& access = *request.transfer->access;
  std::array<Caches::Word*, 5> words{};
  std::copy_n(request.locations.begin(), request.words, words.begin());
  alignas(u64) std::array<u32, 5> values{};
  std::byte* place = reinterpret_cast<std::byte*>(values.data()) + misalignment(request.place);
  if (access.kind == Kind::load) {
    caches_.load(unit, access.levels_passed, random_.below(4) != 0, {words.data(), request.words},
                 values.data());
    perform(access, place, request.data);
    return;
  }
  const bool is_update = access.kind == Kind::atomic || access.bytes != 4 * request.words;
  for (unsigned index = 0; is_update && index < request.words; ++index) {
    values[index] = caches_.load_for_update(unit, *words[index]);
  }
  perform(access, place, request.data);
  for (unsigned index = 0; index < request.words; ++index) {
    caches_.store(unit, is_update ? 2 : access.levels_passed, *words[index], values[index]);
  }
}

void WeakMemory::complete(Transfer& transfer, u64 lanes) {
  for (const unsigned lane : LanesOf(transfer.outstanding & lanes))
    complete(transfer.requests[lane]);
}

void WeakMemory::complete_all(u32 slot) {
  for (const Queue& queue : residents_[slot].queues) {
    for (const auto& transfer : queue) complete(*transfer, transfer->lanes);
  }
}

void WeakMemory::retire(Wave& wave) {
  for (Queue& queue : residents_[wave.slot].queues) {
    for (; !queue.empty() && queue.front()->outstanding == 0; drop_first(queue)) {
      const Transfer& transfer = *queue.front();
      for (const unsigned lane : LanesOf(transfer.lanes)) {
        deliver(wave, *transfer.access, lane, transfer.requests[lane].data);
      }
    }
  }
}

u64 WeakMemory::lanes_due(const Transfer& transfer) {
  u64 lanes = transfer.outstanding;
  for (unsigned halving = 0; lanes != 0 && halving < transfer.slowness; ++halving) {
    lanes &= random_.next();
  }
  return lanes;
}

void WeakMemory::advance(Wave& wave) {
  Resident& resident = residents_[wave.slot];
  for (const Queue& queue : resident.queues) {
    for (const auto& transfer : queue) complete(*transfer, lanes_due(*transfer));
  }
  if (Queue& queue = resident.shared_stores; !queue.empty()) {
    complete_first_shared_store(queue, lanes_due(*queue.front()));
  }
  if (generation_.outer_cache == OuterCache::write_back) caches_.evict_one(random_);
  retire(wave);
}

bool WeakMemory::is_done(Wave& wave, const Wait& wait) {
  if (wait.shared) complete_shared_stores(wave);
  retire(wave);
  const auto& [loads, stores] = residents_[wave.slot].queues;
  const auto reaches_shared = [](const auto& transfer) { return transfer->reaches_shared; };
  return loads.size() <= wait.loads && stores.size() <= wait.stores &&
         !(wait.shared && std::ranges::any_of(loads, reaches_shared));
}

}  // namespace hipconform::emulator
