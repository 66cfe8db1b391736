// The reference arithmetic against MPFR, with which it shares no code.
#include <gtest/gtest.h>
// clang-format off
#include <cstdint>  // Before mpfr.h, which then declares its intmax_t functions.
#include <mpfr.h>
// clang-format on

#include <array>
#include <cmath>
#include <numbers>

#include "suites/numeric/elementary.hpp"
#include "suites/numeric/inputs/grid.hpp"
#include "suites/numeric/inputs/patterns.hpp"
#include "suites/numeric/operations.hpp"

namespace hipconform::numeric {
namespace {

constexpr std::array formats{binary16, binary32, binary64, bfloat16, e5m2};
constexpr std::array modes{Rounding::nearest_even, Rounding::toward_zero, Rounding::downward,
                           Rounding::upward};

mpfr_rnd_t mpfr_mode(Rounding mode) {
  return std::array{MPFR_RNDN, MPFR_RNDZ, MPFR_RNDD, MPFR_RNDU}.at(static_cast<std::size_t>(mode));
}

class Real {
 public:
  explicit Real(mpfr_prec_t precision = 64) { mpfr_init2(value_, precision); }
  Real(FloatFormat format, Bits bits) : Real() {
    const Bits field = format.magnitude(bits) >> format.fraction_bits;
    const Bits fraction = bits & low_bits(format.fraction_bits);
    const auto scale = static_cast<std::intmax_t>(std::max<Bits>(field, 1)) - format.bias;
    mpfr_set_uj_2exp(value_, fraction + (field != 0 ? format.smallest_normal() : 0),
                     scale - format.fraction_bits, MPFR_RNDN);
    if (format.is_infinite(bits)) mpfr_set_inf(value_, 1);
    if (format.is_nan(bits)) mpfr_set_nan(value_);
    if (format.is_negative(bits)) mpfr_neg(value_, value_, MPFR_RNDN);
  }
  ~Real() { mpfr_clear(value_); }
  Real(const Real&) = delete;
  Real& operator=(const Real&) = delete;

  mpfr_ptr get() { return value_; }

 private:
  mpfr_t value_;
};

// Whether `bits` is what `compute` gives in `format`, with its range and its subnormals.
template <class Compute>
bool agrees(FloatFormat format, Rounding mode, Bits bits, Compute compute) {
  Real result(format.fraction_bits + 1);
  int ternary = compute(result.get(), mpfr_mode(mode));
  const mpfr_exp_t lowest = mpfr_get_emin();
  const mpfr_exp_t highest = mpfr_get_emax();
  mpfr_set_emin(2 - format.bias - static_cast<int>(format.fraction_bits));
  mpfr_set_emax(format.bias + 1);
  ternary = mpfr_check_range(result.get(), ternary, mpfr_mode(mode));
  mpfr_subnormalize(result.get(), ternary, mpfr_mode(mode));
  mpfr_set_emin(lowest);
  mpfr_set_emax(highest);
  if (mpfr_nan_p(result.get())) return bits == format.nan();
  return mpfr_equal_p(result.get(), Real(format, bits).get()) &&
         (mpfr_signbit(result.get()) != 0) == format.is_negative(bits);
}

// Often special, and often near `other` in size, where sums cancel and round.
Bits draw(FloatFormat format, Bits other, Random& random) {
  const Bits top = low_bits(format.exponent_bits);
  const Bits near = (format.magnitude(other) >> format.fraction_bits) + random() % 5 - 2;
  const std::array<Bits, 8> fields{0, top, near, near, near, top / 2, random(), random()};
  const Bits fraction = random() % 8 == 0 ? 0 : shaped(format.fraction_bits, random);
  const Bits field = fields.at(random() % fields.size()) & top;
  return (random() & format.sign()) | field << format.fraction_bits | fraction;
}

void expect_arithmetic_agrees(FloatFormat f, Rounding mode, Bits a, Bits b, Bits c) {
  Real x(f, a);
  Real y(f, b);
  Real z(f, c);
  const auto expect = [&](const char* name, Result result, auto function, auto... operands) {
    const auto compute = [&](mpfr_ptr out, mpfr_rnd_t rnd) {
      return function(out, operands..., rnd);
    };
    if (!agrees(f, mode, result.bits, compute)) {
      FAIL() << name << " in " << f.width() << " bits, mode " << static_cast<int>(mode) << std::hex
             << ", of " << a << " " << b << " " << c << " gave " << result.bits;
    }
  };
  expect("add", add(f, a, b, mode), mpfr_add, x.get(), y.get());
  expect("subtract", subtract(f, a, b, mode), mpfr_sub, x.get(), y.get());
  expect("multiply", multiply(f, a, b, mode), mpfr_mul, x.get(), y.get());
  expect("divide", divide(f, a, b, mode), mpfr_div, x.get(), y.get());
  expect("multiply-add", multiply_add(f, a, b, c, mode), mpfr_fma, x.get(), y.get(), z.get());
  expect("square root", square_root(f, a, mode), mpfr_sqrt, x.get());
  expect("integral", round_to_integral(f, a, mode), mpfr_rint, x.get());
}

TEST(GoldenModel, ArithmeticAgreesWithMpfr) {
  Random random(1);
  for (int i = 0; i < 240000 && !HasFailure(); ++i) {
    const FloatFormat format = formats.at(i % formats.size());
    const Bits a = draw(format, format.one(), random);
    const Bits b = draw(format, a, random);
    const Bits product = multiply(format, a, b).bits;
    const Bits c = i % 5 == 0 ? product ^ format.sign() : draw(format, product, random);
    expect_arithmetic_agrees(format, modes.at(i % 4), a, b, c);
  }
}

TEST(GoldenModel, TheCrossCheckCanFail) {
  Real one(binary16, 0x3c00);
  Real three(binary16, 0x4200);
  const auto third = [&](mpfr_ptr out, mpfr_rnd_t rnd) {
    return mpfr_div(out, one.get(), three.get(), rnd);
  };
  EXPECT_TRUE(agrees(binary16, Rounding::nearest_even, 0x3555, third));
  EXPECT_FALSE(agrees(binary16, Rounding::upward, 0x3555, third));
}

TEST(GoldenModel, ConversionsToFloatingPointAgreeWithMpfr) {
  Random random(2);
  for (int i = 0; i < 240000; ++i) {
    const FloatFormat to = formats.at(i % formats.size());
    const Rounding mode = modes.at(i % 4);
    const FloatFormat from = formats.at(random() % formats.size());
    const Bits near = convert(to, from, draw(to, to.one(), random)).bits;
    const Bits value = draw(from, near, random);
    Real source(from, value);
    ASSERT_TRUE(agrees(to, mode, convert(from, to, value, mode).bits,
                       [&](mpfr_ptr out, auto rnd) { return mpfr_set(out, source.get(), rnd); }))
        << std::hex << value;

    const IntegerFormat whole{8U << random() % 4, random() % 2 == 0};
    const Bits number = shaped(whole.width, random);
    const auto extended =
        static_cast<std::int64_t>(number << (64 - whole.width)) >> (64 - whole.width);
    ASSERT_TRUE(agrees(to, mode, convert(whole, to, number, mode).bits,
                       [&](mpfr_ptr out, auto rnd) {
                         return whole.is_signed ? mpfr_set_sj(out, extended, rnd)
                                                : mpfr_set_uj(out, number, rnd);
                       }))
        << std::hex << number;
  }
}

// MPFR's own conversions saturate at 64 bits, and give 0 for NaN.
Bits integer_by_mpfr(Real& value, IntegerFormat to, Rounding mode) {
  if (!to.is_signed) return std::min<Bits>(mpfr_get_uj(value.get(), mpfr_mode(mode)), to.highest());
  const auto limit = static_cast<std::intmax_t>(to.highest());
  return std::clamp(mpfr_get_sj(value.get(), mpfr_mode(mode)), -limit - 1, limit) &
         low_bits(to.width);
}

TEST(GoldenModel, EveryHalfConvertsToEveryIntegerAsMpfrDoes) {
  for (Bits half = 0; half < 65536; ++half) {
    Real value(binary16, half);
    for (unsigned k = 0; k < 32; ++k) {
      const IntegerFormat to{8U << k % 4, k / 4 % 2 == 0};
      const Rounding mode = modes.at(k / 8);
      if (convert(binary16, to, half, mode).bits != integer_by_mpfr(value, to, mode)) {
        FAIL() << "half " << std::hex << half << ", variant " << k;
      }
    }
  }
}

// Here MPFR is the model, so the C library is the second opinion.
TEST(GoldenModel, ElementaryFunctionsAgreeWithTheCLibrary) {
  using Function = long double (*)(long double);
  const std::vector<std::pair<RealFunction, Function>> functions{
      {{"sin", mpfr_sin}, sinl},
      {{"cos", mpfr_cos}, cosl},
      {{"exp", mpfr_exp}, expl},
      {{"exp2", mpfr_exp2}, exp2l},
      {{"exp10", mpfr_exp10}, exp10l},
      {{"log", mpfr_log}, logl},
      {{"log2", mpfr_log2}, log2l},
      {{"log10", mpfr_log10}, log10l},
      {{"rsqrt", reciprocal_square_root}, [](long double x) { return 1 / sqrtl(x); }}};
  for (const FloatFormat format : {binary16, bfloat16}) {
    for (const auto& [function, in_library] : functions) {
      for (Bits x = 0; x < 65536; x += x % 1024 < 2 ? 1 : 14) {
        const auto library = static_cast<double>(in_library(to_double(format, x)));
        ASSERT_EQ(encode(format, true_value(function, format, x), Rounding::nearest_even).bits,
                  convert(binary64, format, std::bit_cast<Bits>(library)).bits)
            << function.name << " of " << std::hex << x;
      }
    }
  }
}

Exact exact(double value) { return decode(binary64, std::bit_cast<Bits>(value)); }

TEST(GoldenModel, MeasuresErrorsInUnitsOfTheTrueValue) {
  EXPECT_EQ(error_in_ulps(binary16, exact(1.0), 0x3c02), 2);
  EXPECT_EQ(error_in_ulps(binary16, exact(1.0), 0x3bff), 0.5);
  EXPECT_EQ(error_in_ulps(binary16, exact(0x1p-26), 0x0001), 0.75);
  EXPECT_EQ(error_in_ulps(binary16, exact(65504), 0x7c00), 1);
  EXPECT_EQ(error_in_ulps(binary16, exact(1e9), 0x7c00), 0);
  EXPECT_GT(error_in_ulps(binary16, exact(1e9), 0x7bff), 1000);
  EXPECT_GT(error_in_ulps(binary16, exact(1e9), 0xfc00), 1000);
  EXPECT_TRUE(std::isinf(error_in_ulps(binary16, exact(1.0), 0x7e00)));
  // The nearest double to the root of 2 lies 0.4354 ULP above it.
  const Exact root = true_value({"sqrt", mpfr_sqrt}, binary64, std::bit_cast<Bits>(2.0));
  EXPECT_NEAR(error_in_ulps(binary64, root, std::bit_cast<Bits>(std::numbers::sqrt2)), 0.4354,
              0.001);
}

TEST(GoldenModel, NamesTiesAndValuesOutOfRange) {
  constexpr IntegerFormat i8{8, true};
  EXPECT_EQ(convert(binary16, i8, 0x3e00).trait, Trait::tie);           // 1.5
  EXPECT_EQ(convert(binary16, i8, 0x3e01).trait, Trait::none);          // just above
  EXPECT_EQ(convert(binary16, i8, 0x5800).trait, Trait::out_of_range);  // 128
  EXPECT_EQ(convert(binary16, i8, 0xd800).trait, Trait::none);          // -128
}

}  // namespace
}  // namespace hipconform::numeric
