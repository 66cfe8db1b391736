#pragma once

#include <optional>

#include "runner/sweep/grid_run.hpp"

// Judges a row for which compute units gave different digests.
namespace hipconform {

using Digest = std::vector<std::uint64_t>;  // Of one row, by word.

// The units that gave one and the same digest for a row.
struct UnitGroup {
  Digest digest;
  std::vector<unsigned> units;  // Indices into ComputeUnits::ids.

  // From running the row again on the first of those units. Null if it was not.
  const std::byte* results = nullptr;
  bool repeated = true;  // It gave the same digest again.
};

struct Dispute {
  std::uint32_t row;
  std::vector<UnitGroup> groups;  // The largest first.
};

// How the results of a group differ from those of the reference.
struct Deviation {
  const UnitGroup* group;
  const UnitGroup* reference;
  std::uint64_t cases = 1;
  bool at_least = false;
  // The first case that differs, if it is known.
  std::optional<std::size_t> column;
  PackedValues actual;
  PackedValues expected;
};

struct Ruling {
  const UnitGroup* reference;
  bool host_agrees = false;  // With the reference's results.
  std::uint64_t cases = 1;   // In which any group deviates.
  std::vector<Deviation> deviations;
};

// The reference is the largest group whose results the host accepts, or else the largest of all.
// If two are equally large and the host accepts neither, each deviates from the other.
Ruling rule_on(const Dispute& dispute, const Sweep& sweep, const CaseTable& table,
               const SweepTools& tools);

}  // namespace hipconform
