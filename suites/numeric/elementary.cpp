#include "suites/numeric/elementary.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "suites/numeric/mpfr_cache.hpp"
#include "suites/numeric/operations.hpp"
#include "suites/numeric/simd.hpp"

namespace hipconform::numeric {
namespace {

constexpr int precision = 64;
// Far beyond every format, yet small enough to add to without overflow.
constexpr mpfr_exp_t max_exponent = 1 << 20;

// `value` was rounded toward zero, and is overwritten by this call.
Exact rounded_to_odd(mpfr_ptr value, bool inexact) {
  if (mpfr_nan_p(value)) return {Exact::Kind::nan};
  const bool negative = mpfr_signbit(value);
  if (mpfr_inf_p(value)) return {Exact::Kind::infinite, negative};
  if (mpfr_zero_p(value)) return {Exact::Kind::finite, negative, inexact, -max_exponent};
  const mpfr_exp_t exponent = std::clamp(mpfr_get_exp(value), -max_exponent, +max_exponent);
  mpfr_abs(value, value, MPFR_RNDZ);
  mpfr_set_exp(value, precision);
  return {Exact::Kind::finite, negative, mpfr_get_ui(value, MPFR_RNDZ) | Bits{inexact},
          static_cast<int>(exponent) - precision};
}

}  // namespace

int reciprocal_square_root(mpfr_ptr result, mpfr_srcptr operand, mpfr_rnd_t mode) {
  return mpfr_zero_p(operand) ? mpfr_ui_div(result, 1, operand, mode)
                              : mpfr_rec_sqrt(result, operand, mode);
}

Exact true_value(const RealFunction& function, FloatFormat format, Bits operand) {
  return true_value([&](mpfr_ptr value) {
    mpfr_set_d(value, to_double(format, operand), MPFR_RNDN);
    return function.compute(value, value, MPFR_RNDZ) != 0;
  });
}

Exact true_value(const std::function<bool(mpfr_ptr result)>& compute) {
  free_mpfr_cache_at_thread_exit();
  const DefaultFloatMode mode;
  mpfr_t value;
  mpfr_init2(value, precision);
  const bool inexact = compute(value);
  const Exact exact = rounded_to_odd(value, inexact);
  mpfr_clear(value);
  return exact;
}

double error_in_ulps(FloatFormat format, Exact exact, Bits actual) {
  if (format.is_nan(actual)) return std::numeric_limits<double>::infinity();
  const int leading = exact.is_zero() ? -format.bias : leading_exponent(exact);
  Exact value = decode(format, actual);
  if (value.kind == Exact::Kind::infinite) {
    if (value.negative == exact.negative && leading > format.max_exponent()) return 0;
    value = {Exact::Kind::finite, value.negative, 1, format.max_exponent() + 1};
  }
  const int binade = std::clamp(leading, 1 - format.bias, format.max_exponent());
  exact.negative = !exact.negative;
  const Exact error = sum(value, exact, Rounding::nearest_even);
  return std::ldexp(static_cast<double>(error.significand),
                    error.exponent + static_cast<int>(format.fraction_bits) - binade);
}

}  // namespace hipconform::numeric
