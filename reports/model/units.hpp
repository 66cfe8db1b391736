#pragma once

// What a report says of compute units.

#include <string>
#include <vector>

#include "reports/model/report.hpp"

namespace hipconform {

// An SM, a CDNA compute unit and an RDNA workgroup processor each have this many SIMDs.
inline constexpr unsigned simds_per_unit = 4;

bool has_faulty_unit(const CheckResult& check);

// Adds other cases of the same check. A unit keeps its example of lowest rank.
void accumulate(UnitResults& whole, const UnitResults& part);

// Each faulty unit, in order of id, with its mismatches summed over all checks.
std::vector<FaultyUnit> faulty_units_of(const Report& report);

std::vector<unsigned> ids_of(const std::vector<FaultyUnit>& units);

// "unit 37", "units 3, 37", "units 0, 1, 2, 3, 4, 5 and 126 more"
std::string describe_units(const std::vector<unsigned>& ids);

// "steady: wrong in 16 of 16 retests"
std::string describe_retests(const FaultyUnit& unit);

// How much of the device the cases of a screening have met.
struct ScreeningCoverage {
  std::uint64_t rounds = 0;  // That every screened check completed.
  double lane_share = 0;     // Of all combinations of a case, a unit and a lane.
  double simd_share = 0;     // The same, where the lanes of each SIMD count apart.

  bool operator==(const ScreeningCoverage&) const = default;
};

ScreeningCoverage screening_coverage(const Report& report);

// "3 rounds ran 9.4% of all combinations of case, unit and lane, or 2.3% counting SIMDs too"
std::string describe(const ScreeningCoverage& coverage);

}  // namespace hipconform
