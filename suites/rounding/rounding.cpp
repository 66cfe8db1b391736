#include <fmt/core.h>

#include "suites/harness/features.hpp"
#include "suites/numeric/inputs/operands.hpp"
#include "suites/numeric/inputs/transforms.hpp"
#include "suites/numeric/inputs/values.hpp"
#include "suites/numeric/oracles/arithmetic.hpp"
#include "suites/numeric/oracles/conversions.hpp"
#include "suites/numeric/oracles/moves.hpp"
#include "suites/rounding/rounding.hpp"

namespace hipconform::rounding {
namespace {

using numeric::Operation;
using numeric::Rounding;
using namespace type;

const Rule rounded{"the exact result, rounded once in the mode that the suffix names",
                   "IEEE 754, HIP"};
const Rule converted{"the value, rounded once in the mode that the suffix names", "IEEE 754"};
const Rule to_integer{
    "the value, rounded to an integer in the mode that the suffix names; a NaN and a value that "
    "does not fit are undefined in CUDA, and are left out",
    "IEEE 754"};
const Rule reinterpreted{"the same bits, a NaN's included", "HIP"};
const Rule clamped{"the value clamped to [0, 1]; a NaN becomes 0", "HIP, CUDA"};

void add_operation(Suite& suite, const std::string& name, Operation operation,
                   const ValueType& real, Rounding mode) {
  Check& check = suite.function(name, rounded, oracle::arithmetic(operation, real, mode),
                                inputs::operands_for(operation, real));
  if (operation == Operation::subtract) {
    check.sweeps.front().shared_digests = {
        std::make_shared<const Sweep>(sweep_of("", oracle::arithmetic(Operation::add, real, mode),
                                               inputs::operands_for(Operation::add, real)))};
  }
  if (mode != Rounding::nearest_even) {
    check.needing(feature::optional(
        "arithmetic in directed rounding modes",
        feature::any_declared(
            {{name, spelling_of(check.sweeps.front().signature.operands)}},
            "the headers lack this mode, and HIP documents that AMD has only _rn by default")));
  }
}

void add_arithmetic(Suite& suite) {
  struct Row {
    const char* for_float;
    const char* for_double;
    Operation operation;
  };
  for (const Row& row : {
           Row{"__fadd", "__dadd", Operation::add},
           Row{"__fsub", "__dsub", Operation::subtract},
           Row{"__fmul", "__dmul", Operation::multiply},
           Row{"__fdiv", "__ddiv", Operation::divide},
           Row{"__fmaf", "__fma", Operation::multiply_add},
           Row{"__frcp", "__drcp", Operation::reciprocal},
           Row{"__fsqrt", "__dsqrt", Operation::square_root},
       }) {
    for (const auto& [stem, real] :
         {NamedType{row.for_float, f32}, NamedType{row.for_double, f64}}) {
      for (const Rounding mode : numeric::every_rounding_mode) {
        add_operation(suite, fmt::format("{}{}", stem, suffix_of(mode)), row.operation, real, mode);
      }
    }
  }
  suite.function("__frsqrt_rn", rounded, oracle::reciprocal_root(f32), inputs::values_of(f32));
  suite.function("__saturatef", clamped, oracle::saturation(f32), inputs::values_of(f32));
}

void add_conversions(Suite& suite, Rounding mode) {
  const auto add = [&](const NamedType& from, const NamedType& to) {
    const bool to_real = to.type.is_floating();
    suite.function(fmt::format("__{}2{}{}", from.name, to.name, suffix_of(mode)),
                   to_real ? converted : to_integer, oracle::conversion(from.type, to.type, mode),
                   to_real ? inputs::values_to_round(from.type, to.type)
                           : inputs::values_that_fit(from.type, to.type, mode));
  };
  const NamedType single{"float", f32};
  const NamedType wide{"double", f64};
  add(wide, single);
  for (const NamedType& real : {single, wide}) {
    for (const NamedType& integer :
         {NamedType{"int", i32}, {"uint", u32}, {"ll", i64}, {"ull", u64}}) {
      add(real, integer);
      // A conversion that is always exact has one name only.
      if (integer.type.bits() >= real.type.bits() || mode == Rounding::nearest_even)
        add(integer, real);
    }
  }
}

void add_bit_casts(Suite& suite) {
  const InputSet floats = inputs::values_of(f32);
  const InputSet doubles = inputs::values_of(f64);
  suite.function("__float_as_int", reinterpreted, oracle::same_bits(f32, i32), floats);
  suite.function("__float_as_uint", reinterpreted, oracle::same_bits(f32, u32), floats);
  suite.function("__int_as_float", reinterpreted, oracle::same_bits(i32, f32), floats);
  suite.function("__uint_as_float", reinterpreted, oracle::same_bits(u32, f32), floats);
  suite.function("__double_as_longlong", reinterpreted, oracle::same_bits(f64, i64), doubles);
  suite.function("__longlong_as_double", reinterpreted, oracle::same_bits(i64, f64), doubles);
  suite.function("__double2loint", reinterpreted, oracle::moved_parts(i32, {f64}, {{0, 0}}),
                 doubles);
  suite.function("__double2hiint", reinterpreted, oracle::moved_parts(i32, {f64}, {{0, 1}}),
                 doubles);
  const auto split = [](const Operands& x) {
    return Operands{x[0] >> 32, x[0] & numeric::low_bits(32)};
  };
  suite.function("__hiloint2double", reinterpreted,
                 oracle::moved_parts(f64, {i32, i32}, {{1, 0}, {0, 0}}),
                 inputs::mapped("the high and low words of", doubles, split));
}

}  // namespace

Suite make_suite() {
  Suite suite("rounding", {.header = &header::hip_runtime});
  for (const Rounding mode : numeric::every_rounding_mode) add_conversions(suite, mode);
  add_bit_casts(suite);
  add_arithmetic(suite);
  return suite;
}

}  // namespace hipconform::rounding
