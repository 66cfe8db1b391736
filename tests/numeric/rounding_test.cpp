// The oracles and input sets of the rounding suite.
#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <map>

#include "tests/numeric/references.hpp"

namespace hipconform::testing {
namespace {

using numeric::Trait;

// `stem` is a name such as "add", or "2" for a conversion. Returns MPFR's ternary value.
int compute(const std::string& stem, mpfr_ptr out, const Sweep& sweep, const Operands& x,
            mpfr_rnd_t mode) {
  const ValueType& type = sweep.signature.operands[0];
  const Number a(type, x[0]);
  const Number b(type, x[1]);
  const Number c(type, x[2]);
  if (stem == "add") return mpfr_add(out, a.value, b.value, mode);
  if (stem == "sub") return mpfr_sub(out, a.value, b.value, mode);
  if (stem == "mul") return mpfr_mul(out, a.value, b.value, mode);
  if (stem == "div") return mpfr_div(out, a.value, b.value, mode);
  if (stem == "rcp") return mpfr_ui_div(out, 1, a.value, mode);
  if (stem == "sqrt") return mpfr_sqrt(out, a.value, mode);
  if (stem == "ma" || stem == "maf") return mpfr_fma(out, a.value, b.value, c.value, mode);
  if (stem == "2") return mpfr_set(out, a.value, mode);
  if (stem != "rsqrt") throw std::invalid_argument("no reference for " + stem);
  // IEEE 754 keeps the sign of a zero, and MPFR does not.
  return real_of(type, x[0]) == 0 ? mpfr_ui_div(out, 1, a.value, mode)
                                  : mpfr_rec_sqrt(out, a.value, mode);
}

std::string stem_of(const std::string& name) {
  return name.find('2') != std::string::npos ? "2" : name.substr(3, name.size() - 6);
}

Bits by_mpfr(const std::string& name, const Sweep& sweep, const Operands& x) {
  const std::map<char, mpfr_rnd_t> modes{
      {'n', MPFR_RNDN}, {'z', MPFR_RNDZ}, {'d', MPFR_RNDD}, {'u', MPFR_RNDU}};
  const mpfr_rnd_t mode = modes.at(name.back());
  const ValueType& type = sweep.signature.results.front();
  if (!type.is_floating()) {
    const Number a(sweep.signature.operands[0], x[0]);
    return type.integer_format().is_signed ? mpfr_get_sj(a.value, mode)
                                           : mpfr_get_uj(a.value, mode);
  }
  const bool single = type.bits() == 32;
  Number result(single ? 24 : 53);
  const int ternary = compute(stem_of(name), result.value, sweep, x, mode);
  const mpfr_exp_t lowest = mpfr_get_emin();
  const mpfr_exp_t highest = mpfr_get_emax();
  mpfr_set_emin(single ? -148 : -1073);
  mpfr_set_emax(single ? 128 : 1024);
  mpfr_subnormalize(result.value, mpfr_check_range(result.value, ternary, mode), mode);
  mpfr_set_emin(lowest);
  mpfr_set_emax(highest);
  return single ? std::bit_cast<std::uint32_t>(mpfr_get_flt(result.value, mode))
                : std::bit_cast<Bits>(mpfr_get_d(result.value, mode));
}

TEST(RoundingRules, EachFunctionWithAModeInItsNameAgreesWithMpfr) {
  int seen = 0;
  for (const Check& check : catalogue().checks()) {
    if (!check.id.starts_with("rounding/") || check.id.rfind("_r") != check.id.size() - 3) continue;
    ++seen;
    expect_agreement(check.id, [&](const Operands& x) {
      return by_mpfr(check.covers.front().name, check.sweeps.front(), x);
    });
  }
  EXPECT_GT(seen, 100);
}

// Scaling by 4 only moves the exponent, so [1, 4) stands for every float.
TEST(RoundingRules, TheFastReciprocalRootIsCorrectlyRoundedForEverySignificand) {
  const GoldenFunction& function = golden_of(sweep_named("rounding/__frsqrt_rn"));
  PerCase<std::uint32_t> low_bits;
  for (std::uint32_t i = 0; i < cases_per_tile; ++i) low_bits[i] = i;
  Cases cases{numeric::host_simd_level(), cases_per_tile, {}, {low_bits.data()}};
  ResultWords out;
  __extension__ using Wide = unsigned __int128;
  for (cases.row[0] = 0x3f800000; cases.row[0] < 0x40800000; cases.row[0] += cases_per_tile) {
    function.fast(cases, out);
    for (std::uint32_t i = 0; i < cases_per_tile; ++i) {
      // The operand in units of 2^-23, and the result in units of 2^-25.
      const std::uint32_t bits = cases.row[0] + i;
      const Wide x = ((bits & 0x7fffff) | 0x800000) << (bits >> 30);
      const Wide y = 2 * (out[0][i] - 0x3e800000);
      if ((y - 1) * (y - 1) * x >> 73 != 0 || (y + 1) * (y + 1) * x >> 73 == 0) FAIL() << bits;
    }
  }
}

TEST(RoundingInputs, EveryFloatThatFitsIsSweptAndNoOther) {
  constexpr std::uint64_t binade = 1 << 23;
  for (const auto& [name, count] : std::map<std::string, std::uint64_t>{
           {"__float2int_rn", 2 * 158 * binade + 1},       // Below 2^31 in magnitude, and -2^31.
           {"__float2ll_ru", 2 * 190 * binade + 1},        // Likewise with 2^63.
           {"__float2uint_rd", 159 * binade + 1},          // Below 2^32, and -0.
           {"__float2uint_rn", (159 + 126) * binade + 1},  // From -0.5 on.
           {"__float2ull_rz", (191 + 127) * binade}}) {    // Above -1.
    const Domain domain = sweep_named("rounding/" + name).inputs.make(Depth::exhaustive, 1);
    std::uint64_t cases = 0;
    for (const Grid& grid : domain.grids) cases += grid.cases();
    EXPECT_EQ(cases, count) << name;
    EXPECT_TRUE(domain.whole) << name;
  }
  for (const char* name :
       {"__double2int_rn", "__double2uint_ru", "__double2ll_rd", "__float2ull_rn"}) {
    const Sweep& sweep = sweep_named(std::string("rounding/") + name);
    for (const Operands& x : cases_of(sweep, 20000)) {
      ASSERT_NE(golden_of(sweep).reference(x).trait, Trait::out_of_range)
          << show_case(sweep, pack(sweep.signature.operands, x));
    }
  }
}

// Counts the cases whose exact result is within 2^-40 of a last place from a tie or a double, which
// random operands practically never are.
std::map<std::string, int> near_boundaries(const std::string& name) {
  const Sweep& sweep = sweep_named("rounding/" + name);
  std::map<std::string, int> found;
  for (const Operands& x : cases_of(sweep, 16000)) {
    Number exact(256);
    compute(stem_of(name), exact.value, sweep, x, MPFR_RNDN);
    if (mpfr_regular_p(exact.value) == 0 || std::abs(mpfr_get_exp(exact.value)) > 1000) continue;
    mpfr_set_exp(exact.value, 53);
    mpfr_frac(exact.value, exact.value, MPFR_RNDN);
    mpfr_abs(exact.value, exact.value, MPFR_RNDN);
    for (const auto& [boundary, place] : {std::pair{"tie", 0.5}, {"value", 0.0}, {"value", 1.0}}) {
      Number gap(256);
      mpfr_sub_d(gap.value, exact.value, place, MPFR_RNDN);
      const double distance = mpfr_get_d(gap.value, MPFR_RNDN);
      const std::string side = distance < 0 ? "below a " : "above a ";
      if (std::abs(distance) < 0x1p-40) ++found[(distance == 0 ? "on a " : side) + boundary];
    }
  }
  return found;
}

TEST(RoundingInputs, HoldExactResultsAndCasesWithinAHairOfEachBoundary) {
  for (const std::string name :
       {"__dadd_rn", "__dmul_rn", "__ddiv_rn", "__fma_rn", "__drcp_rn", "__dsqrt_rn"}) {
    std::map<std::string, int> found = near_boundaries(name);
    std::vector<std::string> wanted{"on a value", "above a value", "above a tie"};
    // A normal quotient or root is never a tie. 1 / (1 + e) always lies above 1 - e.
    if (name != "__drcp_rn") wanted.insert(wanted.end(), {"below a value", "below a tie"});
    if (name == "__dadd_rn" || name == "__dmul_rn" || name == "__fma_rn")
      wanted.emplace_back("on a tie");
    for (const std::string& kind : wanted) EXPECT_GE(found[kind], 5) << name << " " << kind;
  }
}

TEST(NumericInputs, AWideDomainGetsAtLeast2To32CasesAtExhaustiveDepth) {
  std::map<std::string, const Sweep*> by_inputs;
  for (const Check& check : catalogue().checks()) {
    const std::string suite = check.id.substr(0, check.id.find('/'));
    if (suite != "rounding" && suite != "devlib" && suite != "codegen") continue;
    for (const Sweep& sweep : check.sweeps) by_inputs.emplace(sweep.inputs.name, &sweep);
  }
  for (const auto& [name, sweep] : by_inputs) {
    if (word_count(sweep->lane_operands()) == 1 || name.ends_with("thinned")) continue;
    if (!golden_of(*sweep).fast) continue;  // The manual says that these get smaller samples.
    std::uint64_t cases = 0;
    for (const Grid& grid : sweep->inputs.make(Depth::exhaustive, 1).grids) cases += grid.cases();
    EXPECT_GE(cases, std::uint64_t{1} << 32) << name;
  }
  EXPECT_GT(by_inputs.size(), 50);
}

}  // namespace
}  // namespace hipconform::testing
