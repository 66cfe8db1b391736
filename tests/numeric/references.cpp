#include "tests/numeric/references.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>

namespace hipconform::testing {

const Sweep& sweep_named(const std::string& id, std::size_t index) {
  return catalogue().at(id).sweeps.at(index);
}

const GoldenFunction& golden_of(const Sweep& sweep) { return sweep.oracles.front().golden(); }

std::vector<Operands> cases_of(const Sweep& sweep, std::uint64_t max_count) {
  std::vector<Operands> cases;
  for (const Grid& grid : sweep.inputs.make(Depth::quick, 1).grids) {
    for (std::uint64_t i = 0; i < std::min(max_count, grid.cases()); ++i) {
      const std::uint64_t index = i * 1000003 % grid.cases();
      Operands x = grid.row(index / grid.columns.size());
      const Operands& column = grid.columns[index % grid.columns.size()];
      for (std::size_t k = 0; k < x.size(); ++k) x[k] ^= column[k];
      cases.push_back(x);
    }
  }
  return cases;
}

void expect_agreement(const std::string& id, const Definition& reference) {
  const Sweep& sweep = sweep_named(id);
  for (const Operands& x : cases_of(sweep, 1500)) {
    const Bits expected = reference(x) & numeric::low_bits(sweep.signature.results.front().bits());
    ASSERT_EQ(golden_value(sweep, x),
              canonical(golden_of(sweep).result, golden_of(sweep).equivalence, expected))
        << id << ": " << show_case(sweep, pack(sweep.signature.operands, x));
  }
}

double real_of(const ValueType& type, Bits bits) {
  if (type.bits() == 64) return std::bit_cast<double>(bits);
  return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
}

}  // namespace hipconform::testing
