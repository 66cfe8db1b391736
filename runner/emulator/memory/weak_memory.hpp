#pragma once

#include <deque>
#include <memory>
#include <unordered_map>
#include <vector>

#include "runner/emulator/memory/access.hpp"
#include "runner/emulator/memory/caches.hpp"

namespace hipconform::emulator {

// How many of a wave's accesses may still be outstanding when it goes on.
struct Wait {
  static constexpr u32 any = ~0U;

  u32 loads = any;  // Where one counter serves both, this counts stores too.
  u32 stores = any;
  bool shared = false;  // No access to shared memory.
};

// Memory during one launch, in which each lane's access takes effect at a random time
// between its issue and the wait for it. See docs/emulator.md. One thread runs all the waves.
class WeakMemory {
 public:
  struct Transfer;
  struct Location;

  // One lane's part of a transfer.
  struct Request {
    LaneData data{};
    Transfer* transfer = nullptr;
    std::byte* place = nullptr;
    bool on_host = false;
    unsigned words = 0;
    std::array<Location*, 5> locations{};  // Sixteen misaligned bytes touch five words.
  };

  // One issue of a memory instruction.
  struct Transfer {
    const Access* access = nullptr;  // Null for cache maintenance, which only counts.
    u32 slot = 0;
    u64 lanes = 0;
    u64 outstanding = 0;
    unsigned slowness = 0;
    bool reaches_shared = false;
    std::array<Request, max_lanes> requests;
  };

  struct Location : Caches::Word {
    // By compute unit: the one access that is under way, and the slot of the last writer plus 1.
    std::array<Request*, compute_units> outstanding{};
    std::array<u16, compute_units> writer{};
  };

  // In WGP mode a block's waves are spread over two compute units.
  WeakMemory(const Generation& generation, bool wgp_mode, std::size_t slots, Random& random);

  void place_block(std::span<Wave* const> waves);

  Transfer& begin_transfer(const Wave& wave, const Access& access);
  void request(Transfer& transfer, unsigned lane, std::byte* place, bool on_host);
  // A wave's stores to shared memory complete late but in order, and before its other accesses
  // to shared memory. The caller fills in the requests' data and places.
  Transfer& begin_shared_store(const Wave& wave, const Access& access);
  void complete_shared_stores(const Wave& wave);
  void control(const Wave& wave, const CacheControl& control);
  // Called before a wave tells its block anything other than through global memory.
  void publish_to_block(const Wave& wave);

  // Lets time pass for a wave's accesses.
  void advance(Wave& wave);
  bool is_done(Wave& wave, const Wait& wait);
  void finish() { caches_.write_back_all(); }

 private:
  using Queue = std::deque<std::unique_ptr<Transfer>>;

  struct Resident {
    unsigned unit = 0;
    std::array<Queue, 2> queues;  // Of loads and of stores; each retires in order.
    Queue shared_stores;
  };

  Queue& counter_of(const Wave& wave, bool is_store);
  Transfer& enqueue(Queue& queue, const Wave& wave, const Access* access);
  void drop_first(Queue& queue);
  u64 lanes_due(const Transfer& transfer);
  void complete_first_shared_store(Queue& queue, u64 lanes);
  Location& location_of(u32* word);
  void complete(Request& request);
  void complete_on_device(Request& request, unsigned unit);
  void complete(Transfer& transfer, u64 lanes);
  void complete_all(u32 slot);
  void retire(Wave& wave);

  static constexpr std::size_t page_words = 256;
  using Page = std::array<Location*, page_words>;

  const Generation& generation_;
  bool wgp_mode_;
  Random& random_;
  Caches caches_;
  std::vector<Resident> residents_;
  std::vector<std::unique_ptr<Transfer>> spare_transfers_;
  std::unordered_map<std::uintptr_t, Page> pages_;
  std::deque<Location> locations_;
};

}  // namespace hipconform::emulator
