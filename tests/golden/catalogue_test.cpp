// What the sweep engine takes on trust from every sweep in the catalogue.
#include "suites/catalogue.hpp"

#include <gtest/gtest.h>
#include <xmmintrin.h>

#include <map>
#include <set>

#include "runner/sweep/golden_digests.hpp"
#include "suites/golden/operations.hpp"

namespace hipconform {
namespace {

using golden::SimdLevel;

std::vector<const Sweep*> all_sweeps() {
  std::vector<const Sweep*> sweeps;
  for (const Check& check : catalogue()) {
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

Bits value_of(const ValueRule& rule, const Operands& row, const Operands& column) {
  const auto& types = rule.signature.operands;
  const Operands operands = from_words(types, to_words(types, combine({row}, {column})[0]));
  return canonical(rule, rule.plain(operands).bits);
}

// Rounds upward and flushes subnormals, as a careless library might leave it.
class HostileFloatMode {
 public:
  HostileFloatMode() { _mm_setcsr(saved_ | _MM_ROUND_UP | _MM_FLUSH_ZERO_ON | 0x40); }
  ~HostileFloatMode() { _mm_setcsr(saved_); }
  HostileFloatMode(const HostileFloatMode&) = delete;
  HostileFloatMode& operator=(const HostileFloatMode&) = delete;

 private:
  unsigned saved_ = _mm_getcsr();
};

// Over about `cases` of the grid, at every level that this processor has.
void expect_fast_equals_plain(const ValueRule& rule, const Grid& grid, std::uint64_t cases) {
  const CaseTable table("", sweep_of("", rule, {}), Pairing::one_lane, grid, 1);
  ValueRule plain = rule;
  plain.fast = nullptr;
  Random random(1);
  const HostileFloatMode hostile;
  for (std::uint64_t done = 0; done < std::min(cases, 2 * grid.cases());) {
    const Words row = to_words(rule.signature.operands, grid.row(random() % grid.rows));
    Cases run =
        table.columns(0).cases(SimdLevel::baseline, row, random() % table.columns(0).tiles());
    ResultWords expected{};
    evaluate(plain, run, expected);
    for (auto level = 0; level <= static_cast<int>(golden::host_simd_level()); ++level) {
      run.level = static_cast<SimdLevel>(level);
      ResultWords actual;
      evaluate(rule, run, actual);
      for (unsigned w = 0; w < rule.signature.result.words(); ++w) {
        const std::uint32_t* right = expected[w].data();
        const auto i = std::mismatch(right, right + run.count, actual[w].data()).first - right;
        ASSERT_EQ(i, run.count) << rule.name << " at " << name_of(run.level) << " differs for "
                                << ::testing::PrintToString(operands_of(rule, run, i));
      }
    }
    done += run.count;
  }
}

TEST(Catalogue, EveryFastPathEqualsItsPlainRuleWhateverTheHostsModes) {
  std::set<std::string> done;
  for (const Sweep* sweep : all_sweeps()) {
    for (const ValueRule* rule : {&sweep->rule, sweep->rule.fused.get()}) {
      if (rule == nullptr || !rule->fast || !done.insert(rule->name + sweep->inputs.name).second) {
        continue;
      }
      for (const Grid& grid : grids_of(sweep->inputs)) expect_fast_equals_plain(*rule, grid, 40000);
    }
  }
  EXPECT_GT(done.size(), 100);
}

TEST(Catalogue, TheShortcutsForWholeHalfDomainsChangeNoValue) {
  for (const char* id : {"fp16/__hadd", "fp16/__hdiv", "fp16/__hmul_sat", "fp16/__hfma"}) {
    const Sweep& sweep = find_check(id)->sweeps[0];
    expect_fast_equals_plain(sweep.rule, sweep.inputs.make(Depth::full, 1).grids[0], 1000000);
  }
}

TEST(Catalogue, DigestsAreTheSameAtEveryLevel) {
  Random random(1);
  PerCase<std::uint32_t> values;
  PerCase<std::uint32_t> weights;
  std::uint64_t expected = 0;
  for (std::size_t i = 0; i < Cases::most; ++i) {
    values[i] = static_cast<std::uint32_t>(random());
    weights[i] = static_cast<std::uint32_t>(random());
    expected += std::uint64_t{values[i]} * weights[i];
  }
  for (auto level = 0; level <= static_cast<int>(golden::host_simd_level()); ++level) {
    EXPECT_EQ(
        weighted_sum(static_cast<SimdLevel>(level), values.data(), weights.data(), Cases::most),
        expected);
  }
}

// Digests are shared by name, so two things with one name would judge one of them wrongly.
TEST(Catalogue, RulesOfOneNameAreOneRule) {
  std::map<std::string, const ValueRule*> first;
  Random random(1);
  for (const Sweep* sweep : all_sweeps()) {
    const ValueRule& namesake = *first.try_emplace(sweep->rule.name, &sweep->rule).first->second;
    for (const Grid& grid : grids_of(sweep->inputs)) {
      for (int i = 0; i < 60; ++i) {
        const Operands row = grid.row(random() % grid.rows);
        const Operands& column = grid.columns[random() % grid.columns.size()];
        ASSERT_EQ(value_of(sweep->rule, row, column), value_of(namesake, row, column))
            << sweep->rule.name;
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

TEST(Catalogue, ALikenessHoldsCaseForCase) {
  Random random(1);
  int likenesses = 0;
  for (const Sweep* sweep : all_sweeps()) {
    if (!sweep->like.sweep) continue;
    ++likenesses;
    const Sweep& like = *sweep->like.sweep;
    for (std::size_t g = 0; g < grids_of(sweep->inputs).size(); ++g) {
      const Grid& own = grids_of(sweep->inputs)[g];
      const Grid& other = grids_of(like.inputs).at(g);
      ASSERT_EQ(own.cases(), other.cases());
      for (int i = 0; i < 300; ++i) {
        const std::uint64_t r = random() % own.rows;
        const std::size_t c = random() % own.columns.size();
        ASSERT_EQ(value_of(sweep->rule, own.row(r), own.columns[c]),
                  sweep->like.factor * value_of(like.rule, other.row(r), other.columns[c]))
            << sweep->expression;
      }
    }
  }
  EXPECT_GT(likenesses, 0);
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

unsigned operand_bits(const ValueRule& rule) {
  unsigned bits = 0;
  for (const ValueType& type : rule.signature.operands) bits += type.bits();
  return bits;
}

// The floats that surely fit in an integer result, if the check leaves out those that do not.
std::optional<std::uint64_t> floats_that_fit(const Check& check) {
  const ValueType& result = check.sweeps[0].rule.signature.result;
  if (!check.id.starts_with("rounding/__float2")) return std::nullopt;
  const unsigned sign = result.kind == ValueType::Kind::signed_integer ? 1 : 0;
  return (std::uint64_t{127} + result.bits() - sign) << (23 + sign);
}

TEST(Catalogue, ExhaustiveDepthHasTheCasesThatItPromises) {
  std::map<std::string, std::uint64_t> sizes;
  for (const Check& check : catalogue()) {
    if (check.sweeps.empty() || check.id.starts_with("codegen/")) continue;
    std::uint64_t cases = 0;
    for (const Sweep& sweep : check.sweeps) {
      const auto [size, is_new] = sizes.try_emplace(sweep.inputs.name);
      if (is_new) {
        const Domain domain = sweep.inputs.make(Depth::exhaustive, 1);
        for (const Grid& grid : domain.grids) size->second += grid.cases();
        EXPECT_EQ(domain.whole, operand_bits(sweep.rule) <= 32) << check.id;
        if (domain.whole && !floats_that_fit(check))
          expect_every_case_once(sweep, domain.grids.at(0), operand_bits(sweep.rule));
      }
      cases += size->second;
      EXPECT_TRUE(sweep.rule.fast || size->second < 1U << 28) << check.id;
    }
    const unsigned bits = std::min(32U, operand_bits(check.sweeps[0].rule));
    EXPECT_GE(cases, floats_that_fit(check).value_or(std::uint64_t{1} << bits)) << check.id;
  }
}

TEST(Catalogue, FullDepthHasEveryFmaCaseAndKeysRowsByTheirProduct) {
  const Sweep& fma = find_check("fp16/__hfma")->sweeps[0];
  const Grid grid = fma.inputs.make(Depth::full, 1).grids.at(0);
  expect_every_case_once(fma, grid, 48);
  // Each run of 4,096 rows varies signs and exponents, so the runs must have every pair of
  // fractions.
  std::vector<bool> fractions(1 << 20);
  for (std::uint64_t run = 0; run < fractions.size(); ++run) {
    const Operands row = grid.row(run << 12);
    fractions[(row[0] & 1023) << 10 | (row[1] & 1023)] = true;
  }
  EXPECT_EQ(std::ranges::count(fractions, false), 0);
  for (std::uint64_t r = 0; r < grid.rows; r += 40961) {
    const Operands row = grid.row(r);
    const golden::Exact exact =
        product(decode(golden::binary16, row[0]), decode(golden::binary16, row[1]));
    ASSERT_EQ(grid.row_key(row), encode(golden::binary32, exact, golden::Rounding::upward).bits);
  }
}

TEST(Catalogue, EveryCheckHasItsOwnIdARuleAndOneWayToRun) {
  std::set<std::string> ids;
  for (const Check& check : catalogue()) {
    EXPECT_TRUE(ids.insert(check.id).second) << check.id;
    EXPECT_FALSE(check.rule.text.empty() || check.rule.basis.empty()) << check.id;
    EXPECT_NE(check.sweeps.empty(), !check.procedure) << check.id;
  }
}

}  // namespace
}  // namespace hipconform
