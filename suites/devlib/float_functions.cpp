#include "suites/devlib/table.hpp"
#include "suites/golden/operations.hpp"
#include "suites/rounding/inputs.hpp"

namespace hipconform::devlib {
namespace {

using golden::binary32;
using golden::Extreme;
using golden::Rounding;

const Rule integral{"the operand, rounded to a whole number in the direction that the name gives",
                    "IEEE 754, OCML"};
const Rule ordering{
    "the smaller or larger operand; a quiet NaN loses to a number; of two zeros either may be "
    "chosen, and a signalling NaN may win",
    "C++, OCML"};

bool is_signalling(Bits x) { return binary32.is_nan(x) && (x & binary32.nan()) != binary32.nan(); }

// Judges a result that is not the golden one.
Measured measure_extreme(Extreme which, const Operands& x, Bits actual) {
  const Bits expected = extreme(binary32, which, golden::NanOperand::loses, x[0], x[1]);
  const bool either_zero = binary32.is_zero(x[0] | x[1]) && (actual == x[0] || actual == x[1]);
  const bool signalled = binary32.is_nan(actual) && (is_signalling(x[0]) || is_signalling(x[1]));
  const bool accepted = actual == expected || either_zero || signalled;
  return {accepted, accepted ? 0 : std::numeric_limits<double>::infinity()};
}

ValueRule extreme_rule(Extreme which) {
  const bool minimum = which == Extreme::minimum;
  // Ranks floats so that the one to choose is the higher, and a NaN is the lowest.
  const auto rank = [reverse = minimum ? ~0U : 0U](std::uint32_t x) {
    return (x & 0x7fffffff) > 0x7f800000 ? 0 : x ^ (x < 0x80000000 ? 0x80000000 : ~0U) ^ reverse;
  };
  return {
      .name = minimum ? "minimum number f32" : "maximum number f32",
      .signature = {type::f32, {type::f32, type::f32}},
      .freedom = Freedom::any_nan,
      .plain =
          [which](const Operands& x) {
            return golden::Result{extreme(binary32, which, golden::NanOperand::loses, x[0], x[1])};
          },
      .fast =
          fast_path<float, std::uint32_t, std::uint32_t>([rank](std::uint32_t a, std::uint32_t b) {
            return std::bit_cast<float>(rank(a) > rank(b) ? a : b);
          }),
      .tolerance = [which](const Operands& x,
                           Bits actual) { return measure_extreme(which, x, actual); }};
}

}  // namespace

void add_float_functions(Table& table) {
  for (const auto& [name, mode] : {std::pair{"__ocml_floor_f32", Rounding::downward},
                                   {"__ocml_ceil_f32", Rounding::upward},
                                   {"__ocml_trunc_f32", Rounding::toward_zero},
                                   {"__ocml_rint_f32", Rounding::nearest_even}}) {
    table.function(name, integral, rounding::to_integral(mode), rounding::values_of(type::f32));
  }
  const InputSet pairs = rounding::operands_for(rounding::Operation::add, type::f32);
  table.function("__ocml_fmin_f32", ordering, extreme_rule(Extreme::minimum), pairs);
  table.function("__ocml_fmax_f32", ordering, extreme_rule(Extreme::maximum), pairs);
}

}  // namespace hipconform::devlib
