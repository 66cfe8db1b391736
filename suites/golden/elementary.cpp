#include "suites/golden/elementary.hpp"

#include <mpfr.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <limits>

#include "suites/golden/operations.hpp"
#include "suites/golden/simd.hpp"

namespace hipconform::golden {
namespace {

using MpfrFunction = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);

// In the order of Elementary.
constexpr std::array<MpfrFunction, 9> mpfr_functions{mpfr_sin,  mpfr_cos,   mpfr_exp,
                                                     mpfr_exp2, mpfr_exp10, mpfr_log,
                                                     mpfr_log2, mpfr_log10, mpfr_rec_sqrt};

Bits compute(Elementary function, Bits operand) {
  // MPFR gives +infinity here, where IEEE 754's rSqrt keeps the zero's sign.
  if (function == Elementary::rsqrt && operand == binary16.sign()) {
    return binary64.sign() | binary64.infinity();
  }
  const DefaultFloatMode mode;
  mpfr_t value;
  mpfr_init2(value, std::numeric_limits<double>::digits);
  mpfr_set_d(value, to_double(binary16, operand), MPFR_RNDN);
  const int ternary =
      mpfr_functions.at(static_cast<std::size_t>(function))(value, value, MPFR_RNDZ);
  const double truncated = mpfr_get_d(value, MPFR_RNDZ);
  const bool inexact = ternary != 0 || mpfr_cmp_d(value, truncated) != 0;
  mpfr_clear(value);
  if (std::isnan(truncated)) return binary64.nan();
  return std::bit_cast<Bits>(truncated) | static_cast<Bits>(inexact);
}

// MPFR keeps constants for each thread that calls it.
struct MpfrThreadCache {
  MpfrThreadCache() = default;
  MpfrThreadCache(const MpfrThreadCache&) = delete;
  MpfrThreadCache& operator=(const MpfrThreadCache&) = delete;
  ~MpfrThreadCache() { mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); }
};

}  // namespace

double elementary_of_half(Elementary function, Bits operand) {
  // Holds complements, so that zero means not yet known: no value has all bits set.
  static std::array<std::array<std::atomic<Bits>, 65536>, mpfr_functions.size()> known;
  std::atomic<Bits>& slot = known.at(static_cast<std::size_t>(function)).at(operand);
  Bits complement = slot.load(std::memory_order_relaxed);
  if (complement == 0) {
    thread_local const MpfrThreadCache freed_at_exit;
    complement = ~compute(function, operand);
    slot.store(complement, std::memory_order_relaxed);
  }
  return std::bit_cast<double>(~complement);
}

double error_in_ulps(FloatFormat format, double exact, Bits actual) {
  if (format.is_nan(actual)) return std::numeric_limits<double>::infinity();
  const double beyond = std::ldexp(1.0, format.bias() + 1);
  const double value = std::clamp(to_double(format, actual), -beyond, beyond);
  if (format.is_infinite(actual) && exact / value >= 1) return 0;
  const int binade =
      std::clamp(exact == 0 ? -format.bias() : std::ilogb(exact), 1 - format.bias(), format.bias());
  return std::ldexp(std::abs(value - exact), static_cast<int>(format.fraction_bits) - binade);
}

}  // namespace hipconform::golden
