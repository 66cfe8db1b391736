#include <fmt/core.h>

#include <cmath>

#include "suites/golden/operations.hpp"
#include "suites/rounding/rules.hpp"
#include "suites/sweep/fast_path.hpp"

namespace hipconform::rounding {
namespace {

using golden::binary32;
using golden::FloatFormat;
using golden::Result;

struct Description {
  const char* name;
  std::size_t arity;
};

// In the order of Operation.
constexpr std::array<Description, 7> descriptions{{{"add", 2},
                                                   {"subtract", 2},
                                                   {"multiply", 2},
                                                   {"divide", 2},
                                                   {"multiply-add", 3},
                                                   {"reciprocal", 1},
                                                   {"square root", 1}}};

Result exactly(Operation operation, FloatFormat f, const Operands& x, Rounding mode) {
  switch (operation) {
    case Operation::add: return golden::add(f, x[0], x[1], mode);
    case Operation::subtract: return golden::subtract(f, x[0], x[1], mode);
    case Operation::multiply: return golden::multiply(f, x[0], x[1], mode);
    case Operation::divide: return golden::divide(f, x[0], x[1], mode);
    case Operation::multiply_add: return golden::multiply_add(f, x[0], x[1], x[2], mode);
    case Operation::reciprocal: return golden::divide(f, f.one(), x[0], mode);
    default: return golden::square_root(f, x[0], mode);
  }
}

template <class Real>
FastPath on_host(Operation operation, Rounding mode) {
  switch (operation) {
    case Operation::add: return fast_path<Real, Real, Real>(std::plus{}, mode);
    case Operation::subtract: return fast_path<Real, Real, Real>(std::minus{}, mode);
    case Operation::multiply: return fast_path<Real, Real, Real>(std::multiplies{}, mode);
    case Operation::divide: return fast_path<Real, Real, Real>(std::divides{}, mode);
    case Operation::multiply_add:
      return fast_path<Real, Real, Real, Real>(
          [](Real a, Real b, Real c) { return std::fma(a, b, c); }, mode);
    case Operation::reciprocal: return fast_path<Real, Real>([](Real a) { return 1 / a; }, mode);
    default: return fast_path<Real, Real>([](Real a) { return std::sqrt(a); }, mode);
  }
}

// The quotient's 62 bits hold the square of any midpoint, so it lies on the true side of each.
Result exact_reciprocal_root(const Operands& x) {
  if (binary32.is_zero(x[0])) return {x[0] | binary32.infinity()};
  if (binary32.is_negative(x[0])) return {binary32.nan()};
  return encode(binary32, root(quotient(decode(binary32, binary32.one()), decode(binary32, x[0]))),
                Rounding::nearest_even);
}

}  // namespace

ValueRule arithmetic(Operation operation, const ValueType& real, Rounding mode) {
  const auto [name, arity] = descriptions.at(static_cast<std::size_t>(operation));
  return {
      .name = fmt::format("{} {}{}", name, short_name(real), suffix_of(mode)),
      .signature = {real, std::vector(arity, real)},
      .freedom = Freedom::any_nan,
      .plain = [=](const Operands& x) { return exactly(operation, real.float_format(), x, mode); },
      .fast =
          real.bits() == 32 ? on_host<float>(operation, mode) : on_host<double>(operation, mode)};
}

ValueRule reciprocal_root() {
  return {.name = "reciprocal root f32_rn",
          .signature = {type::f32, {type::f32}},
          .freedom = Freedom::any_nan,
          .plain = exact_reciprocal_root,
          // No float's reciprocal root is near enough to a midpoint for this to round it wrongly.
          .fast = fast_path<float, float>([](double a) { return 1 / std::sqrt(a); })};
}

ValueRule saturation() {
  return {.name = "saturate f32",
          .signature = {type::f32, {type::f32}},
          .freedom = Freedom::zero_sign,
          .plain = [](const Operands& x) { return golden::saturate(binary32, {x[0]}); },
          .fast = fast_path<float, float>([](float a) {
            const float at_least_zero = a > 0 ? a : 0;
            return at_least_zero < 1 ? at_least_zero : 1;
          }),
          .rests_on_cuda = [](const Operands& x) { return binary32.is_nan(x[0]); }};
}

}  // namespace hipconform::rounding
