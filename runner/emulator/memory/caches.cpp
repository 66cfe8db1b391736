#include "runner/emulator/memory/caches.hpp"

#include <algorithm>

namespace hipconform::emulator {
namespace {

unsigned outer_of(unsigned unit) { return unit / 2; }

void see(unsigned unit, Caches::Word& word, Caches::Time time) {
  word.inner_seen[unit] = std::max(word.inner_seen[unit], time);
  word.outer_seen[outer_of(unit)] = std::max(word.outer_seen[outer_of(unit)], time);
}

bool is_dirty(const Caches::Word& word, unsigned cache) {
  return bit_field(word.dirty_in, cache, 1);
}

}  // namespace

Caches::Time Caches::oldest_allowed(unsigned unit, unsigned levels_passed, const Word& word) const {
  if (levels_passed >= 2) return now_;
  const unsigned cache = outer_of(unit);
  const Time outer = outer_ == OuterCache::none
                         ? now_
                         : std::max(outer_invalidated_[cache], word.outer_seen[cache]);
  // An inner cache that was invalidated fills again from the outer one, which may be stale itself.
  const Time filled = levels_passed == 1 ? outer : std::min(inner_invalidated_[unit], outer);
  return std::max(filled, word.inner_seen[unit]);
}

void Caches::load(unsigned unit, unsigned levels_passed, bool oldest, std::span<Word* const> words,
                  u32* values) {
  const unsigned cache = outer_of(unit);
  Time time = 0;
  for (Word* word : words) {
    if (levels_passed >= 2) write_back(cache, *word);
    time = std::max(time, oldest ? oldest_allowed(unit, levels_passed, *word) : now_);
  }
  for (Word* word : words) {
    const auto* former = std::ranges::find_if(
        word->history, [&](const Word::Former& old) { return old.until > time; });
    const bool is_current = former == word->history.end();
    see(unit, *word, is_current ? time : former->until - 1);
    const u32 clean = is_current ? *word->place : former->value;
    *values++ = is_dirty(*word, cache) ? word->dirty_value[cache] : clean;
  }
}

u32 Caches::load_for_update(unsigned unit, Word& word) {
  write_back(outer_of(unit), word);
  return *word.place;
}

void Caches::store_through(unsigned unit, Word& word, u32 value) {
  write_back(outer_of(unit), word);
  write(word, value);
  see(unit, word, now_);
}

void Caches::store(unsigned unit, unsigned levels_passed, Word& word, u32 value) {
  if (outer_ != OuterCache::write_back || levels_passed >= 2) {
    store_through(unit, word, value);
    return;
  }
  const unsigned cache = outer_of(unit);
  if (!is_dirty(word, cache)) dirty_[cache].push_back(&word);
  word.dirty_in |= static_cast<u8>(1U << cache);
  word.dirty_value[cache] = value;
}

void Caches::control(unsigned unit, const CacheControl& control) {
  if (control.writes_back) write_back(outer_of(unit));
  if (control.invalidates_inner) inner_invalidated_[unit] = now_;
  if (control.invalidates_outer) outer_invalidated_[outer_of(unit)] = now_;
}

void Caches::evict_one(Random& random) {
  const unsigned cache = random.below(outer_caches);
  std::vector<Word*>& words = dirty_[cache];
  if (words.empty()) return;
  std::swap(words[random.below(words.size())], words.back());
  write_back(cache, *words.back());
  words.pop_back();
}

void Caches::write_back_all() {
  for (unsigned cache = 0; cache < outer_caches; ++cache) write_back(cache);
}

void Caches::write(Word& word, u32 value) {
  ++now_;
  if (*word.place == value) return;
  std::ranges::copy(std::span(word.history).subspan(1), word.history.begin());
  word.history.back() = {now_, *word.place};
  *word.place = value;
}

void Caches::write_back(unsigned cache, Word& word) {
  if (!is_dirty(word, cache)) return;
  word.dirty_in ^= static_cast<u8>(1U << cache);
  write(word, word.dirty_value[cache]);
  // Both compute units may have read the dirty value.
  see(2 * cache, word, now_);
  see(2 * cache + 1, word, now_);
}

void Caches::write_back(unsigned cache) {
  for (Word* word : dirty_[cache]) write_back(cache, *word);
  dirty_[cache].clear();
}

}  // namespace hipconform::emulator
