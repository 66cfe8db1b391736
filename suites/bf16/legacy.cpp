#include "suites/bf16/bf16.hpp"
#include "suites/float16/float16.hpp"
#include "suites/harness/result_types.hpp"
#include "suites/numeric/inputs/values.hpp"
#include "suites/numeric/oracles/comparisons.hpp"

namespace hipconform::bf16 {
namespace {

using namespace float16;
using numeric::Rounding;

constexpr ValueType legacy_type = type::bf16.spelled("hip_bfloat16");

const Rule truncating{"the value, rounded toward zero; a NaN stays a NaN", "HIP"};
const Rule testing{"true for just that class of values", "C++"};

void add_legacy_conversions(Suite& suite, const Types& types) {
  const NamedType single{"float", type::f32};
  add_constructor(suite, types, single);
  add_assignment(suite, types, single);
  add_conversion_operator(suite, types, single);

  const auto add = [&](const std::string& member, const std::string& covered,
                       const std::string& expression, Rounding mode) {
    add_member(suite, types, legacy_type, member, covered,
               mode == Rounding::toward_zero ? truncating : rounded,
               {conversion_to(legacy_type, expression, type::f32, mode)});
  };
  add("from_float.truncate", "from_arithmetic", "hip_bfloat16(a, hip_bfloat16::truncate)",
      Rounding::toward_zero);
  add("round_to_bfloat16", "round_to_bfloat16", "hip_bfloat16::round_to_bfloat16(a)",
      Rounding::nearest_even);
  add("round_to_bfloat16.truncate", "round_to_bfloat16",
      "hip_bfloat16::round_to_bfloat16(a, hip_bfloat16::truncate)", Rounding::toward_zero);
}

void add_test(Suite& suite, const std::string& name, Oracle oracle) {
  suite.add("legacy." + name, {.covers = {suite.covered(name)},
                               .rule = testing,
                               .sweeps = {sweep_of("std::" + name + "(a)", std::move(oracle),
                                                   inputs::values_of(legacy_type))}});
}

}  // namespace

Suite make_legacy_suite() {
  const Types types{.scalar = legacy_type, .member_prefix = "legacy."};
  Suite suite("bf16", defaults_for(header::hip_bfloat16));
  add_legacy_conversions(suite, types);
  add_sign_operators(suite, types);
  add_comparison_operators(suite, types);
  add_arithmetic_operators(suite, types);
  add_test(suite, "isnan", oracle::is_nan(legacy_type, type::boolean));
  add_test(suite, "isinf", oracle::is_infinite(legacy_type, type::boolean));
  add_test(suite, "iszero", oracle::is_zero(legacy_type, type::boolean));
  suite.add("legacy.result_types", result_types_check(suite.checks())).covers = {
      suite.covered("hip_bfloat16")};
  return suite;
}

}  // namespace hipconform::bf16
