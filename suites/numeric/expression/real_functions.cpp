#include "suites/numeric/expression/real_functions.hpp"

#include <algorithm>
#include <cmath>

#include "suites/numeric/elementary.hpp"

namespace hipconform::expression {
namespace {

using enum RealFunction::Shape;

template <double (*Function)(double)>
void each(numeric::SimdLevel, const double* a, double* out, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) out[i] = Function(a[i]);
}

double reciprocal_root(double x) { return 1 / std::sqrt(x); }

int log_gamma(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t mode) {
  int sign = 0;
  return mpfr_lgamma(result, &sign, x, mode);
}

// SLEEF's hyperbolic functions and their inverses have limited domains, so the C library's serve.
const auto table = std::to_array<RealFunction>({
    {"abs", mpfr_abs, each<std::fabs>, even},
    {"acos", mpfr_acos, sleef::acos},
    {"acosh", mpfr_acosh, each<std::acosh>},
    {"asin", mpfr_asin, sleef::asin},
    {"asinh", mpfr_asinh, each<std::asinh>},
    {"atan", mpfr_atan, sleef::atan},
    {.name = "atan2", .shape = other, .of_two = mpfr_atan2},
    {"atanh", mpfr_atanh, each<std::atanh>},
    {"cbrt", mpfr_cbrt, each<std::cbrt>},
    {"ceil", mpfr_rint_ceil, each<std::ceil>},
    {"cos", mpfr_cos, sleef::cos, periodic},
    {"cosh", mpfr_cosh, each<std::cosh>, even},
    {"erf", mpfr_erf, each<std::erf>},
    {"erfc", mpfr_erfc, each<std::erfc>},
    {"exp", mpfr_exp, sleef::exp},
    {"exp10", mpfr_exp10, sleef::exp10},
    {"exp2", mpfr_exp2, sleef::exp2},
    {"expm1", mpfr_expm1, sleef::expm1},
    {"floor", mpfr_rint_floor, each<std::floor>},
    {.name = "hypot", .shape = other, .of_two = mpfr_hypot},
    {"lgamma", log_gamma, nullptr, other},
    {"log", mpfr_log, sleef::log},
    {"log10", mpfr_log10, sleef::log10},
    {"log1p", mpfr_log1p, each<std::log1p>},
    {"log2", mpfr_log2, sleef::log2},
    {.name = "max", .of_two = mpfr_max},
    {.name = "min", .of_two = mpfr_min},
    {.name = "pow", .of_two = mpfr_pow},
    {"rint", mpfr_rint_roundeven, each<std::nearbyint>},
    {"rsqrt", numeric::reciprocal_square_root, each<reciprocal_root>},
    {"sin", mpfr_sin, sleef::sin, periodic},
    {"sinh", mpfr_sinh, each<std::sinh>},
    {"sqrt", mpfr_sqrt, each<std::sqrt>},
    {"tan", mpfr_tan, nullptr, other},
    {"tanh", mpfr_tanh, each<std::tanh>},
    {"tgamma", mpfr_gamma, nullptr, other},
    {"trunc", mpfr_rint_trunc, each<std::trunc>},
});

}  // namespace

std::span<const RealFunction> real_functions() { return table; }

const RealFunction* real_function_named(std::string_view name) {
  const auto* found = std::ranges::find(table, name, &RealFunction::name);
  return found == table.end() ? nullptr : found;
}

}  // namespace hipconform::expression
