#include <fmt/core.h>

#include "suites/float16/float16.hpp"
#include "suites/numeric/inputs/values.hpp"
#include "suites/numeric/oracles/arithmetic.hpp"

namespace hipconform::float16 {
namespace {

using numeric::Operation;
using numeric::Rounding;

const Rule integral{"the integral value in the direction that its name says; a zero keeps its sign",
                    "IEEE 754"};

// hNAME and h2NAME.
void add_pair(Suite& suite, std::string_view name, const Rule& rule, const Oracle& oracle) {
  suite.function(fmt::format("h{}", name), rule, oracle, inputs::values_of(oracle.golden().result));
  suite.lanewise(fmt::format("h2{}", name), rule, oracle,
                 inputs::values_of(oracle.golden().result));
}

void add_bounded(Suite& suite, const ValueType& real, const numeric::RealFunction& function,
                 double bound_ulps) {
  const Rule rule{
      fmt::format("within {} ULP of the true value, and exact at zeros, infinities and NaN",
                  bound_ulps),
      "OCML, IEEE 754"};
  add_pair(suite, function.name, rule, oracle::bounded(function, real, bound_ulps));
}

}  // namespace

void add_math(Suite& suite, const Types& types) {
  const ValueType& real = types.scalar;
  add_pair(suite, "trunc", integral, oracle::round_to_integral(real, Rounding::toward_zero));
  add_pair(suite, "ceil", integral, oracle::round_to_integral(real, Rounding::upward));
  add_pair(suite, "floor", integral, oracle::round_to_integral(real, Rounding::downward));
  add_pair(suite, "rint", integral, oracle::round_to_integral(real, Rounding::nearest_even));

  add_pair(suite, "sqrt", rounded, oracle::arithmetic(Operation::square_root, real));
  add_pair(suite, "rcp", rounded, oracle::arithmetic(Operation::reciprocal, real));

  constexpr double one_ulp = 1;
  constexpr double two_ulps = 2;
  add_bounded(suite, real, {"sin", mpfr_sin}, two_ulps);
  add_bounded(suite, real, {"cos", mpfr_cos}, two_ulps);
  add_bounded(suite, real, {"exp", mpfr_exp}, two_ulps);
  add_bounded(suite, real, {"exp2", mpfr_exp2}, two_ulps);
  add_bounded(suite, real, {"exp10", mpfr_exp10}, two_ulps);
  add_bounded(suite, real, {"log", mpfr_log}, two_ulps);
  add_bounded(suite, real, {"log2", mpfr_log2}, two_ulps);
  add_bounded(suite, real, {"log10", mpfr_log10}, two_ulps);
  add_bounded(suite, real, {"rsqrt", numeric::reciprocal_square_root}, one_ulp);
}

}  // namespace hipconform::float16
