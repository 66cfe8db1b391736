#include <fmt/core.h>

#include <cmath>

#include "suites/golden/operations.hpp"
#include "suites/rounding/rules.hpp"
#include "suites/sweep/fast_path.hpp"

namespace hipconform::rounding {
namespace {

using golden::Result;

// No document fixes the result for a value that does not fit, and no sweep has one. This gives what
// NVIDIA's hardware does: it saturates, and a NaN is 0, or the top bit if either type has 64 bits.
Result exact_integer(const ValueType& from, const ValueType& to, Bits a, Rounding mode) {
  if (from.float_format().is_nan(a) && from.bits() == 64) {
    return {Bits{1} << (to.bits() - 1), golden::Trait::out_of_range};
  }
  return golden::to_integer(from.float_format(), to.integer_format(), a, mode);
}

Result exactly(const ValueType& from, const ValueType& to, Bits a, Rounding mode) {
  if (!to.is_floating()) return exact_integer(from, to, a, mode);
  return from.is_floating() ? convert(from.float_format(), to.float_format(), a, mode)
                            : convert(from.integer_format(), to.float_format(), a, mode);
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

// Calls `use` with a value of the host's type for `integer`.
template <class Use>
FastPath with_integer(const ValueType& integer, Use use) {
  if (integer.integer_format().is_signed) {
    return integer.bits() == 32 ? use(std::int32_t{}) : use(std::int64_t{});
  }
  return integer.bits() == 32 ? use(std::uint32_t{}) : use(std::uint64_t{});
}

template <class Real>
FastPath to_integer(const ValueType& to, Rounding mode) {
  return with_integer(to, [mode]<class Integer>(Integer) {
    return fast_path<Integer, Real>([](Real a) { return host_integer<Integer>(a); }, mode);
  });
}

template <class Real>
FastPath from_integer(const ValueType& from, Rounding mode) {
  return with_integer(from, [mode]<class Integer>(Integer) {
    return fast_path<Real, Integer>(std::identity{}, mode);
  });
}

FastPath on_host(const ValueType& from, const ValueType& to, Rounding mode) {
  if (!to.is_floating()) {
    return from.bits() == 32 ? to_integer<float>(to, mode) : to_integer<double>(to, mode);
  }
  if (!from.is_floating()) {
    return to.bits() == 32 ? from_integer<float>(from, mode) : from_integer<double>(from, mode);
  }
  return from.bits() == 64 ? fast_path<float, double>(std::identity{}, mode)
                           : fast_path<double, float>(std::identity{});
}

// The result's words are these words of the operands.
FastPath copy_of(std::vector<unsigned> words) {
  return [words = std::move(words)](const Cases& cases, ResultWords& out) {
    for (std::size_t k = 0; k < words.size(); ++k) {
      golden::generate(cases.level, out.at(k).data(), cases.count,
                       [cases, word = words[k]](std::size_t i) { return cases.word(word, i); });
    }
  };
}

}  // namespace

ValueRule conversion(const ValueType& from, const ValueType& to, Rounding mode) {
  return {
      .name = fmt::format("convert {} to {}{}", short_name(from), short_name(to), suffix_of(mode)),
      .signature = {to, {from}},
      .freedom = to.is_floating() ? Freedom::any_nan : Freedom::none,
      .plain = [=](const Operands& x) { return exactly(from, to, x[0], mode); },
      .fast = on_host(from, to, mode)};
}

ValueRule to_integral(Rounding mode) {
  return {
      .name = fmt::format("integral f32{}", suffix_of(mode)),
      .signature = {type::f32, {type::f32}},
      .freedom = Freedom::any_nan,
      .plain = [=](const Operands& x) { return round_to_integral(golden::binary32, x[0], mode); },
      .fast = fast_path<float, float>([](float a) { return std::nearbyint(a); }, mode)};
}

ValueRule same_bits(const ValueType& from, const ValueType& to, unsigned first) {
  return {.name = fmt::format("{} from word {} of {}", short_name(to), first, short_name(from)),
          .signature = {to, {from}},
          .plain =
              [=](const Operands& x) {
                return Result{x[0] >> 32 * first & golden::low_bits(to.bits())};
              },
          .fast = copy_of(to.words() == 2 ? std::vector{0U, 1U} : std::vector{first})};
}

ValueRule joined_words() {
  return {.name = "f64 from its high and low words",
          .signature = {type::f64, {type::i32, type::i32}},
          .plain = [](const Operands& x) { return Result{x[0] << 32 | x[1]}; },
          .fast = copy_of({1, 0})};
}

}  // namespace hipconform::rounding
