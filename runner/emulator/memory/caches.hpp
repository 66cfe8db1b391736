#pragma once

#include <array>
#include <span>
#include <vector>

#include "runner/emulator/machine/generation.hpp"
#include "runner/emulator/machine/types.hpp"

namespace hipconform::emulator {

// Each compute unit has an inner cache. Two neighbours form a WGP, and share an outer cache.
constexpr unsigned compute_units = 8;
constexpr unsigned outer_caches = compute_units / 2;

// The caches of device memory. They hold no lines. A cache may instead return any value that a
// word has had since the cache was last invalidated, as long as it never goes back in time.
class Caches {
 public:
  using Time = u32;  // Counts the writes to memory.

  struct Word {
    struct Former {
      Time until = 0;  // The time of the write that replaced it.
      u32 value = 0;
    };

    u32* place = nullptr;
    std::array<Former, 3> history{};               // The oldest first.
    std::array<Time, compute_units> inner_seen{};  // No cache will return an older value.
    std::array<Time, outer_caches> outer_seen{};
    std::array<u32, outer_caches> dirty_value{};  // Not yet written back,
    u8 dirty_in = 0;                              // by the outer caches in this mask.
  };

  explicit Caches(OuterCache outer) : outer_(outer) {}

  // Reads adjacent words as of one time: the oldest allowed, or else the present.
  void load(unsigned unit, unsigned levels_passed, bool oldest, std::span<Word* const> words,
            u32* values);
  // The value of a word that is about to be changed in memory itself.
  u32 load_for_update(unsigned unit, Word& word);
  void store_through(unsigned unit, Word& word, u32 value);
  // A whole word, which may stay in a write-back cache.
  void store(unsigned unit, unsigned levels_passed, Word& word, u32 value);

  void control(unsigned unit, const CacheControl& control);
  void evict_one(Random& random);
  void write_back_all();

 private:
  Time oldest_allowed(unsigned unit, unsigned levels_passed, const Word& word) const;
  void write(Word& word, u32 value);
  void write_back(unsigned cache, Word& word);
  void write_back(unsigned cache);

  OuterCache outer_;
  Time now_ = 0;
  std::array<Time, compute_units> inner_invalidated_{};
  std::array<Time, outer_caches> outer_invalidated_{};
  std::array<std::vector<Word*>, outer_caches> dirty_;  // May list words that are clean again.
};

}  // namespace hipconform::emulator
