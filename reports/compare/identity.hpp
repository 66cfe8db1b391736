#pragma once

#include <string>
#include <vector>

#include "reports/model/report.hpp"

namespace hipconform {

// One fact about what was tested, and how.
struct Trait {
  std::string name;
  std::string value;
  bool local = false;  // It may differ between identical machines, and cannot alter a result.
};

// Those that have a value, but for libraries and files.
std::vector<Trait> traits_of(const Report& report);

// The SHA-256 of all in the environment that can decide a result, libraries and files included.
// Reports hold it and `verify` computes it again, so a trait may be added but never changed.
std::string fingerprint_of(const Environment& environment);

struct TraitChange {
  std::string name;
  std::string before;
  std::string after;
  bool local = false;
};

std::vector<TraitChange> changed_traits(const Report& before, const Report& after);

// Those of changed_traits() that can alter a result, in words.
std::vector<std::string> decisive_changes(const Report& before, const Report& after);

// Whether both are from the same card in the same machine.
bool is_same_card(const Environment& a, const Environment& b);

// "driver: 6.8.5 -> 6.10.5"
std::string describe(const TraitChange& change);

// Such as HIP_VISIBLE_DEVICES, which a scheduler sets for each job.
bool chooses_device(const std::string& variable);

}  // namespace hipconform
