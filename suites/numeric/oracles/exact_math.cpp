#include "suites/numeric/oracles/exact_math.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "suites/numeric/fast_path.hpp"
#include "suites/numeric/operations.hpp"

namespace hipconform::oracle {
namespace {

using numeric::Exact;
using numeric::FloatFormat;
using numeric::Result;
using numeric::Rounding;
using numeric::Wide;

constexpr std::int32_t least_int = std::numeric_limits<std::int32_t>::min();
constexpr std::int32_t greatest_int = std::numeric_limits<std::int32_t>::max();

// `definition` takes the format of the first operand, and the operands.
template <class Definition>
GoldenFunction defined(std::string name, const ValueType& result, std::vector<ValueType> operands,
                       Definition definition) {
  const FloatFormat format = operands.front().float_format();
  return {std::move(name), result, std::move(operands),
          result.is_floating() ? Equivalence::any_nan : Equivalence::identical,
          [=](const Operands& x) { return Result{definition(format, x)}; }};
}

// `fast` serves if the operand is a float, and takes it as a double, which is never subnormal.
template <class HostResult, class Definition, class Fast>
GoldenFunction of_one(std::string name, const ValueType& result, const ValueType& real,
                      Definition definition, Fast fast) {
  GoldenFunction function =
      defined(std::move(name), result, {real},
              [definition](FloatFormat f, const Operands& x) { return definition(f, x[0]); });
  if (real.bits() == 32) function.fast = fast_path<HostResult, float>(fast);
  return function;
}

Bits nearest(FloatFormat f, const Exact& value) {
  return encode(f, value, Rounding::nearest_even).bits;
}

Bits as_int(int value) { return static_cast<std::uint32_t>(value); }

bool is_number(FloatFormat f, Bits a) { return f.is_finite(a) && !f.is_zero(a); }

int exponent_of(FloatFormat f, Bits a) { return leading_exponent(decode(f, a)); }

std::int32_t exponent_of(double a) {
  return static_cast<std::int32_t>(std::bit_cast<Bits>(a) >> 52 & 0x7ff) - 1023;
}

// Infinities and NaNs have the exponent 1024, and zeros -1023.
bool is_number(double a) { return static_cast<std::uint32_t>(exponent_of(a) + 1022) < 2046; }

GoldenFunction exponent_with(const ValueType& real, std::int32_t of_zero, std::int32_t of_nan) {
  return of_one<std::int32_t>(
      fmt::format("exponent, or {} and {}", of_zero, of_nan), type::i32, real,
      [=](FloatFormat f, Bits a) {
        if (is_number(f, a)) return as_int(exponent_of(f, a));
        if (f.is_infinite(a)) return as_int(greatest_int);
        return as_int(f.is_zero(a) ? of_zero : of_nan);
      },
      [=](float a) {
        const std::uint32_t magnitude = std::bit_cast<std::uint32_t>(a) << 1;
        const std::int32_t beyond = magnitude > 0xff000000 ? of_nan : greatest_int;
        const std::int32_t finite = magnitude == 0 ? of_zero : exponent_of(a);
        return magnitude >= 0xff000000 ? beyond : finite;
      });
}

struct Division {
  Bits remainder;
  int low_bits_of_quotient = 0;
};

Division divided(FloatFormat f, Bits a, Bits b, Rounding mode) {
  if (!f.is_finite(a) || f.is_nan(b) || f.is_zero(b)) return {f.nan()};
  if (f.is_zero(a) || f.is_infinite(b) || exponent_of(f, a) < exponent_of(f, b) - 1) return {a};
  const Exact x = decode(f, a);
  const Exact y = decode(f, b);
  const int unit = std::min(x.exponent, y.exponent);
  const Wide divisor = y.significand << (y.exponent - unit);
  // Modulo eight divisors, so that three bits of the quotient are left.
  Wide rest = x.significand % (8 * divisor);
  for (int shift = x.exponent - unit; shift > 0; shift -= 64)
    rest = (rest << std::min(shift, 64)) % (8 * divisor);
  auto quotient = static_cast<int>(rest / divisor);
  rest %= divisor;
  const bool rounds_up = mode == Rounding::nearest_even && 2 * rest + quotient % 2 > divisor;
  quotient = (quotient + (rounds_up ? 1 : 0)) % 8;
  return {nearest(f, {Exact::Kind::finite, x.negative != rounds_up,
                      rounds_up ? divisor - rest : rest, unit}),
          x.negative == y.negative ? quotient : -quotient};
}

}  // namespace

Oracle round_half_away(const ValueType& real, const ValueType& result) {
  const auto rounded = [](FloatFormat f, Bits a) {
    const Result even = numeric::round_to_integral(f, a, Rounding::nearest_even);
    if (even.trait != numeric::Trait::tie) return even;
    const Rounding away = f.is_negative(a) ? Rounding::downward : Rounding::upward;
    return numeric::round_to_integral(f, a, away);
  };
  const auto fast = [](double a) { return std::trunc(a + std::copysign(0.5, a)); };
  if (result.is_floating())
    return exactly(of_one<float>("round half away", real, real, rounded, fast));
  return exactly(of_one<std::int64_t>(
      "round half away", result, real,
      [=](FloatFormat f, Bits a) {
        const auto [bits, trait] = rounded(f, a);
        return Result{numeric::convert(f, result.integer_format(), bits).bits, trait};
      },
      fast));
}

Oracle fractional_part(const ValueType& real) {
  return exactly(of_one<float>(
      "fractional part", real, real,
      [](FloatFormat f, Bits a) {
        if (f.is_infinite(a)) return a & f.sign();
        const Bits whole = numeric::round_to_integral(f, a, Rounding::toward_zero).bits;
        return numeric::subtract(f, a, whole).bits | (a & f.sign());
      },
      [](double a) { return std::copysign(std::abs(a) > 0x1p128 ? 0 : a - std::trunc(a), a); }));
}

Oracle normalised_fraction(const ValueType& real) {
  return exactly(of_one<float>(
      "normalised fraction", real, real,
      [](FloatFormat f, Bits a) {
        Exact value = decode(f, a);
        if (is_number(f, a)) value.exponent -= leading_exponent(value) + 1;
        return nearest(f, value);
      },
      [](double a) {
        constexpr FloatFormat wide = numeric::binary64;
        const Bits field = std::bit_cast<Bits>(a) & wide.infinity();
        const Bits fraction = std::bit_cast<Bits>(a) - field + wide.power_of_two(-1);
        return field - 1 < wide.infinity() - 1 ? std::bit_cast<double>(fraction) : a;
      }));
}

Oracle normalised_exponent(const ValueType& real) {
  return exactly(of_one<std::int32_t>(
      "normalised exponent", type::i32, real,
      [](FloatFormat f, Bits a) { return is_number(f, a) ? as_int(exponent_of(f, a) + 1) : 0; },
      [](double a) { return is_number(a) ? exponent_of(a) + 1 : 0; }));
}

Oracle real_exponent(const ValueType& real) {
  return exactly(of_one<float>(
      "exponent", real, real,
      [](FloatFormat f, Bits a) {
        if (f.is_zero(a)) return f.sign() | f.infinity();
        if (!f.is_finite(a)) return f.magnitude(a);
        return numeric::convert(type::i32.integer_format(), f, as_int(exponent_of(f, a))).bits;
      },
      [](float a) {
        const float special = a == 0 ? -std::numeric_limits<float>::infinity() : std::abs(a);
        return is_number(a) ? static_cast<float>(exponent_of(a)) : special;
      }));
}

Oracle integer_exponent(const ValueType& real) {
  return {OneOf{{{exponent_with(real, least_int, least_int)},
                 {exponent_with(real, -greatest_int, greatest_int),
                  "gives -INT_MAX for 0 or INT_MAX for NaN, as C allows; CUDA gives INT_MIN"}}}};
}

Oracle scaled(const ValueType& real, const ValueType& integer) {
  return exactly(defined("scaled", real, {real, integer},
                         [format = integer.integer_format()](FloatFormat f, const Operands& x) {
                           constexpr Bits beyond_any_range = 4096;
                           const auto shift = static_cast<int>(
                               std::min(format.magnitude(x[1]), +beyond_any_range));
                           Exact value = decode(f, x[0]);
                           value.exponent += format.is_negative(x[1]) ? -shift : shift;
                           return encode(f, value, Rounding::nearest_even);
                         }));
}

Oracle copy_sign(const ValueType& real) {
  return exactly(defined("copy sign", real, {real, real}, [](FloatFormat f, const Operands& x) {
    return f.magnitude(x[0]) | (x[1] & f.sign());
  }));
}

Oracle positive_difference(const ValueType& real) {
  return exactly(
      defined("positive difference", real, {real, real}, [](FloatFormat f, const Operands& x) {
        return holds({.less = true, .equal = true}, f, x[0], x[1])
                   ? Result{0}
                   : numeric::subtract(f, x[0], x[1]);
      }));
}

Oracle next_after(const ValueType& real) {
  Oracle oracle =
      exactly(defined("next after", real, {real, real}, [](FloatFormat f, const Operands& x) {
        const auto [a, b, c, d] = x;
        if (f.is_nan(a) || f.is_nan(b)) return f.nan();
        if (f.ordinal(a) == f.ordinal(b)) return b;
        if (f.is_zero(a)) return (b & f.sign()) | 1;
        return (f.ordinal(a) < f.ordinal(b)) == f.is_negative(a) ? a - 1 : a + 1;
      }));
  // It may then step over the subnormals.
  oracle.voided_by = {real.bits() == 64 ? Relaxation::flush_all_to_zero
                                        : Relaxation::flush_to_zero};
  return oracle;
}

Oracle remainder(const ValueType& real, Rounding mode) {
  return exactly(defined(
      fmt::format("remainder{}", suffix_of(mode)), real, {real, real},
      [mode](FloatFormat f, const Operands& x) { return divided(f, x[0], x[1], mode).remainder; }));
}

Oracle low_bits_of_quotient(const ValueType& real) {
  Oracle oracle = exactly(defined(
      "low bits of the quotient", type::i32, {real, real}, [](FloatFormat f, const Operands& x) {
        return as_int(divided(f, x[0], x[1], Rounding::nearest_even).low_bits_of_quotient);
      }));
  // It does not show that the remainder is a NaN.
  oracle.voided_by = {Relaxation::finite_math};
  return oracle;
}

}  // namespace hipconform::oracle
