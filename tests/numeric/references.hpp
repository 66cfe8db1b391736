#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#define MPFR_USE_INTMAX_T
#include <mpfr.h>

#include "suites/harness/sweep/acceptor.hpp"
#include "tests/support/product.hpp"

// Compares a check's oracle with a reference that starts from the check's name, and shares no code
// with the oracle.
namespace hipconform::testing {

using Definition = std::function<Bits(const Operands&)>;

const Sweep& sweep_named(const std::string& id, std::size_t index = 0);
const GoldenFunction& golden_of(const Sweep& sweep);

// Up to `max_count` cases of each grid at quick depth, spread over it.
std::vector<Operands> cases_of(const Sweep& sweep, std::uint64_t max_count);

void expect_agreement(const std::string& id, const Definition& reference);

double real_of(const ValueType& type, Bits bits);

class Number {
 public:
  explicit Number(mpfr_prec_t precision) { mpfr_init2(value, precision); }
  Number(const ValueType& type, Bits bits) : Number(64) {
    const unsigned unused = 64 - type.bits();
    if (type.is_floating()) {
      mpfr_set_d(value, real_of(type, bits), MPFR_RNDN);
    } else if (type.integer_format().is_signed) {
      mpfr_set_sj(value, static_cast<std::int64_t>(bits << unused) >> unused, MPFR_RNDN);
    } else {
      mpfr_set_uj(value, bits, MPFR_RNDN);
    }
  }
  ~Number() { mpfr_clear(value); }
  Number(const Number&) = delete;
  Number& operator=(const Number&) = delete;

  mpfr_t value;
};

}  // namespace hipconform::testing
