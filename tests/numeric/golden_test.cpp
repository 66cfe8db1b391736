// The golden rules and input sets of the rounding, devlib and codegen suites. The references here
// start from a check's name, and share no code with the rules.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <map>
#include <set>

#define MPFR_USE_INTMAX_T
#include <mpfr.h>

#include "suites/codegen/formula.hpp"
#include "suites/harness/sweep/acceptor.hpp"
#include "tests/support/product.hpp"

namespace hipconform {
namespace {

using numeric::Trait;
using testing::catalogue;
using Definition = std::function<Bits(const Operands&)>;

const Sweep& sweep_named(const std::string& id, std::size_t index = 0) {
  return catalogue().at(id).sweeps.at(index);
}

const GoldenFunction& golden_of(const Sweep& sweep) { return sweep.oracles.front().golden(); }

// Up to `max_count` cases of each grid at quick depth, spread over it.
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

class Number {
 public:
  explicit Number(mpfr_prec_t precision) { mpfr_init2(value, precision); }
  Number(const ValueType& type, Bits bits) : Number(64) {
    const unsigned unused = 64 - type.bits();
    if (type.is_floating()) {
      mpfr_set_d(value, real_of(type, bits), MPFR_RNDN);
    } else if (type.integer_format().is_signed) {
      mpfr_set_sj(value, static_cast<std::int64_t>(bits << unused) >> unused, MPFR_RNDN);
    } else {
      mpfr_set_uj(value, bits, MPFR_RNDN);
    }
  }
  ~Number() { mpfr_clear(value); }
  Number(const Number&) = delete;
  Number& operator=(const Number&) = delete;

  mpfr_t value;
};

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

std::int64_t extended(Bits x, unsigned width) {
  const auto low = static_cast<std::int64_t>(x % (Bits{1} << width));
  return low >> (width - 1) != 0 ? low - (std::int64_t{1} << width) : low;
}

std::string binary(Bits x, int width) {
  std::string digits;
  for (int bit = width - 1; bit >= 0; --bit) digits += (x >> bit & 1) != 0 ? '1' : '0';
  return digits;
}

Bits number(const std::string& digits) { return std::stoull(digits, nullptr, 2); }

// The bit functions, as operations on strings of digits.
void add_bit_references(std::map<std::string, Definition>& all, const std::string& tail,
                        int width) {
  all["__popc" + tail] = [=](auto x) { return std::ranges::count(binary(x[0], width), '1'); };
  all["__clz" + tail] = [=](auto x) { return (binary(x[0], width) + "1").find('1'); };
  all["__ffs" + tail] = [=](auto x) {
    return x[0] == 0 ? 0 : width - binary(x[0], width).rfind('1');
  };
  all["__brev" + tail] = [=](auto x) {
    const std::string digits = binary(x[0], width);
    return number({digits.rbegin(), digits.rend()});
  };
}

Bits high_product(const ValueType& type, const Operands& x) {
  Number product(128);
  mpfr_mul(product.value, Number(type, x[0]).value, Number(type, x[1]).value, MPFR_RNDN);
  mpfr_div_2ui(product.value, product.value, type.bits(), MPFR_RNDN);
  return type.integer_format().is_signed ? mpfr_get_sj(product.value, MPFR_RNDD)
                                         : mpfr_get_uj(product.value, MPFR_RNDD);
}

template <float (*function)(float)>
Bits on_float(const Operands& x) {
  return std::bit_cast<std::uint32_t>(function(static_cast<float>(real_of(type::f32, x[0]))));
}

// The C library leaves the order of zeros, and what a signalling NaN does, open.
Bits chosen_float(const Operands& x, bool smaller) {
  const double a = real_of(type::f32, x[0]);
  const double b = real_of(type::f32, x[1]);
  if (std::isnan(a) || std::isnan(b)) return std::isnan(a) ? x[1] : x[0];
  return (a == b ? std::signbit(a) : a < b) == smaller ? x[0] : x[1];
}

using Definitions = std::map<std::string, Definition>;

// The places of the set bits are listed, and counted off from the base.
Bits nth_set_bit(const Operands& x, int width) {
  const std::int64_t offset = extended(x[2], 32);
  std::vector<Bits> places;
  for (Bits place = 0; place < static_cast<Bits>(width); ++place) {
    const bool in_range = (offset > 0 && place > x[1]) || (offset < 0 && place < x[1]);
    if (binary(x[0], width)[width - 1 - place] == '1' && (in_range || place == x[1]))
      places.push_back(place);
  }
  if (offset < 0) std::ranges::reverse(places);
  const std::size_t count = std::max<std::int64_t>(std::abs(offset), 1);
  return count > places.size() ? ~Bits{0} : places[count - 1];
}

void add_field_references(Definitions& all, int width) {
  const std::string tail = std::to_string(width);
  all["__fns" + tail] = [=](auto x) { return nth_set_bit(x, width); };
  all["__bitextract_u" + tail] = [=](auto x) {
    return number(
        "0" +
        (std::string(width, '0') + binary(x[0], width)).substr(2 * width - x[1] - x[2], x[2]));
  };
  all["__bitinsert_u" + tail] = [=](auto x) {
    std::string digits = std::string(width, '0') + binary(x[0], width);
    digits.replace(2 * width - x[2] - x[3], x[3], binary(x[1], static_cast<int>(x[3])));
    return number(digits.substr(width));
  };
}

// The first sweep of a dot product is the one that wraps.
void add_packed_references(Definitions& all) {
  const auto bytewise = [](auto operation) {
    return [=](const Operands& x) {
      std::string digits;
      for (const int shift : {24, 16, 8, 0})
        digits += binary(operation(x[0] >> shift, x[1] >> shift), 8);
      return number(digits);
    };
  };
  all["__hip_hc_add8pk"] = bytewise(std::plus{});
  all["__hip_hc_sub8pk"] = bytewise(std::minus{});
  all["__hip_hc_mul8pk"] = bytewise(std::multiplies{});
  for (const auto& [name, bits] : {std::pair{"short2", 16U}, {"char4", 8U}, {"int", 4U}}) {
    const auto dot = [width = bits](bool is_signed, Operands x) {
      const auto element = [&](Bits word) -> Bits {
        return is_signed ? extended(word, width) : word % (1 << width);
      };
      for (; x[0] + x[1] != 0; x[0] >>= width, x[1] >>= width)
        x[2] += element(x[0]) * element(x[1]);
      return x[2];
    };
    all[std::string("amd_mixed_dot.") + name] = std::bind_front(dot, true);
    all[std::string("amd_mixed_dot.u") + name] = std::bind_front(dot, false);
  }
}

void add_extreme_references(Definitions& all, const std::string& function, bool smaller) {
  const auto chosen = [smaller](auto a, auto b) -> Bits { return (a < b) == smaller ? a : b; };
  all[function + ".int"] = [=](auto x) { return chosen(extended(x[0], 32), extended(x[1], 32)); };
  all[function + ".long"] = all[function + ".ll"] = [=](auto x) {
    return chosen(static_cast<std::int64_t>(x[0]), static_cast<std::int64_t>(x[1]));
  };
  for (const char* types : {".uint", ".int_uint", ".ulong", ".long_ulong", ".ull", ".ll_ull"})
    all[function + types] = [=](auto x) { return chosen(x[0], x[1]); };
  const auto of_reals = [smaller](const ValueType& first, const Operands& x) {
    const double a = real_of(first, x[0]);
    const double b = real_of(type::f64, x[1]);
    const bool is_a =
        !std::isnan(a) && (std::isnan(b) || (a == b ? std::signbit(a) : a < b) == smaller);
    return std::bit_cast<Bits>(is_a ? a : b);
  };
  all[function + ".double"] = std::bind_front(of_reals, type::f64);
  all[function + ".float_double"] = std::bind_front(of_reals, type::f32);
}

Definitions devlib_references() {
  const auto i32 = [](Bits x) { return extended(x, 32); };
  const auto halved = [](std::int64_t sum) {
    return std::llround(std::floor(static_cast<double>(sum) / 2));
  };
  const auto both = [](const Operands& x) { return binary(x[1], 32) + binary(x[0], 32); };
  std::map<std::string, Definition> all{
      {"__ocml_floor_f32", on_float<floorf>},
      {"__ocml_ceil_f32", on_float<ceilf>},
      {"__ocml_trunc_f32", on_float<truncf>},
      {"__ocml_rint_f32", on_float<rintf>},
      {"__ocml_fmin_f32", [](auto x) { return chosen_float(x, true); }},
      {"__ocml_fmax_f32", [](auto x) { return chosen_float(x, false); }},
      {"__ockl_mul24_i32", [=](auto x) { return i32(x[0]) * i32(x[1]); }},
      {"__ockl_mul24_u32", [](auto x) { return x[0] * x[1]; }},
      {"__mul24", [](auto x) { return extended(x[0], 24) * extended(x[1], 24); }},
      {"__umul24", [](auto x) { return x[0] % 0x1000000 * (x[1] % 0x1000000); }},
      {"__mul64hi", [](auto x) { return high_product(type::i64, x); }},
      {"__umul64hi", [](auto x) { return high_product(type::u64, x); }},
      {"__sad", [=](auto x) { return std::abs(i32(x[0]) - i32(x[1])) + x[2]; }},
      {"__hadd", [=](auto x) { return halved(i32(x[0]) + i32(x[1])); }},
      {"__rhadd", [=](auto x) { return halved(i32(x[0]) + i32(x[1]) + 1); }},
      {"__uhadd", [](auto x) { return (x[0] + x[1]) / 2; }},
      {"__urhadd", [](auto x) { return (x[0] + x[1] + 1) / 2; }},
      {"__funnelshift_l", [=](auto x) { return number(both(x).substr(x[2] % 32, 32)); }},
      {"__funnelshift_r", [=](auto x) { return number(both(x).substr(32 - x[2] % 32, 32)); }},
      {"__funnelshift_lc",
       [=](auto x) { return number(both(x).substr(std::min<Bits>(x[2], 32), 32)); }},
      {"__funnelshift_rc",
       [=](auto x) { return number(both(x).substr(32 - std::min<Bits>(x[2], 32), 32)); }}};
  all["__mulhi"] = all["__ockl_mul_hi_i32"] = [](auto x) { return high_product(type::i32, x); };
  all["__umulhi"] = all["__ockl_mul_hi_u32"] = [](auto x) { return high_product(type::u32, x); };
  all["__usad"] = all["__ockl_sadd_u32"] = [](auto x) {
    return std::abs(static_cast<std::int64_t>(x[0] - x[1])) + x[2];
  };
  all["__ockl_sad_u32"] = [](Operands x) {
    for (; x[0] + x[1] != 0; x[0] /= 256, x[1] /= 256) {
      x[2] += std::abs(static_cast<int>(x[0] % 256 - x[1] % 256));
    }
    return x[2];
  };
  all["__byte_perm"] = [=](auto x) {
    std::string digits;
    for (const int nibble : {12, 8, 4, 0})
      digits += both(x).substr(56 - 8 * (x[2] >> nibble & 7), 8);
    return number(digits);
  };
  for (const int width : {32, 64}) add_field_references(all, width);
  all["__lastbit_u32_u64"] = [](auto x) {
    return __builtin_ffsll(static_cast<long long>(x[0])) - 1;
  };
  add_packed_references(all);
  add_extreme_references(all, "min", true);
  add_extreme_references(all, "max", false);
  all["abs.int"] = [=](auto x) { return std::abs(i32(x[0])); };
  all["abs.ll"] = [](auto x) { return std::abs(static_cast<std::int64_t>(x[0])); };
  add_bit_references(all, "", 32);
  add_bit_references(all, "ll", 64);
  return all;
}

TEST(DevlibRules, EachAgreesWithAnotherDefinition) {
  const std::map<std::string, Definition> references = devlib_references();
  // The rounding suite's oracles are compared with MPFR above.
  std::set<std::string> compared;
  for (const Check& check : catalogue().checks()) {
    if (check.id.starts_with("rounding/")) compared.insert(golden_of(check.sweeps.at(0)).key());
  }
  for (const auto& [name, reference] : references) {
    expect_agreement("devlib/" + name, reference);
    compared.insert(golden_of(sweep_named("devlib/" + name)).key());
  }
  for (const Check& check : catalogue().checks()) {
    if (!check.id.starts_with("devlib/") || check.sweeps.empty()) continue;
    EXPECT_TRUE(compared.contains(golden_of(check.sweeps.front()).key()))
        << "the oracle of " << check.id << " is new, and needs a second definition here";
  }
  EXPECT_EQ(golden_value(sweep_named("devlib/__mul24", 1), {0x7fffffff, 0x01000002}), 0xfffffffe);
}

TEST(DevlibRules, MinimumLeavesFreeOnlyWhatTheLanguageDoes) {
  const auto accepts = [](Bits a, Bits b, Bits result) {
    const Oracle& oracle = sweep_named("devlib/__ocml_fmin_f32").oracles.front();
    return std::ranges::any_of(
        permitted_values(oracle, Profile::portable),
        [&](const PermittedValue& value) { return value.function->value({a, b}) == result; });
  };
  constexpr Bits minus_zero = 0x80000000;
  constexpr Bits one = 0x3f800000;
  constexpr Bits quiet = 0x7fc00000;
  EXPECT_TRUE(accepts(0, minus_zero, 0));
  EXPECT_TRUE(accepts(0x7f800001, one, quiet));
  EXPECT_FALSE(accepts(0, 0, minus_zero));
  EXPECT_FALSE(accepts(quiet, one, quiet));
  EXPECT_FALSE(accepts(1, 0, 1));
}

struct ShippedFault {
  const char* check;
  std::size_t sweep;
  Operands operands;
  Bits right;
  std::optional<Bits> fused;
};

// Each has been in a released compiler. The case must be swept even at quick depth.
TEST(CodegenRules, KnownMiscompilationsAreSweptAndHaveTheirRightValues) {
  for (const ShippedFault& fault : std::vector<ShippedFault>{
           // (1 + 2^-23) * (1 - 2^-24) - 1
           {"forbidden_contraction_float", 0, {0x3f800001, 0x3f7fffff, 0xbf800000}, 0, 0x337ffffe},
           {"narrowed_scaling", 0, {0x45af}, 0x4640, 0x4641},
           {"narrowed_product", 0, {0xbf800000, 0}, 0x8000},     // -1 * 0
           {"double_to_half", 0, {0x3ff0020000400000}, 0x3c01},  // 1 + 2^-11 + 2^-30
           {"double_to_float_to_half", 0, {0x3ff0020000400000}, 0x3c00, 0x3c01},
           {"dot_by_fma", 0, {0x8001, 0x0400, 0}, 0xac800000},  // -2^-24 * 2^-14
           {"constant_half2", 0, {0xc65b0000}, 0xc65b3c00}}) {  // a + (1, 0)
    const Sweep& sweep = sweep_named(std::string("codegen/") + fault.check, fault.sweep);
    EXPECT_EQ(golden_value(sweep, fault.operands), fault.right) << fault.check;
    if (fault.fused) {
      EXPECT_EQ(sweep.recognised->value.value(fault.operands), fault.fused) << fault.check;
    }
    bool swept = false;
    for (const Grid& grid : sweep.inputs.make(Depth::quick, 1).grids) {
      for (std::uint64_t row = 0; row < grid.rows && !swept; ++row) {
        Operands column = grid.row(row);
        for (std::size_t k = 0; k < column.size(); ++k) column[k] ^= fault.operands[k];
        swept = std::ranges::find(grid.columns, column) != grid.columns.end();
      }
    }
    EXPECT_TRUE(swept) << fault.check;
  }
}

TEST(CodegenRules, TheReciprocalOfAConstantKeepsASubnormal) {
  EXPECT_EQ(golden_value(sweep_named("rounding/__frcp_rn"), {0x7f000000}), 0x00400000);
  std::string source;
  for (const Program& program : programs_of(catalogue().at("codegen/folded_float"), {})) {
    if (program.own.find("__frcp_rn") != std::string::npos) source = program.own;
  }
  EXPECT_THAT(source, ::testing::HasSubstr("_call(0x7f000000, "));
}

TEST(CodegenInputs, TellEachExpressionFromItsFusedForm) {
  for (const Check& check : catalogue().checks()) {
    if (!check.id.starts_with("codegen/") || check.id.starts_with("codegen/level")) continue;
    for (const Sweep& sweep : check.sweeps) {
      if (!sweep.recognised || sweep.recognised->mismatch != Mismatch::fused_value) continue;
      const auto differs = [&](const Operands& x) {
        return golden_of(sweep).value(x) != sweep.recognised->value.value(x);
      };
      EXPECT_TRUE(std::ranges::any_of(cases_of(sweep, 16000), differs)) << sweep.expression;
    }
  }
}

TEST(CodegenFormula, RefusesOneThatDoesNotAddUp) {
  const codegen::Functions functions = codegen::building_blocks();
  const auto of_float = [&](const char* text) {
    return codegen::formula(functions, text, {type::f32});
  };
  EXPECT_EQ(of_float("__fsub_rn(0x40400000, a)").golden().value({0x3f800000}), 0x40000000);
  for (const char* text : {"a", "__fadd_rn(a)", "__fadd_rn(a, b)", "__dadd_rn(a, a)",
                           "__fadd_rn(a, widen(a))", "__frcp_rn(a))", "unknown(a)"}) {
    EXPECT_THROW(of_float(text), std::logic_error) << text;
  }
}

TEST(CodegenFunctions, AreThoseOfTheSuitesThatCheckThem) {
  for (const auto& [name, sweep] : codegen::building_blocks()) {
    if (name == "widen") continue;
    const auto is_the_same = [&, &own = sweep, tail = "/" + name](const Check& check) {
      if (!check.id.ends_with(tail)) return false;
      const Sweep& other = check.sweeps.front();
      return other.expression == own.expression && other.lanes == own.lanes &&
             golden_of(other).key() == golden_of(own).key();
    };
    EXPECT_TRUE(std::ranges::any_of(catalogue().checks(), is_the_same)) << name;
  }
}

}  // namespace
}  // namespace hipconform
