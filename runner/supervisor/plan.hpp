#pragma once

#include <optional>
#include <string>
#include <vector>

#include "suites/harness/check.hpp"

namespace hipconform {

// A check, or a slice of a long sweep: the unit that is sharded, journalled and resumed.
struct WorkItem {
  const Check* check;
  Slice slice;
  double cost;                                   // Estimated seconds.
  double cases = 0;                              // Of a sweep.
  std::optional<std::uint64_t> screening_round;  // Nothing: each case runs once, anywhere.
  // The same for items that share input tables or golden digests, and so belong in one worker.
  std::optional<std::size_t> input_group;

  ExclusiveUse exclusive_use() const {
    return screening_round ? ExclusiveUse::device : check->exclusive_use;
  }
};

// This shard's share. It follows from the settings and the kind of target alone, so that shards on
// different machines agree on it.
std::vector<WorkItem> plan_work(const std::vector<const Check*>& checks, const Platform& platform,
                                unsigned threads = 1);

}  // namespace hipconform
