#pragma once

#include <compare>
#include <map>
#include <set>
#include <string>

#include "reports/json/json.hpp"
#include "reports/model/counts.hpp"

namespace hipconform {

// The cases that a check was given: its whole domain ("whole"), or what one depth and seed choose
// ("quick/1").
struct Sample {
  bool whole = false;
  Depth depth = Depth::quick;
  std::uint64_t seed = 0;

  auto operator<=>(const Sample&) const = default;
};

// How one check is expected to fail. With nothing set, it is expected not to fail.
struct Pin {
  std::map<Sample, ClassCounts> counts;  // No counts for a sample: the check passes on it.
  std::set<std::string> classes;         // Instead of `counts`, where those are not determined.
  bool must_pass = false;                // A skip or an inconclusive result will not do.

  bool operator==(const Pin&) const = default;
  bool expects_failure() const;
};

enum class GateStatus {
  unremarkable,   // No failure, and none was expected.
  known_failure,  // It fails as pinned.
  not_reached,    // It is known to fail, but on cases that this run need not have met.
  new_failure,    // These four fail a gate.
  changed_failure,
  unexpected_pass,
  missing_pass,
};

inline bool fails_gate(GateStatus gate_status) { return gate_status >= GateStatus::new_failure; }

struct Comparison {
  GateStatus gate_status = GateStatus::unremarkable;
  std::string detail;
  bool counts_compared = true;  // False if they are pinned only for other cases than this run's.
};

Comparison compare(const CheckResult& check, const RunSettings& settings, const Pin& pin);

// `pin` changed to say what a whole check that passed or failed has shown. Counts for other samples
// stay if the check still agrees with them.
Pin repinned(Pin pin, const CheckResult& check, const RunSettings& settings);

Pin read_pin(const Json& json);
Json write_pin(const Pin& pin);

}  // namespace hipconform
