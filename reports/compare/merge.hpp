#pragma once

#include <string>
#include <vector>

#include "reports/model/report.hpp"

namespace hipconform {

struct ShardReport {
  std::string source;  // Its file, for messages.
  Report report;
};

// The result of a whole check, from all its slices. Throws InputError for a gap or an overlap.
CheckResult joined_slices(std::vector<const CheckResult*> parts);

// The report that one run would have given, with its checks in order of id. Throws InputError for a
// gap, an overlap, or shards that did not test the same thing in the same way.
Report merge_shards(std::vector<ShardReport> shards);

}  // namespace hipconform
