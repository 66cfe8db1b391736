#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "reports/gate/scope.hpp"

namespace hipconform {

// What one run judged, as an expectation file records it: all that it selected, but for those
// named.
struct Coverage {
  Scope scope;  // With the file's keys filled in.
  Depth depth = Depth::quick;
  std::uint64_t must_pass_list = 0;  // The checks that existed then.
  std::vector<std::string> filters;
  std::vector<std::string> excludes;
  std::map<std::string, std::set<std::string>>
      not_judged;  // Ids, by kind of skip or "inconclusive".

  bool operator==(const Coverage&) const = default;
  bool selects(const std::string& id) const;
  bool lists_as_not_judged(const std::string& id) const;
};

// Whether a check that was to run went without a verdict, and not by the chance of a litmus
// control.
bool is_gap_in_coverage(const CheckResult& check);

Coverage coverage_of(const Report& report);

// Of the records for the run's processor that select `id`, the last of those that fit the run best.
// Another version or option does not rule one out, since that is just when coverage gets lost. May
// be null.
const Coverage* nearest_coverage(const std::vector<Coverage>& records, const Scope& run,
                                 Depth depth, const std::string& id);

std::uint64_t read_list_version(const Json& json);
Coverage read_coverage(const Json& json, const Scope& file_scope);
std::string coverage_text(const Coverage& coverage, const Scope& file_scope);

}  // namespace hipconform
