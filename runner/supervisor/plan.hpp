#pragma once

#include <string>
#include <vector>

#include "suites/check/check.hpp"

namespace hipconform {

// The checks that match any of the filters, or all if there are none. A filter that is an id
// selects just that check, a suite's name its suite, and any other is a glob. Throws InputError for
// a filter that matches nothing.
std::vector<const Check*> select_checks(const std::vector<std::string>& filters);

// A check, or a slice of a long sweep: the unit that is sharded, journalled and resumed.
struct WorkItem {
  const Check* check;
  Slice slice;
  double cost;  // Estimated seconds.
};

// This shard's share. It follows from the settings and the kind of target alone, so that shards on
// different machines agree on it.
std::vector<WorkItem> plan_work(const std::vector<const Check*>& checks, const Platform& platform);

}  // namespace hipconform
