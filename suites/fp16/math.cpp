#include <fmt/core.h>

#include "suites/fp16/fp16.hpp"
#include "suites/numeric/inputs/values.hpp"
#include "suites/numeric/oracles/arithmetic.hpp"

namespace hipconform::fp16 {
namespace {

using numeric::Operation;
using numeric::Rounding;
using type::f16;

const Rule integral{"the integral value in the direction that its name says; a zero keeps its sign",
                    "IEEE 754"};
const Rule rounded{"the exact result, rounded once to nearest even", "IEEE 754"};

// hNAME and h2NAME.
void add_pair(Suite& suite, std::string_view name, const Rule& rule, const Oracle& oracle) {
  suite.function(fmt::format("h{}", name), rule, oracle, inputs::values_of(f16));
  suite.lanewise(fmt::format("h2{}", name), rule, oracle, inputs::values_of(f16));
}

void add_bounded(Suite& suite, const numeric::RealFunction& function, double bound_ulps) {
  const Rule rule{
      fmt::format("within {} ULP of the true value, and exact at zeros, infinities and NaN",
                  bound_ulps),
      "OCML, IEEE 754"};
  add_pair(suite, function.name, rule, oracle::bounded(function, f16, bound_ulps));
}

}  // namespace

void add_math(Suite& suite) {
  add_pair(suite, "trunc", integral, oracle::round_to_integral(f16, Rounding::toward_zero));
  add_pair(suite, "ceil", integral, oracle::round_to_integral(f16, Rounding::upward));
  add_pair(suite, "floor", integral, oracle::round_to_integral(f16, Rounding::downward));
  add_pair(suite, "rint", integral, oracle::round_to_integral(f16, Rounding::nearest_even));

  add_pair(suite, "sqrt", rounded, oracle::arithmetic(Operation::square_root, f16));
  add_pair(suite, "rcp", rounded, oracle::arithmetic(Operation::reciprocal, f16));

  constexpr double one_ulp = 1;
  constexpr double two_ulps = 2;
  add_bounded(suite, {"sin", mpfr_sin}, two_ulps);
  add_bounded(suite, {"cos", mpfr_cos}, two_ulps);
  add_bounded(suite, {"exp", mpfr_exp}, two_ulps);
  add_bounded(suite, {"exp2", mpfr_exp2}, two_ulps);
  add_bounded(suite, {"exp10", mpfr_exp10}, two_ulps);
  add_bounded(suite, {"log", mpfr_log}, two_ulps);
  add_bounded(suite, {"log2", mpfr_log2}, two_ulps);
  add_bounded(suite, {"log10", mpfr_log10}, two_ulps);
  add_bounded(suite, {"rsqrt", numeric::reciprocal_square_root}, one_ulp);
}

}  // namespace hipconform::fp16
