#include "runner/repro/cases.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>

#include "suites/harness/sweep/layout.hpp"
#include "suites/numeric/operations.hpp"

namespace hipconform {
namespace {

// The first few of each trait in a sample of the quick inputs.
std::vector<Operands> operands_of_each_trait(const Sweep& sweep) {
  constexpr unsigned per_trait = 4;
  constexpr unsigned sample = 4096;
  const std::vector<Grid> grids = sweep.inputs.make(Depth::quick, 1).grids;
  Random random(1);
  std::map<numeric::Trait, unsigned> counts;
  std::vector<Operands> cases;
  for (unsigned i = 0; i < sample; ++i) {
    const Grid& grid = grids[i % grids.size()];
    const Operands row = grid.row(random() % grid.rows);
    const Operands operands =
        combine({row}, {grid.columns[random() % grid.columns.size()]}).front();
    if (++counts[sweep.oracles.front().golden().reference(operands).trait] <= per_trait)
      cases.push_back(operands);
  }
  return cases;
}

// `ordinary`, with each floating-point operand in turn made special, and then with all of them.
std::vector<Operands> special_operands(const Sweep& sweep, const Operands& ordinary) {
  using Limits = std::numeric_limits<double>;
  const std::vector<ValueType>& types = sweep.lane_operands();
  std::vector<Operands> cases;
  for (const double value : {Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity(), -0.0}) {
    Operands all = ordinary;
    for (std::size_t k = 0; k < types.size(); ++k) {
      if (!types[k].is_floating()) continue;
      all.at(k) =
          numeric::convert(numeric::binary64, types[k].float_format(), std::bit_cast<Bits>(value))
              .bits;
      cases.emplace_back(ordinary).at(k) = all.at(k);
    }
    if (all != ordinary && std::ranges::count(cases, all) == 0) cases.push_back(all);
  }
  if (sweep.inputs.admits) std::erase_if(cases, std::not_fn(sweep.inputs.admits));
  return cases;
}

}  // namespace

std::vector<PackedValues> typical_cases(const Sweep& sweep) {
  const numeric::DefaultFloatMode mode;
  std::vector<Operands> all = operands_of_each_trait(sweep);
  // A bound may hold only within a range, as that of a user's check does.
  if (!std::holds_alternative<Within>(sweep.oracles.front().kind))
    std::ranges::move(special_operands(sweep, all.front()), std::back_inserter(all));

  const SweepLayout layout(sweep);
  std::vector<PackedValues> cases;
  std::vector<Words> lanes(sweep.lanes, to_words(sweep.lane_operands(), all.front()));
  for (const Operands& operands : all) {
    std::ranges::rotate(lanes,
                        lanes.end() - 1);  // Each case moves on to the next lane of the next.
    lanes.front() = to_words(sweep.lane_operands(), operands);
    PackedValues packed(layout.operand_words);
    for (unsigned lane = 0; lane < sweep.lanes; ++lane) layout.pack(lane, lanes[lane], packed);
    if (sweep.is_defined_for(packed)) cases.push_back(std::move(packed));
  }
  return cases;
}

}  // namespace hipconform
