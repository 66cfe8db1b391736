#include "reports/model/units.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace hipconform {
namespace {

// Rounded down, so that 100% means all.
std::string percentage(double share) { return fmt::format("{}%", std::floor(1000 * share) / 10); }

}  // namespace

bool has_faulty_unit(const CheckResult& check) {
  return check.units && !check.units->faulty.empty();
}

void accumulate(UnitResults& whole, const UnitResults& part) {
  whole.tested = std::min(whole.tested, part.tested);
  whole.rounds = std::min(whole.rounds, part.rounds);
  for (const FaultyUnit& unit : part.faulty) {
    const auto place = std::ranges::lower_bound(whole.faulty, unit.id, {}, &FaultyUnit::id);
    if (place == whole.faulty.end() || place->id != unit.id) {
      whole.faulty.insert(place, unit);
      continue;
    }
    FaultyUnit sum = unit.example.rank < place->example.rank ? unit : *place;
    sum.mismatches = unit.mismatches + place->mismatches;
    sum.at_least = unit.at_least || place->at_least;
    sum.intermittent = unit.intermittent || place->intermittent;
    *place = std::move(sum);
  }
}

std::vector<FaultyUnit> faulty_units_of(const Report& report) {
  UnitResults all;
  for (const CheckResult& check : report.checks) {
    if (check.units) accumulate(all, *check.units);
  }
  return all.faulty;
}

std::vector<unsigned> ids_of(const std::vector<FaultyUnit>& units) {
  std::vector<unsigned> ids(units.size());
  std::ranges::transform(units, ids.begin(), &FaultyUnit::id);
  return ids;
}

std::string describe_units(const std::vector<unsigned>& ids) {
  constexpr std::size_t max_named = 6;
  std::vector<std::string> names(std::min(ids.size(), max_named));
  for (std::size_t k = 0; k < names.size(); ++k) names[k] = std::to_string(ids[k]);
  return fmt::format(
      "unit{} {}{}", ids.size() == 1 ? "" : "s", joined(names, ", "),
      ids.size() > max_named ? fmt::format(" and {} more", ids.size() - max_named) : "");
}

std::string describe_retests(const FaultyUnit& unit) {
  return fmt::format("{}: wrong in {} of {} retests", unit.intermittent ? "intermittent" : "steady",
                     unit.retests_wrong, unit.retests);
}

// Successive rounds give a case each lane in turn, and then each other SIMD of that lane.
ScreeningCoverage screening_coverage(const Report& report) {
  const std::uint64_t lanes = report.environment.target.wave_size;
  const auto share_of = [](std::uint64_t rounds, std::uint64_t places) {
    return static_cast<double>(std::min(rounds, places)) / static_cast<double>(places);
  };
  ScreeningCoverage coverage;
  double all_cases = 0;
  for (const CheckResult& check : report.checks) {
    if (!check.units || check.compared == 0 || lanes == 0) continue;
    const std::uint64_t rounds = check.units->rounds;
    const auto cases = static_cast<double>(check.compared);
    coverage.rounds = all_cases == 0 ? rounds : std::min(coverage.rounds, rounds);
    coverage.lane_share += cases * share_of(rounds, lanes);
    coverage.simd_share += cases * share_of(rounds, lanes * simds_per_unit);
    all_cases += cases;
  }
  if (all_cases == 0) return coverage;
  coverage.lane_share /= all_cases;
  coverage.simd_share /= all_cases;
  return coverage;
}

std::string describe(const ScreeningCoverage& coverage) {
  return fmt::format(
      "{} ran {} of all combinations of case, unit and lane, or {} counting SIMDs too",
      counted(coverage.rounds, "round"), percentage(coverage.lane_share),
      percentage(coverage.simd_share));
}

}  // namespace hipconform
