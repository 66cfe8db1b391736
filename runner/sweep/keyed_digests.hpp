#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "runner/sweep/case_table.hpp"

namespace hipconform {

// Row digests by Grid::row_key, in a hash table of fixed size. It is emptied when it fills up,
// which loses little, since rows with equal keys lie close together.
class KeyedDigests {
 public:
  // No grid may use this key.
  static constexpr std::uint32_t vacant = 0xffffffff;

  struct [[gnu::packed]] Slot {
    std::uint32_t key = vacant;
    std::uint64_t digest = 0;
  };

  // The key's slot, or the vacant one where it belongs.
  Slot& slot_of(std::uint32_t key) {
    std::size_t at = home_of(key);
    while (slots_[at].key != key && slots_[at].key != vacant) at = (at + 1) & (slots_.size() - 1);
    return slots_[at];
  }

  void prefetch(std::uint32_t key) const { __builtin_prefetch(&slots_[home_of(key)]); }

  // Call before claiming up to `count` slots.
  void make_room(std::size_t count) {
    if (used_ + count <= slots_.size() / 8 * 7) return;
    std::ranges::fill(slots_, Slot{});
    used_ = 0;
  }

  // False if the key already had a slot.
  bool claim(std::uint32_t key) {
    Slot& slot = slot_of(key);
    if (slot.key == key) return false;
    slot.key = key;
    ++used_;
    return true;
  }

 private:
  std::size_t home_of(std::uint32_t key) const {
    return key * 0x9e3779b97f4a7c15U >> (64 - std::countr_zero(slots_.size()));
  }

  std::vector<Slot> slots_ = std::vector<Slot>(4 * CaseTable::page_rows);
  std::size_t used_ = 0;
};

}  // namespace hipconform
