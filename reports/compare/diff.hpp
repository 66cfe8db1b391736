#pragma once

#include <string>
#include <vector>

#include "reports/compare/identity.hpp"
#include "reports/model/report.hpp"

namespace hipconform {

struct CheckChange {
  enum class Kind { regressed, no_longer_judged, fewer_cases, changed, fixed, newly_judged };

  Kind kind = Kind::changed;
  std::string id;
  std::string detail;
};

struct Diff {
  std::vector<TraitChange> traits;
  std::vector<CheckChange> checks;  // In order of id.
  bool lost_gpu = false;  // Only the later run is one in which the emulator took a GPU's place.

  std::size_t count(CheckChange::Kind kind) const;
  // Whether a check regressed, or coverage was lost.
  bool is_worse() const;
};

Diff diff_reports(const Report& before, const Report& after);

// For a terminal. The last line sums it up.
std::string diff_text(const Diff& diff);

}  // namespace hipconform
