#include <fmt/core.h>

#include <cmath>

#include "suites/fp16/inputs.hpp"
#include "suites/fp16/table.hpp"
#include "suites/golden/elementary.hpp"
#include "suites/golden/operations.hpp"

namespace hipconform::fp16 {
namespace {

using golden::binary16;
using golden::Elementary;
using golden::Result;
using golden::Rounding;

const Rule integral{"the integral value in the direction that its name says; a zero keeps its sign",
                    "IEEE 754"};
const Rule rounded{"the exact result, rounded once to nearest even", "IEEE 754"};

template <class Function>
ValueRule unary(const std::string& name, Function function) {
  return {.name = name + " f16",
          .signature = {type::f16, {type::f16}},
          .freedom = Freedom::any_nan,
          .plain = [function](const Operands& x) { return function(x[0]); }};
}

// hNAME and h2NAME.
void add_pair(Table& table, const std::string& name, const Rule& rule, const ValueRule& golden) {
  table.function("h" + name, rule, golden, halves());
  table.lanewise("h2" + name, rule, golden, halves());
}

void add_integral(Table& table, const std::string& name, Rounding mode) {
  add_pair(table, name, integral,
           unary(name, [mode](Bits a) { return golden::round_to_integral(binary16, a, mode); }));
}

Result nearest_half(double exact) {
  return convert(golden::binary64, binary16, std::bit_cast<Bits>(exact));
}

void add_elementary(Table& table, const std::string& name, Elementary function, double bound) {
  ValueRule golden =
      unary(name, [function](Bits a) { return nearest_half(elementary_of_half(function, a)); });
  golden.bound_ulps = bound;
  golden.tolerance = [function, bound](const Operands& x, Bits actual) {
    const double exact = elementary_of_half(function, x[0]);
    const bool special =
        binary16.is_zero(x[0]) || !binary16.is_finite(x[0]) || exact == 0 || !std::isfinite(exact);
    if (special) return Measured{false, 0};
    const double ulps = golden::error_in_ulps(binary16, exact, actual);
    return Measured{ulps <= bound, ulps};
  };
  const Rule rule{
      fmt::format("within {} ULP of the true value, and exact at zeros, infinities and NaN", bound),
      "OCML, IEEE 754"};
  add_pair(table, name, rule, golden);
}

}  // namespace

void add_math(Table& table) {
  add_integral(table, "trunc", Rounding::toward_zero);
  add_integral(table, "ceil", Rounding::upward);
  add_integral(table, "floor", Rounding::downward);
  add_integral(table, "rint", Rounding::nearest_even);

  add_pair(table, "sqrt", rounded,
           unary("square root", [](Bits a) { return golden::square_root(binary16, a); }));
  add_pair(table, "rcp", rounded,
           unary("reciprocal", [](Bits a) { return golden::divide(binary16, binary16.one(), a); }));

  constexpr double one_ulp = 1;
  constexpr double two_ulps = 2;
  add_elementary(table, "sin", Elementary::sin, two_ulps);
  add_elementary(table, "cos", Elementary::cos, two_ulps);
  add_elementary(table, "exp", Elementary::exp, two_ulps);
  add_elementary(table, "exp2", Elementary::exp2, two_ulps);
  add_elementary(table, "exp10", Elementary::exp10, two_ulps);
  add_elementary(table, "log", Elementary::log, two_ulps);
  add_elementary(table, "log2", Elementary::log2, two_ulps);
  add_elementary(table, "log10", Elementary::log10, two_ulps);
  add_elementary(table, "rsqrt", Elementary::rsqrt, one_ulp);
}

}  // namespace hipconform::fp16
