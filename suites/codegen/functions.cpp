#include "suites/codegen/functions.hpp"

#include "suites/numeric/expression/evaluate.hpp"
#include "suites/numeric/expression/text.hpp"
#include "suites/numeric/inputs/integer_tuples.hpp"
#include "suites/numeric/inputs/operands.hpp"
#include "suites/numeric/inputs/sixteen_bit.hpp"
#include "suites/numeric/inputs/values.hpp"
#include "suites/numeric/oracles/arithmetic.hpp"
#include "suites/numeric/oracles/comparisons.hpp"
#include "suites/numeric/oracles/conversions.hpp"
#include "suites/numeric/oracles/integers.hpp"
#include "suites/numeric/oracles/mixed_dot.hpp"
#include "suites/numeric/oracles/moves.hpp"

namespace hipconform::codegen {
namespace {

using numeric::Operation;
using numeric::Rounding;
using namespace type;

// A function that only appears inside expressions needs no inputs.
Sweep& add(Functions& functions, const std::string& name, Oracle oracle, InputSet inputs = {}) {
  std::string call = call_of(name, oracle);
  return functions[name] = sweep_of(std::move(call), std::move(oracle), std::move(inputs));
}

void add_arithmetic(Functions& functions) {
  const auto row = [&](const char* name, Operation operation, const ValueType& real) -> Sweep& {
    return add(functions, name, oracle::arithmetic(operation, real),
               inputs::operands_for(operation, real));
  };
  const auto packed = [&](const char* name, Operation operation) {
    Sweep& sweep = row(name, operation, f16);
    sweep = in_lanes(sweep);
  };
  row("__hadd", Operation::add, f16);
  row("__hsub", Operation::subtract, f16);
  row("__hmul", Operation::multiply, f16);
  row("__hfma", Operation::multiply_add, f16);
  packed("__hadd2", Operation::add);
  packed("__hsub2", Operation::subtract);
  packed("__hfma2", Operation::multiply_add);
  for (const auto& [for_float, for_double, operation] : {
           std::tuple{"__fadd_rn", "__dadd_rn", Operation::add},
           {"__fsub_rn", "__dsub_rn", Operation::subtract},
           {"__fmul_rn", "__dmul_rn", Operation::multiply},
           {"__fdiv_rn", "__ddiv_rn", Operation::divide},
           {"__fmaf_rn", "__fma_rn", Operation::multiply_add},
           {"__frcp_rn", "__drcp_rn", Operation::reciprocal},
           {"__fsqrt_rn", "__dsqrt_rn", Operation::square_root},
       }) {
    row(for_float, operation, f32);
    row(for_double, operation, f64);
  }
  add(functions, "fmaf", oracle::arithmetic(Operation::multiply_add, f32));
  add(functions, "__frsqrt_rn", oracle::reciprocal_root(f32));
  add(functions, "hrint", oracle::round_to_integral(f16, Rounding::nearest_even));
  add(functions, "hfloor", oracle::round_to_integral(f16, Rounding::downward));
  add(functions, "amd_mixed_dot", oracle::mixed_dot(0));

  constexpr numeric::Relation less{.less = true};
  add(functions, "__hlt", oracle::comparison(less, f16, boolean));
  Sweep& lanes =
      add(functions, "__hlt2", oracle::comparison(less, f16, f16), inputs::pairs_of(f16));
  lanes = in_lanes(lanes);
}

void add_conversions(Functions& functions) {
  const auto row = [&](const char* name, const ValueType& from, const ValueType& to,
                       Rounding mode = Rounding::nearest_even) -> Sweep& {
    return add(functions, name, oracle::conversion(from, to, mode),
               to.is_floating() ? inputs::values_to_round(from, to)
                                : inputs::values_that_fit(from, to, mode));
  };
  using enum Rounding;
  row("__float2half", f32, f16);
  row("__float2half_rz", f32, f16, toward_zero);
  row("__float2half_ru", f32, f16, upward);
  row("__half2float", f16, f32);
  Sweep& construction = row("__half::from_double", f64, f16);
  construction.expression = "__half(a)";
  construction.shown = "__half((double) a)";
  row("__double2float_rn", f64, f32);
  row("__double2float_rd", f64, f32, downward);
  row("__float2int_rn", f32, i32);
  row("__float2ull_ru", f32, u64, upward);
  row("__double2ll_rd", f64, i64, downward);
  row("__double2ull_ru", f64, u64, upward);
  row("__int2float_rz", i32, f32, toward_zero);
  row("__ll2float_ru", i64, f32, upward);
  row("__ull2float_rn", u64, f32);
  row("__ll2double_ru", i64, f64, upward);

  add(functions, "hc::half_of", oracle::moved_parts(f16, {u16}, {{0, 0}}));
  add(functions, "__halves2half2", oracle::moved_parts(f16x2, {f16, f16}, {{0, 0}, {1, 0}}));
  for (const unsigned lane : {0, 1}) {
    const std::string stem = lane == 0 ? "__low2" : "__high2";
    const Oracle half = oracle::moved_parts(f16, {f16x2}, {{0, lane}});
    add(functions, stem + "half", half);
    add(functions, stem + "float", composed(oracle::conversion(f16, f32), half));
  }
}

void add_integer_functions(Functions& functions) {
  add(functions, "__mul24", oracle::multiply_low_24(i32));
  add(functions, "__umul24", oracle::multiply_low_24(u32));
  add(functions, "__mulhi", oracle::multiply_high(i32));
  add(functions, "__mul64hi", oracle::multiply_high(i64), inputs::integer_tuples(2, 64));
  add(functions, "__usad", oracle::add_distance(u32));
  add(functions, "__clz", oracle::leading_zeros(i32));
  add(functions, "__clzll", oracle::leading_zeros(i64), inputs::values_of(i64));
  add(functions, "__ffsll", oracle::first_set_bit(i64));
  add(functions, "__brev", oracle::reverse_bits(u32));
  add(functions, "__byte_perm", oracle::permute_bytes(), inputs::words_and_field(16));
  add(functions, "__funnelshift_lc",
      oracle::funnel_shift(oracle::Shift::left, oracle::ShiftCount::clamped));
}

}  // namespace

Functions building_blocks() {
  Functions functions;
  add_arithmetic(functions);
  add_conversions(functions);
  add_integer_functions(functions);
  return functions;
}

Oracle stepwise_oracle(const Functions& functions, std::string_view text,
                       std::vector<ValueType> operands) {
  const auto lookup = [&](const std::string& name) {
    const auto found = functions.find(name);
    return found == functions.end() ? nullptr : &found->second.oracles.front().golden();
  };
  return oracle_of(expression::parse(text, std::move(operands), lookup));
}

}  // namespace hipconform::codegen
