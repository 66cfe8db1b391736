// What the sweep engine takes on trust from every sweep in the catalogue.

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <regex>
#include <set>

#include "suites/harness/sweep/acceptor.hpp"
#include "suites/numeric/inputs/every_triple.hpp"
#include "tests/golden/oracle_checks.hpp"
#include "tests/support/product.hpp"

namespace hipconform::testing {
namespace {

using numeric::SimdLevel;

std::vector<const Sweep*> all_sweeps() {
  std::vector<const Sweep*> sweeps;
  for (const Check& check : catalogue().checks()) {
    for (const Sweep& sweep : check.sweeps) sweeps.push_back(&sweep);
  }
  return sweeps;
}

const std::vector<Grid>& grids_of(const InputSet& inputs, Depth depth = Depth::quick) {
  static std::map<std::pair<std::string, Depth>, std::vector<Grid>> known;
  const auto [entry, is_new] = known.try_emplace({inputs.name, depth});
  if (is_new) entry->second = inputs.make(depth, 1).grids;
  return entry->second;
}

// Each value that the sweep permits or recognises.
std::vector<const GoldenFunction*> functions_of(const Sweep& sweep) {
  std::vector<const GoldenFunction*> functions;
  for (const Oracle& oracle : sweep.oracles) {
    for (const PermittedValue& value : permitted_values(oracle, Profile::hip))
      functions.push_back(value.function);
  }
  if (sweep.recognised) functions.push_back(&sweep.recognised->value);
  return functions;
}

const GoldenFunction& golden_of(const Sweep& sweep) { return sweep.oracles.front().golden(); }

Bits value_of(const GoldenFunction& function, const Operands& row, const Operands& column) {
  const auto& types = function.operands;
  return function.value(from_words(types, to_words(types, combine({row}, {column})[0])));
}

TEST(Catalogue, EveryFastPathEqualsItsReferenceWhateverTheHostsModes) {
  std::set<std::string> done;
  for (const Sweep* sweep : all_sweeps()) {
    for (const GoldenFunction* function : functions_of(*sweep)) {
      if (!function->fast || !done.insert(function->key() + sweep->inputs.name).second) continue;
      for (const Grid& grid : grids_of(sweep->inputs))
        expect_fast_equals_reference(*function, grid, 40000);
    }
  }
  EXPECT_GT(done.size(), 100);
}

TEST(Catalogue, TheShortcutsForWholeHalfDomainsChangeNoValue) {
  for (const char* id : {"fp16/__hadd", "fp16/__hdiv", "fp16/__hmul_sat", "fp16/__hfma"}) {
    const Sweep& sweep = catalogue().at(id).sweeps[0];
    expect_fast_equals_reference(golden_of(sweep), sweep.inputs.make(Depth::full, 1).grids[0],
                                 1000000);
  }
}

TEST(Catalogue, DigestsAreTheSameAtEveryLevel) {
  Random random(1);
  PerCase<std::uint32_t> values;
  PerCase<std::uint32_t> weights;
  std::uint64_t expected = 0;
  for (std::size_t i = 0; i < cases_per_tile; ++i) {
    values[i] = static_cast<std::uint32_t>(random());
    weights[i] = static_cast<std::uint32_t>(random());
    expected += std::uint64_t{values[i]} * weights[i];
  }
  for (auto level = 0; level <= static_cast<int>(numeric::host_simd_level()); ++level) {
    EXPECT_EQ(
        weighted_sum(static_cast<SimdLevel>(level), values.data(), weights.data(), cases_per_tile),
        expected);
  }
}

// Digests are shared by key, so two functions with one key would judge one of them wrongly.
TEST(Catalogue, FunctionsOfOneKeyAreOneFunction) {
  std::map<std::string, const GoldenFunction*> first;
  Random random(1);
  for (const Sweep* sweep : all_sweeps()) {
    for (const GoldenFunction* function : functions_of(*sweep)) {
      const GoldenFunction& namesake = *first.try_emplace(function->key(), function).first->second;
      for (const Grid& grid : grids_of(sweep->inputs)) {
        for (int i = 0; i < 60; ++i) {
          const Operands row = grid.row(random() % grid.rows);
          const Operands& column = grid.columns[random() % grid.columns.size()];
          ASSERT_EQ(value_of(*function, row, column), value_of(namesake, row, column))
              << function->key();
        }
      }
    }
  }
}

TEST(Catalogue, InputSetsOfOneNameAreOneSet) {
  for (const Sweep* sweep : all_sweeps()) {
    const std::vector<Grid> own = sweep->inputs.make(Depth::quick, 1).grids;
    const std::vector<Grid>& namesake = grids_of(sweep->inputs);
    ASSERT_EQ(own.size(), namesake.size()) << sweep->inputs.name;
    for (std::size_t g = 0; g < own.size(); ++g) {
      ASSERT_TRUE(own[g].rows == namesake[g].rows && own[g].columns == namesake[g].columns &&
                  own[g].row(own[g].rows / 3) == namesake[g].row(own[g].rows / 3))
          << sweep->inputs.name;
    }
  }
}

TEST(Catalogue, SweepsThatShareDigestsAgreeCaseForCase) {
  Random random(1);
  int sharing = 0;
  for (const Sweep* sweep : all_sweeps()) {
    if (!sweep->shared_digests.sweep) continue;
    ++sharing;
    const Sweep& shared = *sweep->shared_digests.sweep;
    for (std::size_t g = 0; g < grids_of(sweep->inputs).size(); ++g) {
      const Grid& own = grids_of(sweep->inputs)[g];
      const Grid& other = grids_of(shared.inputs).at(g);
      ASSERT_EQ(own.cases(), other.cases());
      for (int i = 0; i < 300; ++i) {
        const std::uint64_t r = random() % own.rows;
        const std::size_t c = random() % own.columns.size();
        ASSERT_EQ(value_of(golden_of(*sweep), own.row(r), own.columns[c]),
                  sweep->shared_digests.factor *
                      value_of(golden_of(shared), other.row(r), other.columns[c]))
            << sweep->expression;
      }
    }
  }
  EXPECT_GT(sharing, 0);
}

// If no two rows and no two columns are equal, and rows and columns use different bits, then all
// cases differ.
void expect_every_case_once(const Sweep& sweep, const Grid& grid, unsigned bits) {
  ASSERT_EQ(grid.cases(), std::uint64_t{1} << bits) << sweep.expression;
  const auto used_bits = [&](std::vector<Operands> values) {
    std::ranges::sort(values);
    EXPECT_EQ(std::ranges::adjacent_find(values), values.end()) << sweep.expression;
    Operands used{};
    for (const Operands& value : values)
      used = {used[0] | value[0], used[1] | value[1], used[2] | value[2]};
    return used;
  };
  std::vector<Operands> rows;
  for (std::uint64_t r = 0; r < std::min<std::uint64_t>(grid.rows, 65536); ++r)
    rows.push_back(grid.row(r));
  const Operands in_rows = used_bits(rows);
  const Operands in_columns = used_bits(grid.columns);
  for (std::size_t k = 0; k < 3; ++k)
    EXPECT_EQ(in_rows.at(k) & in_columns.at(k), 0) << sweep.expression;
}

unsigned operand_bits(const Sweep& sweep) {
  unsigned bits = 0;
  // A value of six bits takes a byte.
  for (const ValueType& type : sweep.lane_operands())
    bits += type.is_floating() ? type.lanes * type.float_format().width() : type.bits();
  return bits;
}

// The manual says that these get fewer than 2^32 cases of their wide domains.
bool has_smaller_sample(const std::string& id, const Sweep& sweep) {
  if (id.starts_with("math/")) return operand_bits(sweep) > 32 || id.starts_with("math/nan");
  static const std::regex ids(
      "(bf16|fp[468])/.*(from_integer|(from_|assign_|__)double.*)|fp[468]/double.*|complex/"
      "(hipC(?!add|sub|omplex)|make).*|"
      "devlib/(__bit|__fns|__hip_hc|__lastbit|amd_mixed_dot|m...(float_)?double).*");
  return std::regex_match(id, ids);
}

bool has_estimator(const Sweep& sweep) {
  return sweep.measures_every_case() && std::get<Within>(sweep.oracles[0].kind).estimator;
}

// The operands whose result surely fits in its type, if the check leaves out the others.
std::optional<std::uint64_t> operands_that_fit(const Check& check) {
  const ValueType& result = golden_of(check.sweeps[0]).result;
  if (check.id == "devlib/abs.int") return numeric::low_bits(32);
  static const std::regex to_integer("rounding/__float2.*|math/ll?r(int|ound)f");
  if (!std::regex_match(check.id, to_integer)) return std::nullopt;
  const unsigned sign = result.integer_format().is_signed ? 1 : 0;
  return (std::uint64_t{127} + result.bits() - sign) << (23 + sign);
}

TEST(Catalogue, ExhaustiveDepthHasTheCasesThatItPromises) {
  std::map<std::string, std::uint64_t> sizes;
  for (const Check& check : catalogue().checks()) {
    if (check.sweeps.empty() || check.id.starts_with("codegen/") ||
        check.id.starts_with("compiler/"))
      continue;
    std::uint64_t cases = 0;
    for (const Sweep& sweep : check.sweeps) {
      const bool smaller = has_smaller_sample(check.id, sweep);
      const auto [size, is_new] = sizes.try_emplace(sweep.inputs.name);
      if (is_new) {
        const Domain domain = sweep.inputs.make(Depth::exhaustive, 1);
        for (const Grid& grid : domain.grids) size->second += grid.cases();
        EXPECT_TRUE(smaller || domain.whole == (operand_bits(sweep) <= 32)) << check.id;
        if (domain.whole && !operands_that_fit(check))
          expect_every_case_once(sweep, domain.grids.at(0), operand_bits(sweep));
      }
      cases += size->second;
      EXPECT_TRUE(golden_of(sweep).fast || has_estimator(sweep) || size->second < 1U << 28)
          << check.id;
    }
    const bool smaller = has_smaller_sample(check.id, check.sweeps[0]);
    const unsigned bits = std::min(smaller ? 16U : 32U, operand_bits(check.sweeps[0]));
    EXPECT_GE(cases, operands_that_fit(check).value_or(std::uint64_t{1} << bits)) << check.id;
  }
}

TEST(Catalogue, FullDepthHasEveryFmaCase) {
  const Sweep& fma = catalogue().at("fp16/__hfma").sweeps[0];
  const Grid grid = fma.inputs.make(Depth::full, 1).grids.at(0);
  expect_every_case_once(fma, grid, 48);
  // The 2^32 rows are too many to go through, so the same code is tried on narrower formats.
  for (const numeric::FloatFormat format : {numeric::e5m2, numeric::FloatFormat{3, 8}}) {
    const Grid narrower = inputs::every_triple_of(format);
    std::vector<bool> seen(std::size_t{1} << 2 * format.width());
    ASSERT_EQ(narrower.rows, seen.size());
    for (std::uint64_t index = 0; index < narrower.rows; ++index) {
      const Operands row = narrower.row(index);
      seen.at(row[0] << format.width() | row[1]) = true;
    }
    EXPECT_EQ(std::ranges::count(seen, false), 0);
  }
}

TEST(Catalogue, EveryCheckHasARuleAndOneWayToRun) {
  for (const Check& check : catalogue().checks()) {
    EXPECT_FALSE(check.rule.text.empty() || check.rule.basis.empty()) << check.id;
    EXPECT_NE(check.sweeps.empty(), !check.procedure) << check.id;
  }
}

}  // namespace
}  // namespace hipconform::testing
