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
  std::map<Sample, ClassCounts> counts;     // No counts for a sample: the check passes on it.
  std::set<std::string> classes;            // Instead of `counts`, where those are not determined.
  std::map<Sample, std::uint64_t> digests;  // Of the mismatches that `counts` has for a sample.
  bool must_pass = false;                   // A skip or an inconclusive result will not do.
  bool may_go_unjudged = false;             // They will, whatever the file's coverage says.

  bool operator==(const Pin&) const = default;
  bool expects_failure() const;
};

enum class GateStatus {
  unremarkable,   // No failure, and none was expected.
  known_failure,  // It fails as pinned.
  not_reached,    // It is known to fail, but on cases that this run need not have met.
  newer_failure,  // It fails or is in error, but the expectation file is older than the check.
  on_every_unit,  // In a screening, it fails alike on all units, which is no fault of the card.
  excused,        // It was not judged, as its pin allows.
  fixed,          // It passes, and was known to fail in the file's nearest scope.
  new_failure,    // From here on, each fails a gate.
  out_of_scope,   // It fails just as the file knows it to, but for other runs than this.
  changed_failure,
  unexpected_pass,
  missing_pass,
  lost_coverage,
};

inline bool fails_gate(GateStatus gate_status) { return gate_status >= GateStatus::new_failure; }

struct Comparison {
  GateStatus gate_status = GateStatus::unremarkable;
  std::string detail;
  bool counts_compared = true;  // False if they are pinned only for other cases than this run's.
};

// Whether the same fault gives other counts in each run, or gives none.
bool has_no_steady_counts(const CheckResult& check);

// How many of the cases that a pin counted were tried. A slice never has all.
enum class Share { all, some };

Comparison compare(const CheckResult& check, const RunSettings& settings, const Pin& pin,
                   Share share = Share::all);

// Whether `pin` has counts for the very cases that `check` was given.
bool has_counts_for(const CheckResult& check, const RunSettings& settings, const Pin& pin);

// `pin` changed to say what a whole check that passed or failed has shown. Counts for other samples
// stay if the check still agrees with them.
Pin repinned(Pin pin, const CheckResult& check, const RunSettings& settings);

Pin read_pin(const Json& json);
Json write_pin(const Pin& pin);

}  // namespace hipconform
