// Formulas over the real numbers, by MPFR and by intervals.
#include <gmock/gmock.h>

#include <cmath>

#include "suites/numeric/expression/formula.hpp"
#include "suites/numeric/expression/text.hpp"
#include "suites/numeric/inputs/patterns.hpp"
#include "suites/numeric/math/precise.hpp"

namespace hipconform::testing {
namespace {

double nearest_double(const char* text, double a) {
  const Oracle oracle = formula_oracle(expression::parse_formula(text, {type::f64}), type::f64, {});
  return std::bit_cast<double>(oracle.golden().value({std::bit_cast<Bits>(a)}));
}

TEST(Formula, IsRoundedOnceWhateverCancels) {
  EXPECT_EQ(nearest_double("0.1 + 0.2 + a", 0), 0.3);
  EXPECT_EQ(nearest_double("1 / 2 * a", 3), 1.5);
  EXPECT_EQ(nearest_double("(1 + a) - 1", 1e-300), 1e-300);
  EXPECT_EQ(nearest_double("1 + erf(a)", -20), nearest_double("erfc(-a)", -20));
  EXPECT_NEAR(nearest_double("1 + erf(a)", -20) / std::erfc(20), 1, 1e-15);
  EXPECT_EQ(nearest_double("a == 0 ? 1 : sin(a) / a", 0), 1);
  EXPECT_EQ(nearest_double("cos(pi) * max(a, 2)", 1), -2);
  EXPECT_TRUE(std::isnan(nearest_double("log(a)", -1)));
}

TEST(Formula, RefusesWhatHasNoMeaningForRealNumbers) {
  for (const auto& [text, complaint] : std::vector<std::pair<const char*, const char*>>{
           {"a ^ 2", "pow(x, y)"},
           {"a ** 2", "pow(x, y)"},
           {"a % 2", "integers only"},
           {"(float)a", "no casts"},
           {"erff(a)", "did you mean erf"},
           {"pow(a)", "pow takes 2 arguments"},
           {"x + 1", "x is no operand; the only one is a"},
           {"(a < 1) / (a < 2)", "comparisons"}}) {
    const auto parse = [&, own = text] { expression::parse_formula(own, {type::f32}); };
    EXPECT_THAT(parse,
                ::testing::ThrowsMessage<expression::Error>(::testing::HasSubstr(complaint)));
  }
}

// Gives how many of the estimates were narrow enough to use.
std::size_t expect_estimates_to_hold(const std::string& text, Random& random) {
  constexpr std::size_t count = 256;
  const expression::Node formula = expression::parse_formula(text, {type::f32}).root;
  if (!can_estimate(formula)) return count;
  PerCase<double> operands{};
  for (std::size_t i = 0; i < count; ++i) {
    const int exponent = i % 2 == 0 ? between(-3, 4, random) : between(-149, 127, random);
    operands[i] = std::ldexp(static_cast<float>(between(-1000, 1000, random)) / 1000, exponent);
  }
  Estimates estimates;
  estimate_formula(formula, {numeric::host_simd_level(), count, {operands.data()}}, estimates);
  std::size_t narrow = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const double value = estimates.value[i];
    const double margin = estimates.margin[i];
    if (margin > std::abs(value) * 0x1p-32) continue;
    ++narrow;
    math::Precise exact;
    true_formula_value(formula, {operands[i]}, 512, *exact);
    const double truth = mpfr_get_d(*exact, MPFR_RNDN);
    const bool both_vanish = std::abs(value) <= 0x1p-300 && std::abs(truth) <= 0x1p-300;
    const bool both_overflow = std::abs(value) >= 0x1p131 && truth / value >= 1;
    EXPECT_TRUE(std::abs(truth - value) <= margin || both_vanish || both_overflow)
        << text << " at " << operands[i] << " is " << truth << ", not " << value;
  }
  return narrow;
}

TEST(Formula, EachEstimateHoldsTheTrueValue) {
  Random random(1);
  std::vector<std::string> formulas{"0.5 * a * (1 + erf(a / sqrt(2)))",
                                    "a / (1 + exp(-a))",
                                    "a > 0 && !(a >= 6) ? a : 0.01 * a",
                                    "pow(a, 3) - pi",
                                    "pow(abs(a), 0.3)",
                                    "log(1 + exp(a))"};
  for (const std::string& name : expression::real_function_names())
    formulas.push_back(name +
                       (expression::arity_of_real_function(name) == 1U ? "(a / 3)" : "(a / 3, 2)"));
  for (const std::string& text : formulas)
    EXPECT_GT(expect_estimates_to_hold(text, random), 30) << text;
}

}  // namespace
}  // namespace hipconform::testing
