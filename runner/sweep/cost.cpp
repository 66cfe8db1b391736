#include "runner/sweep/cost.hpp"

#include <algorithm>

namespace hipconform {
namespace {

constexpr double seconds_to_read_back = 1e-9;
constexpr double rows_per_key = 100;
constexpr double cases_per_value_in_every_pair = 65536;

}  // namespace

bool reads_all_back(const Sweep& sweep, const RunSettings& settings) {
  const auto rests_on_cuda = [](const Oracle& oracle) { return oracle.rests_on_cuda != nullptr; };
  return settings.readback ||
         (settings.profile == Profile::hip && std::ranges::any_of(sweep.oracles, rests_on_cuda));
}

double host_seconds_per_case(const Sweep& sweep, const RunSettings& settings, bool keyed) {
  double seconds = 0;
  for (const Oracle& oracle : sweep.oracles) seconds += oracle.seconds_per_case();
  if (reads_all_back(sweep, settings)) return sweep.lanes * seconds + seconds_to_read_back;
  if (pairing_of(sweep, settings.depth) == Pairing::every_pair) {
    return seconds / cases_per_value_in_every_pair;
  }
  return keyed ? seconds / rows_per_key : seconds;
}

}  // namespace hipconform
