#include "suites/math/hard_cases.hpp"

#include <cmath>
#include <numbers>
#include <utility>

#include "suites/numeric/math/precise.hpp"
#include "suites/numeric/mpfr_cache.hpp"
#include "suites/numeric/operations.hpp"

namespace hipconform::math {
namespace {

using numeric::FloatFormat;
using numeric::Wide;
using Points = std::vector<double>;

constexpr long double pi = std::numbers::pi_v<long double>;

void add(Points& operands, std::initializer_list<double> more) {
  operands.insert(operands.end(), more);
}

void add_multiples(Points& operands, long double unit, int count) {
  for (int k = 1; k <= count; ++k) operands.push_back(static_cast<double>(k * unit));
}

// The q below 2^digits for which q * fraction / 2^127 is nearest to an integer: the last
// denominator of its continued fraction that fits.
double best_multiplier(Wide fraction, unsigned digits) {
  Wide rest = Wide{1} << 127;
  Wide before = 0;
  Wide best = 1;
  while (fraction != 0) {
    const Wide term = rest / fraction;
    if (term >> digits != 0 || (term * best + before) >> digits != 0) break;
    before = std::exchange(best, term * best + before);
    rest = std::exchange(fraction, rest % fraction);
  }
  return static_cast<double>(best);
}

// For each last place, the value that is nearest to a multiple of pi / 2.
void add_worst_reductions(Points& operands, FloatFormat format, int stride) {
  const auto places = static_cast<int>(format.fraction_bits);
  const mpfr_prec_t precision = format.max_exponent() + 256;
  Precise quarter_turns(0, precision);
  numeric::free_mpfr_cache_at_thread_exit();
  mpfr_const_pi(*quarter_turns, MPFR_RNDN);
  mpfr_ui_div(*quarter_turns, 2, *quarter_turns, MPFR_RNDN);
  Precise rest(0, precision);
  for (int unit = 1 - places; unit <= format.max_exponent() - places; unit += stride) {
    mpfr_mul_2si(*rest, *quarter_turns, unit, MPFR_RNDN);
    Wide fraction = 0;
    for (const unsigned bits : {63U, 64U}) {
      mpfr_frac(*rest, *rest, MPFR_RNDN);
      mpfr_mul_2ui(*rest, *rest, bits, MPFR_RNDN);
      fraction = fraction << bits | mpfr_get_ui(*rest, MPFR_RNDZ);
    }
    operands.push_back(std::ldexp(best_multiplier(fraction, format.fraction_bits + 1), unit));
  }
}

// Where e^x, 2^x, 10^x and cosh overflow, become subnormal or vanish, and where tanh becomes 1.
void add_ends_of_exponentials(Points& operands, FloatFormat format) {
  const int digits = static_cast<int>(format.fraction_bits) + 1;
  for (const int exponent :
       {format.bias + 1, format.bias + 2, format.bias - 1, format.bias + digits - 2,
        format.bias + digits - 1, digits, digits + 1, digits / 2 + 1}) {
    add(operands, {1.0 * exponent, exponent * std::numbers::ln2,
                   exponent * std::numbers::ln2 / std::numbers::ln10});
  }
}

}  // namespace

std::vector<double> hard_operands(Family family, FloatFormat format, bool few) {
  const bool is_float = format == numeric::binary32;
  const int run = few ? 8 : 400;
  Points operands{0.5, 1, 2};
  switch (family) {
    case Family::radians:
      add_multiples(operands, pi / 4, run);
      add_worst_reductions(operands, format, few ? 13 : 1);
      break;
    case Family::half_turns:
      add_multiples(operands, 0.25, run);
      for (int exponent = 3; exponent < 66; ++exponent)
        operands.push_back(std::ldexp(1, exponent) + 0.5);
      break;
    case Family::exponential:
      add_ends_of_exponentials(operands, format);
      add_multiples(operands, std::numbers::ln2_v<long double> / 2, run);
      add_multiples(operands, 0.5, run);
      break;
    case Family::logarithm:
      add(operands, {std::numbers::sqrt2, std::numbers::sqrt2 / 2, std::numbers::e, 10, 27, 1e10});
      break;
    case Family::error:
      // Where erf becomes 1, erfcx overflows, and erfc and normcdf become subnormal and vanish.
      if (is_float) {
        add(operands, {3.919205843636722, 9.382413971420844, 9.194549449134673, 10.054194928818095,
                       12.949952701187204, 14.170185511544698});
      } else {
        add(operands, {5.921587195794507, 26.62873571375149, 26.54325845425098, 27.226017111108362,
                       37.5193793471445, 38.48540833556734});
      }
      break;
    case Family::gamma:
      add_multiples(operands, 0.5, run);
      // Where tgamma and lgamma overflow; and, negated, the first zeros of lgamma.
      add(operands, {is_float ? 35.040098419940044 : 171.6243769563027,
                     is_float ? 4.085003486165312e+36 : 2.5599833278516387e+305, 2.4570247382208006,
                     2.7476826467274127, 3.14358088834998, 3.955294284858598, 4.039361839740537,
                     4.991544640560048, 5.0082181683225935, 5.998607480080875});
      break;
    case Family::bessel:
      // The first zeros of j0, j1, y0 and y1. The later ones approach multiples of pi / 4.
      add(operands, {2.404825557695773, 5.520078110286311, 8.653727912911013, 11.791534439014281,
                     3.8317059702075125, 7.015586669815619, 10.173468135062722, 13.323691936314223,
                     0.8935769662791675, 3.957678419314858, 7.086051060301773, 10.222345043496418,
                     2.197141326031017, 5.429681040794135, 8.596005868331169, 11.749154830839881});
      add_multiples(operands, pi * 1048577 / 4, run / 4);
      // Where cyl_bessel_i0 and cyl_bessel_i1 overflow.
      add(operands, {is_float ? 91.90076467159584 : 713.9869085439683,
                     is_float ? 91.90626490017699 : 713.9876098185423});
      break;
  }
  return operands;
}

}  // namespace hipconform::math
