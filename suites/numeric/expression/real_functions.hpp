#pragma once

#include <mpfr.h>

#include <span>
#include <string_view>

#include "suites/numeric/math/sleef.hpp"

// The functions that a formula may call.
namespace hipconform::expression {

struct RealFunction {
  // Over an interval of operands, a monotonic function has its extremes at the ends.
  enum class Shape { monotonic, even, periodic, other };

  std::string_view name;
  int (*of_one)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t) = nullptr;
  sleef::Unary* estimate = nullptr;
  Shape shape = Shape::monotonic;
  int (*of_two)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t) = nullptr;
};

std::span<const RealFunction> real_functions();

// Null if there is none.
const RealFunction* real_function_named(std::string_view name);

}  // namespace hipconform::expression
