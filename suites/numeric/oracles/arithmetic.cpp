#include "suites/numeric/oracles/arithmetic.hpp"

#include <fmt/core.h>

#include <cmath>

#include "suites/numeric/fast_path.hpp"
#include "suites/numeric/narrow_floats.hpp"

namespace hipconform::oracle {
namespace {

using numeric::binary32;
using numeric::binary64;
using numeric::FloatFormat;
using numeric::Operation;
using numeric::Result;
using numeric::Rounding;

Result compute(Operation operation, FloatFormat f, const Operands& x, Rounding mode) {
  switch (operation) {
    case Operation::add: return add(f, x[0], x[1], mode);
    case Operation::subtract: return subtract(f, x[0], x[1], mode);
    case Operation::multiply: return multiply(f, x[0], x[1], mode);
    case Operation::divide: return divide(f, x[0], x[1], mode);
    case Operation::multiply_add: return multiply_add(f, x[0], x[1], x[2], mode);
    case Operation::reciprocal: return divide(f, f.one(), x[0], mode);
    case Operation::square_root: break;
  }
  return square_root(f, x[0], mode);
}

template <class Real>
FastPath in_host_type(Operation operation, Rounding mode) {
  switch (operation) {
    case Operation::add: return fast_path<Real, Real, Real>(std::plus{}, mode);
    case Operation::subtract: return fast_path<Real, Real, Real>(std::minus{}, mode);
    case Operation::multiply: return fast_path<Real, Real, Real>(std::multiplies{}, mode);
    case Operation::divide: return fast_path<Real, Real, Real>(std::divides{}, mode);
    case Operation::multiply_add:
      return fast_path<Real, Real, Real, Real>(
          [](Real a, Real b, Real c) { return std::fma(a, b, c); }, mode);
    case Operation::reciprocal: return fast_path<Real, Real>([](Real a) { return 1 / a; }, mode);
    case Operation::square_root: break;
  }
  return fast_path<Real, Real>([](Real a) { return std::sqrt(a); }, mode);
}

// The operands of a tile, as floats.
struct Floats {
  numeric::SimdLevel level;
  std::size_t count;
  std::array<const float*, 3> operands;
};

// Gives floats that round to the right values of a narrow format.
using InFloat = void (*)(const Floats&, float* out);

// For + - * / rounding twice is harmless, since a float has more than twice the format's digits.
template <class Operator>
void nearest_float(const Floats& in, float* out) {
  numeric::generate(
      in.level, out, in.count,
      [a = in.operands[0], b = in.operands[1]](std::size_t i) { return Operator()(a[i], b[i]); });
}

// For a multiply-add it is not, so these two round to odd.
void multiply_add_in_float(const Floats& in, float* out) {
  const auto [a, b, c] = in.operands;
  numeric::multiply_add_to_odd(in.level, a, b, c, out, in.count);
}

void multiply_add_in_double(const Floats& in, float* out) {
  numeric::generate(in.level, out, in.count, [x = in.operands](std::size_t i) {
    return numeric::to_odd_float(numeric::sum_to_odd(double{x[0][i]} * x[1][i], double{x[2][i]}));
  });
}

// Null for an operation of one operand, whose few cases need no fast path.
InFloat in_float(Operation operation, FloatFormat format) {
  const bool products_fit_in_float = format.exponent_bits < 7;
  switch (operation) {
    case Operation::add: return nearest_float<std::plus<>>;
    case Operation::subtract: return nearest_float<std::minus<>>;
    case Operation::multiply: return nearest_float<std::multiplies<>>;
    case Operation::divide: return nearest_float<std::divides<>>;
    case Operation::multiply_add:
      return products_fit_in_float ? multiply_add_in_float : multiply_add_in_double;
    default: return nullptr;
  }
}

FastPath fast_arithmetic(Operation operation, FloatFormat format, Rounding mode) {
  if (format == binary32) return in_host_type<float>(operation, mode);
  if (format == binary64) return in_host_type<double>(operation, mode);
  const InFloat compute_floats = in_float(operation, format);
  if (format.width() > 16 || mode != Rounding::nearest_even || compute_floats == nullptr) return {};
  return [=, arity = arity_of(operation)](const Cases& cases, ResultWords& out) {
    std::array<PerCase<float>, 3> scratch;
    Floats in{cases.level, cases.count, {}};
    for (unsigned k = 0; k < arity; ++k) in.operands[k] = as_floats(format, cases, k, scratch[k]);
    compute_floats(in, scratch[0].data());
    narrow(cases.level, format, mode, numeric::Overflow::standard, scratch[0].data(), out[0].data(),
           cases.count);
  };
}

template <class Function>
GoldenFunction unary(std::string name, const ValueType& real, Function function) {
  return {std::move(name),
          real,
          {real},
          Equivalence::any_nan,
          [function, format = real.float_format()](const Operands& x) {
            return function(format, x[0]);
          }};
}

// The quotient's 62 bits hold the square of any midpoint, so it lies on the true side of each.
Result exact_reciprocal_root(FloatFormat f, Bits a) {
  if (f.is_zero(a)) return divide(f, f.one(), a);
  if (f.is_negative(a)) return encode(f, {numeric::Exact::Kind::nan}, Rounding::nearest_even);
  return encode(f, root(quotient(decode(f, f.one()), decode(f, a))), Rounding::nearest_even);
}

// What voids the rule of a division or a root. Narrower formats are divided as floats.
Relaxations of_division(const ValueType& real) {
  if (real.bits() == 64) return {Relaxation::approximate_math};
  return {Relaxation::approximate_math, Relaxation::inexact_division};
}

Result with_sign(FloatFormat f, Bits a, bool negative) {
  numeric::Exact value = decode(f, a);
  value.negative = negative;
  return encode(f, value, Rounding::nearest_even);
}

}  // namespace

Oracle arithmetic(Operation operation, const ValueType& real, Rounding mode) {
  const FloatFormat format = real.float_format();
  Oracle oracle =
      exactly({.name = fmt::format("{}{}", name_of(operation), suffix_of(mode)),
               .result = real,
               .operands = std::vector(arity_of(operation), real),
               .equivalence = Equivalence::any_nan,
               .reference = [=](const Operands& x) { return compute(operation, format, x, mode); },
               .fast = fast_arithmetic(operation, format, mode)});
  if (operation == Operation::divide || arity_of(operation) == 1)
    oracle.voided_by = of_division(real);
  return oracle;
}

Oracle multiply_then_add(const ValueType& real) {
  return exactly({.name = "multiply, then add",
                  .result = real,
                  .operands = {real, real, real},
                  .equivalence = Equivalence::any_nan,
                  .reference = [f = real.float_format()](const Operands& x) {
                    return add(f, multiply(f, x[0], x[1]).bits, x[2]);
                  }});
}

Oracle add_constant(const ValueType& real, Bits addend) {
  return exactly(unary(fmt::format("add {:#x}", addend), real,
                       [addend](FloatFormat f, Bits a) { return add(f, a, addend); }));
}

Oracle reciprocal_root(const ValueType& real) {
  GoldenFunction function = unary("reciprocal root", real, exact_reciprocal_root);
  if (real.float_format() == binary32) {
    // No float's reciprocal root is near enough to a midpoint for this to round it wrongly.
    function.fast = fast_path<float, float>([](double a) { return 1 / std::sqrt(a); });
  }
  return {.kind = Exactly{std::move(function)}, .voided_by = of_division(real)};
}

Oracle round_to_integral(const ValueType& real, Rounding mode) {
  GoldenFunction function =
      unary(fmt::format("integral{}", suffix_of(mode)), real,
            [mode](FloatFormat f, Bits a) { return numeric::round_to_integral(f, a, mode); });
  if (real.float_format() == binary32) {
    function.fast = fast_path<float, float>([](float a) { return std::nearbyint(a); }, mode);
  }
  return exactly(std::move(function));
}

Oracle absolute(const ValueType& real) {
  GoldenFunction function =
      unary("absolute", real, [](FloatFormat f, Bits a) { return with_sign(f, a, false); });
  if (real.float_format() == binary32)
    function.fast = fast_path<float, float>([](float a) { return std::abs(a); });
  return exactly(std::move(function));
}

Oracle negation(const ValueType& real) {
  return exactly(unary("negation", real,
                       [](FloatFormat f, Bits a) { return with_sign(f, a, !f.is_negative(a)); }));
}

Oracle saturation(const ValueType& real) {
  const FloatFormat format = real.float_format();
  GoldenFunction function =
      unary("saturate", real, [](FloatFormat f, Bits a) { return numeric::saturate(f, {a}); });
  function.equivalence = Equivalence::either_zero;
  if (real.words() == 1) {
    // As unsigned words, NaNs and negative values lie above every positive number.
    const auto top =
        static_cast<std::uint32_t>(format.has_infinity() ? format.infinity() : format.largest());
    const auto one = static_cast<std::uint32_t>(format.one());
    function.fast = fast_path<std::uint32_t, std::uint32_t>(
        [=](std::uint32_t a) { return a > top ? 0 : std::min(a, +one); });
  }
  return {Exactly{std::move(function)},
          [format](const Operands& x) { return format.is_nan(x[0]); }};
}

Oracle saturated(const Oracle& oracle) {
  return composed(saturation(oracle.golden().result), oracle);
}

}  // namespace hipconform::oracle
