// The oracles and input sets of the devlib suite.
#include <gmock/gmock.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <set>

#include "tests/numeric/references.hpp"

namespace hipconform::testing {
namespace {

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
bool chooses_first(double a, double b, bool smaller) {
  if (std::isnan(a) || std::isnan(b)) return !std::isnan(a);
  return (a == b ? std::signbit(a) : a < b) == smaller;
}

Bits chosen_float(const Operands& x, bool smaller) {
  return chooses_first(real_of(type::f32, x[0]), real_of(type::f32, x[1]), smaller) ? x[0] : x[1];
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
    return std::bit_cast<Bits>(chooses_first(a, b, smaller) ? a : b);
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
  // The rounding suite's oracles are compared with MPFR in rounding_test.cpp.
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

}  // namespace
}  // namespace hipconform::testing
