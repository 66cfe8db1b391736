#include "suites/numeric/oracles/conversions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "suites/numeric/fast_path.hpp"
#include "suites/numeric/narrow_floats.hpp"
#include "suites/numeric/operations.hpp"

namespace hipconform::oracle {
namespace {

using numeric::binary32;
using numeric::binary64;
using numeric::FloatFormat;
using numeric::Overflow;
using numeric::Result;
using numeric::Rounding;

Result convert(const ValueType& from, const ValueType& to, Bits a, Rounding mode,
               Overflow overflow) {
  const numeric::Exact value =
      from.is_floating() ? decode(from.float_format(), a) : decode(from.integer_format(), a);
  if (to.is_floating()) return encode(to.float_format(), value, mode, overflow);
  if (to.is_bool()) return {!value.is_zero()};
  // A NaN gives what NVIDIA's hardware does: 0, or the top bit alone if either type has 64 bits.
  if (value.kind == numeric::Exact::Kind::nan && std::max(from.bits(), to.bits()) == 64) {
    return {Bits{1} << (to.bits() - 1), numeric::Trait::out_of_range};
  }
  return encode(to.integer_format(), value, mode);
}

// Between types that the host has.

bool is_host_type(const ValueType& type) {
  if (!type.is_floating()) return type.bits() == 32 || type.bits() == 64;
  return type.float_format() == binary32 || type.float_format() == binary64;
}

template <class Integer, class Real>
Integer host_integer(Real a) {
  using Limits = std::numeric_limits<Integer>;
  constexpr auto lowest = static_cast<Real>(Limits::min());
  constexpr Real beyond = 2 * static_cast<Real>(Integer{1} << (Limits::digits - 1));
  constexpr auto top_bit = static_cast<Integer>(Bits{1} << (8 * sizeof(Integer) - 1));
  constexpr Integer for_nan = sizeof(Integer) == 8 || sizeof(Real) == 8 ? top_bit : 0;
  const Real whole = std::nearbyint(a);
  const Real raised = whole > lowest ? whole : lowest;
  const auto fitted = static_cast<Integer>(raised < beyond ? raised : 0);
  const Integer saturated = raised < beyond ? fitted : Limits::max();
  return std::isnan(a) ? for_nan : saturated;
}

template <class Real>
FastPath to_integer(const ValueType& to, Rounding mode) {
  return with_host_integer(to, [mode]<class Integer>(Integer) {
    return fast_path<Integer, Real>([](Real a) { return host_integer<Integer>(a); }, mode);
  });
}

template <class Real>
FastPath from_integer(const ValueType& from, Rounding mode) {
  return with_host_integer(from, [mode]<class Integer>(Integer) {
    return fast_path<Real, Integer>(std::identity{}, mode);
  });
}

FastPath between_host_types(const ValueType& from, const ValueType& to, Rounding mode) {
  if (!to.is_floating()) {
    return from.bits() == 32 ? to_integer<float>(to, mode) : to_integer<double>(to, mode);
  }
  if (!from.is_floating()) {
    return to.bits() == 32 ? from_integer<float>(from, mode) : from_integer<double>(from, mode);
  }
  return from.bits() == 64 ? fast_path<float, double>(std::identity{}, mode)
                           : fast_path<double, float>(std::identity{});
}

// To a format of at most 16 bits, by way of a float that lies between the same two values of that
// format as the source does, and on the same side of their midpoint. It then rounds to the same
// result in every mode.

// `as_float` takes the source's low and high word.
template <class AsFloat>
FastPath through_float(const ValueType& from, FloatFormat to, Rounding mode, Overflow overflow,
                       AsFloat as_float) {
  return [=, high = from.words() - 1](const Cases& cases, ResultWords& out) {
    PerCase<float> values;
    numeric::generate(
        cases.level, values.data(), cases.count,
        [as_float, low_word = cases.word_column(0), high_word = cases.word_column(high)](
            std::size_t i) { return as_float(low_word[i], high_word[i]); });
    narrow(cases.level, to, mode, overflow, values.data(), out[0].data(), cases.count);
  };
}

// Integers up to this are exact in a float. If a format's range ends below it, then a larger one
// overflows just as this does.
constexpr std::int32_t max_exact = 1 << 24;

float clamped_signed(std::uint32_t low, std::uint32_t high) {
  const bool fits = high == static_cast<std::uint32_t>(static_cast<std::int32_t>(low) >> 31);
  const auto value = static_cast<std::int32_t>(fits ? low : (high & 0x80000000) | 0x40000000);
  return static_cast<float>(std::min(std::max(value, -max_exact), +max_exact));
}

float clamped_unsigned(std::uint32_t low, std::uint32_t high) {
  const std::uint32_t limited = std::min<std::uint32_t>(high != 0 ? max_exact : low, +max_exact);
  return static_cast<float>(static_cast<std::int32_t>(limited));
}

// A double cut to 23 fraction bits, the last of which is set if any that were cut was: rounding to
// odd. Its exponent is first brought within 2^-60 to 2^60, which keeps the float normal. A format
// with a smaller range cannot tell a value beyond those limits from one at them.
float clamped_double(std::uint32_t low, std::uint32_t high) {
  const std::uint32_t field = high >> 20 & 0x7ff;
  const std::uint32_t limited = std::min(std::max(field, 1023U - 60), 1023U + 60) - (1023 - 127);
  const std::uint32_t exponent = field == 0x7ff ? 0xff : limited;
  const std::uint32_t fraction = (high & 0xfffff) << 3 | low >> 29 | std::min(low << 3, 1U);
  const std::uint32_t magnitude = (high << 1 | low) == 0 ? 0 : exponent << 23 | fraction;
  return std::bit_cast<float>((high & 0x80000000) | magnitude);
}

// Slower than those above, but right for a format with all of float's range.
template <class Source>
float rounded_to_odd(std::uint32_t low, std::uint32_t high) {
  if constexpr (std::is_same_v<Source, double>) {
    return numeric::to_odd_float(std::bit_cast<double>(Bits{high} << 32 | low));
  } else if constexpr (sizeof(Source) == 4) {
    return numeric::to_odd_float(static_cast<Source>(low));
  } else {
    using High = std::conditional_t<std::is_signed_v<Source>, std::int32_t, std::uint32_t>;
    return numeric::to_odd_float(
        numeric::sum_to_odd<double>(static_cast<High>(high) * 0x1p32, low));
  }
}

FastPath to_narrow_format(const ValueType& from, FloatFormat to, Rounding mode, Overflow overflow) {
  using Word = std::uint32_t;
  const auto by = [&](auto as_float) { return through_float(from, to, mode, overflow, as_float); };
  const bool small_range = to.max_exponent() < 24;
  if (from.is_floating()) {
    if (from.bits() == 32) return by([](Word low, Word) { return std::bit_cast<float>(low); });
    if (small_range) return by([](Word low, Word high) { return clamped_double(low, high); });
    return by([](Word low, Word high) { return rounded_to_odd<double>(low, high); });
  }
  return with_host_integer(from, [&]<class Integer>(Integer) {
    if (!small_range)
      return by([](Word low, Word high) { return rounded_to_odd<Integer>(low, high); });
    return by([](Word low, Word high) {
      if constexpr (sizeof(Integer) == 4) {
        high = std::is_signed_v<Integer> ? static_cast<std::int32_t>(low) >> 31 : 0;
      }
      return std::is_signed_v<Integer> ? clamped_signed(low, high) : clamped_unsigned(low, high);
    });
  });
}

FastPath from_narrow_format_to_float(FloatFormat from) {
  return [from](const Cases& cases, ResultWords& out) {
    PerCase<float> scratch;
    numeric::generate(cases.level, out[0].data(), cases.count,
                      [values = as_floats(from, cases, 0, scratch)](std::size_t i) {
                        return canonical_bits(values[i]);
                      });
  };
}

// Empty where the source has so few values that none is needed.
FastPath fast_conversion(const ValueType& from, const ValueType& to, Rounding mode,
                         Overflow overflow) {
  const auto is_narrow = [](const ValueType& type) {
    return type.is_floating() && type.bits() <= 16;
  };
  if (is_host_type(from) && is_narrow(to))
    return to_narrow_format(from, to.float_format(), mode, overflow);
  if (overflow != Overflow::standard) return {};
  if (is_host_type(from) && is_host_type(to)) return between_host_types(from, to, mode);
  if (is_narrow(from) && to.format == type::f32.format)
    return from_narrow_format_to_float(from.float_format());
  return {};
}

}  // namespace

Oracle conversion(const ValueType& from, const ValueType& to, Rounding mode, Overflow overflow) {
  Oracle oracle = exactly(
      {.name = fmt::format("convert{}{}", suffix_of(mode),
                           overflow == Overflow::saturate ? ", saturating" : ""),
       .result = to,
       .operands = {from},
       .equivalence = to.is_floating() ? Equivalence::any_nan : Equivalence::identical,
       .reference = [=](const Operands& x) { return convert(from, to, x[0], mode, overflow); },
       .fast = fast_conversion(from, to, mode, overflow)});
  // A compiler may then go by way of a float, and so round twice.
  if (from.bits() == 64 && to.is_floating() && to.bits() <= 16)
    oracle.voided_by = {Relaxation::approximate_math};
  return oracle;
}

Oracle conversion_passing_infinity(const ValueType& from, const ValueType& to) {
  const FloatFormat format = from.float_format();
  GoldenFunction function =
      conversion(from, to, Rounding::nearest_even, Overflow::saturate).golden();
  const auto passed = [=](Bits x) {
    return convert(from, to, x, Rounding::nearest_even, Overflow::standard);
  };
  function.name += " but for infinity";
  function.reference = [=, saturated = function.reference](const Operands& x) {
    return format.is_infinite(x[0]) ? passed(x[0]) : saturated(x);
  };
  if (!function.fast) return exactly(std::move(function));

  // A double's infinity is told by its high word, once its low word is known to be zero.
  const unsigned high = from.words() - 1;
  const auto word = [](Bits bits) { return static_cast<std::uint32_t>(bits); };
  function.fast = [saturated = function.fast, high, low_mask = 0U - high,
                   infinity = word(format.infinity() >> 32 * high),
                   if_positive = word(passed(format.infinity()).bits),
                   if_negative = word(passed(format.infinity() | format.sign()).bits)](
                      const Cases& cases, ResultWords& out) {
    saturated(cases, out);
    std::uint32_t* results = out[0].data();
    numeric::generate(
        cases.level, results, cases.count,
        [=, low = cases.word_column(0), top = cases.word_column(high)](std::size_t i) {
          const std::uint32_t key = top[i] | std::min(low[i] & low_mask, 1U);
          const std::uint32_t unless_negative = key == infinity ? if_positive : results[i];
          return key == (infinity | 0x80000000) ? if_negative : unless_negative;
        });
  };
  return exactly(std::move(function));
}

Oracle saturating_conversion(const ValueType& real, const ValueType& integer, Rounding mode) {
  Oracle oracle = conversion(real, integer, mode);
  oracle.rests_on_cuda = [reference = oracle.golden().reference](const Operands& x) {
    return reference(x).trait == numeric::Trait::out_of_range;
  };
  return oracle;
}

}  // namespace hipconform::oracle
