#include "suites/fp16/fp16.hpp"

#include "suites/harness/result_types.hpp"
#include "suites/numeric/inputs/operands.hpp"
#include "suites/numeric/inputs/sixteen_bit.hpp"
#include "suites/numeric/inputs/values.hpp"
#include "suites/numeric/oracles/arithmetic.hpp"
#include "suites/numeric/oracles/comparisons.hpp"
#include "suites/numeric/oracles/moves.hpp"

namespace hipconform::fp16 {
namespace {

using namespace float16;
using numeric::Operation;
using type::f16;
using type::f16x2;

const Rule saturated{"the rounded result clamped to [0, 1]; a NaN result becomes 0",
                     "IEEE 754, CUDA"};
const Rule ordering_with_nan{
    "the larger or smaller operand, with -0 below +0; NaN if either is NaN", "IEEE 754, CUDA"};

// The functions that have no counterpart for bfloat16.
void add_own_functions(Suite& suite) {
  for (const auto& [stem, operation] : {std::pair<std::string, Operation>{"__hadd", Operation::add},
                                        {"__hsub", Operation::subtract},
                                        {"__hmul", Operation::multiply},
                                        {"__hfma", Operation::multiply_add}}) {
    const Oracle oracle = oracle::saturated(oracle::arithmetic(operation, f16));
    suite.function(stem + "_sat", saturated, oracle, inputs::operands_for(operation, f16));
    suite.lanewise(stem + "2_sat", saturated, oracle, inputs::operands_for(operation, f16));
  }

  using enum numeric::Extreme;
  using enum numeric::NanOperand;
  const InputSet pairs = inputs::pairs_of(f16);
  suite.function("__hmax_nan", ordering_with_nan, oracle::extreme(maximum, wins, f16), pairs);
  suite.function("__hmin_nan", ordering_with_nan, oracle::extreme(minimum, wins, f16), pairs);
  suite.function("make_half2", moving, oracle::moved_parts(f16x2, {f16, f16}, {{0, 0}, {1, 0}}),
                 pairs);

  const InputSet halves = inputs::values_of(f16);
  suite.function("__hisinf", classifying, oracle::is_infinite(f16, type::boolean), halves);
  suite.lanewise("__hisinf2", classifying, oracle::is_infinite(f16, f16), halves)
      .only_on_amd("CUDA has no __hisinf2");
}

}  // namespace

Suite make_suite() {
  const Types types{"half", f16, f16x2};
  Suite suite("fp16", defaults_for(header::hip_fp16));
  add_moves(suite, types);
  add_sign_operators(suite, types);
  add_conversions(suite, types);
  add_comparisons(suite, types, UnorderedLanes::present);
  add_comparison_operators(suite, types);
  add_arithmetic(suite, types, inputs::triples_of(f16));
  add_arithmetic_operators(suite, types);
  add_own_functions(suite);
  add_math(suite, types);
  add_mixed_dot(suite);

  // The headers suite has the signatures of the functions so far.
  const std::size_t first = suite.checks().size();
  add_uncontracted_arithmetic(suite, types);
  Check result_types = result_types_check(std::span(suite.checks()).subspan(first));
  result_types.needs.features = suite.checks()[first].needs.features;
  suite.add("result_types", std::move(result_types));
  return suite;
}

}  // namespace hipconform::fp16
