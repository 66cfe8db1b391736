#include "suites/constants/definitions.hpp"

#include <fmt/core.h>
#include <mpfr.h>

#include <array>
#include <bit>

#include "suites/numeric/simd.hpp"

namespace hipconform {
namespace {

// A real number, with far more bits than the 106 of a pair of doubles.
class Real {
 public:
  // NOLINTNEXTLINE(misc-explicit-constructor): so that definitions read as mathematics.
  Real(double value) {
    mpfr_init2(&value_, 512);
    mpfr_set_d(&value_, value, MPFR_RNDN);
  }
  Real(const Real& other) : Real(0) { mpfr_set(&value_, &other.value_, MPFR_RNDN); }
  Real& operator=(const Real&) = delete;
  ~Real() { mpfr_clear(&value_); }

  // The result of an MPFR function.
  static Real of(auto function, const std::same_as<Real> auto&... operands) {
    Real result = 0;
    function(&result.value_, &operands.value_..., MPFR_RNDN);
    return result;
  }

  Real rounded(const ValueType& type) const {
    return type.bits() == 32 ? mpfr_get_flt(&value_, MPFR_RNDN) : mpfr_get_d(&value_, MPFR_RNDN);
  }

  Bits bits(const ValueType& type) const {
    if (!type.is_floating()) return mpfr_get_ui(&value_, MPFR_RNDN);
    if (mpfr_nan_p(&value_)) return type.bits() == 32 ? 0x7fffffff : 0xfff8000000000000;
    if (type.bits() == 32) return std::bit_cast<std::uint32_t>(mpfr_get_flt(&value_, MPFR_RNDN));
    return std::bit_cast<Bits>(mpfr_get_d(&value_, MPFR_RNDN));
  }

 private:
  std::remove_extent_t<mpfr_t> value_{};
};

Real operator+(const Real& a, const Real& b) { return Real::of(mpfr_add, a, b); }
Real operator-(const Real& a, const Real& b) { return Real::of(mpfr_sub, a, b); }
Real operator*(const Real& a, const Real& b) { return Real::of(mpfr_mul, a, b); }
Real operator/(const Real& a, const Real& b) { return Real::of(mpfr_div, a, b); }
Real root(const Real& x) { return Real::of(mpfr_sqrt, x); }
Real ln(const Real& x) { return Real::of(mpfr_log, x); }
Real two_to(const Real& x) { return Real::of(mpfr_exp2, x); }
Real pi() { return Real::of(mpfr_const_pi); }

// Which constants the header derives from a quantity.
enum Forms : unsigned {
  as_float = 1,      // HIP_X_F
  as_double = 2,     // HIP_X
  float_pair = 4,    // HIP_X_HI_F and HIP_X_LO_F
  double_pair = 8,   // HIP_X_HI and HIP_X_LO
  as_unsigned = 16,  // HIP_X_F, though it is an integer
  as_both = as_float | as_double,
};

struct Quantity {
  std::string_view stem;
  unsigned forms;
  std::string_view meaning;
  Real (*value)();
};

constexpr auto quantities = std::to_array<Quantity>({
    {"INF", as_both, "infinity", [] { return Real(1) / 0; }},
    {"NAN", as_both, "a quiet NaN", [] { return Real(0) / 0; }},
    {"ZERO", as_both, "+0", [] { return Real(0); }},
    {"NEG_ZERO", as_both, "-0", [] { return Real(-0.0); }},
    {"ONE", as_both, "1", [] { return Real(1); }},
    {"MIN_DENORM", as_float, "2^-149", [] { return two_to(-149); }},
    {"MIN_DENORM", as_double, "2^-1074", [] { return two_to(-1074); }},
    {"MAX_NORMAL", as_float, "2^128 - 2^104", [] { return two_to(128) - two_to(104); }},
    {"NORM_HUGE", as_float, "2^128 - 2^104", [] { return two_to(128) - two_to(104); }},
    {"THIRD", as_both, "1/3", [] { return Real(1) / 3; }},
    {"TWOTHIRD", as_double, "2/3", [] { return Real(2) / 3; }},
    {"SQRT_TWO", as_both, "sqrt(2)", [] { return root(2); }},
    {"SQRT_HALF", as_both | float_pair | double_pair, "sqrt(1/2)", [] { return root(0.5); }},
    {"PI", as_both | double_pair, "pi", pi},
    {"PIO2", as_both | double_pair, "pi/2", [] { return pi() / 2; }},
    {"PIO4", as_both | double_pair, "pi/4", [] { return pi() / 4; }},
    {"3PIO4", as_both, "3 pi/4", [] { return 3 * pi() / 4; }},
    {"2_OVER_PI", as_both, "2/pi", [] { return 2 / pi(); }},
    {"SQRT_2_OVER_PI", as_float, "sqrt(2/pi)", [] { return root(2 / pi()); }},
    {"SQRT_2OPI", as_double, "sqrt(2/pi)", [] { return root(2 / pi()); }},
    {"SQRT_2PI", as_double | double_pair, "sqrt(2 pi)", [] { return root(2 * pi()); }},
    {"SQRT_PIO2", as_double | double_pair, "sqrt(pi/2)", [] { return root(pi() / 2); }},
    {"L2E", as_both | double_pair, "log2(e)", [] { return 1 / ln(2); }},
    {"L2T", as_both, "log2(10)", [] { return ln(10) / ln(2); }},
    {"LG2", as_both | double_pair, "log10(2)", [] { return ln(2) / ln(10); }},
    {"LGE", as_both | double_pair, "log10(e)", [] { return 1 / ln(10); }},
    {"LN2", as_both | double_pair, "ln(2)", [] { return ln(2); }},
    {"LNT", as_both | double_pair, "ln(10)", [] { return ln(10); }},
    {"LNPI", as_both, "ln(pi)", [] { return ln(pi()); }},
    {"LN2_X_1024", as_double, "1024 ln(2)", [] { return 1024 * ln(2); }},
    {"LN2_X_1025", as_double, "1025 ln(2)", [] { return 1025 * ln(2); }},
    {"LN2_X_1075", as_double, "1075 ln(2)", [] { return 1075 * ln(2); }},
    {"LG2_X_1024", as_double, "1024 log10(2)", [] { return 1024 * ln(2) / ln(10); }},
    {"LG2_X_1075", as_double, "1075 log10(2)", [] { return 1075 * ln(2) / ln(10); }},
    {"TWO_TO_M1022", as_double, "2^-1022", [] { return two_to(-1022); }},
    {"TWO_TO_M126", as_float, "2^-126", [] { return two_to(-126); }},
    {"TWO_TO_M54", as_double, "2^-54", [] { return two_to(-54); }},
    {"TWO_TO_23", as_both, "2^23", [] { return two_to(23); }},
    {"TWO_TO_24", as_float, "2^24", [] { return two_to(24); }},
    {"TWO_TO_31", as_float, "2^31", [] { return two_to(31); }},
    {"TWO_TO_32", as_float, "2^32", [] { return two_to(32); }},
    {"TWO_TO_52", as_double, "2^52", [] { return two_to(52); }},
    {"TWO_TO_53", as_double, "2^53", [] { return two_to(53); }},
    {"TWO_TO_54", as_double, "2^54", [] { return two_to(54); }},
    {"TWO_TO_126", as_float, "2^126", [] { return two_to(126); }},
    {"DBL2INT_CVT", as_double, "2^52 + 2^51", [] { return two_to(52) + two_to(51); }},
    // The rest have no definition but the value that both vendors give them.
    {"REMQUO_BITS", as_unsigned, "3", [] { return Real(3); }},
    {"REMQUO_MASK", as_unsigned, "2^3 - 1", [] { return two_to(3) - 1; }},
    {"TRIG_PLOSS", as_float, "105615", [] { return Real(105615); }},
    {"TRIG_PLOSS", as_double, "2^31", [] { return two_to(31); }},
});

struct Spelling {
  Forms form;
  std::string_view suffix;
  ValueType type;
  bool is_remainder = false;
};

constexpr auto spellings = std::to_array<Spelling>({
    {as_float, "_F", type::f32},
    {float_pair, "_HI_F", type::f32},
    {float_pair, "_LO_F", type::f32, true},
    {as_double, "", type::f64},
    {double_pair, "_HI", type::f64},
    {double_pair, "_LO", type::f64, true},
    {as_unsigned, "_F", type::u32},
});

Bits value_of(const Quantity& quantity, const Spelling& spelling) {
  const numeric::DefaultFloatMode mode;
  const Real exact = quantity.value();
  const ValueType& type = spelling.type;
  return spelling.is_remainder ? (exact - exact.rounded(type)).bits(type) : exact.bits(type);
}

}  // namespace

std::vector<MathConstant> math_constants() {
  std::vector<MathConstant> constants;
  for (const Quantity& quantity : quantities) {
    for (const Spelling& spelling : spellings) {
      if ((quantity.forms & spelling.form) == 0) continue;
      constants.push_back(
          {.name = fmt::format("HIP_{}{}", quantity.stem, spelling.suffix),
           .type = spelling.type,
           .meaning = spelling.is_remainder
                          ? fmt::format("what the _HI part leaves of {}", quantity.meaning)
                          : std::string(quantity.meaning),
           .value = [&quantity, &spelling] { return value_of(quantity, spelling); }});
    }
  }
  return constants;
}

}  // namespace hipconform
