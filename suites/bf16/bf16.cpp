#include "suites/bf16/bf16.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "embedded/bf16_files.hpp"
#include "suites/float16/float16.hpp"
#include "suites/harness/assertions.hpp"
#include "suites/harness/result_types.hpp"
#include "suites/harness/wave/shuffles.hpp"
#include "suites/numeric/inputs/sixteen_bit.hpp"
#include "suites/numeric/inputs/values.hpp"
#include "suites/numeric/oracles/comparisons.hpp"

namespace hipconform::bf16 {
namespace {

using namespace float16;

constexpr ValueType real = type::bf16;
constexpr ValueType pair = type::bf16x2;

const Rule signed_infinity{"1 for +infinity, -1 for -infinity, and 0 for any other value",
                           "HIP, CUDA"};

// HIP's type is made from these. It converts to every arithmetic type but double.
bool is_source(const ValueType& other) {
  return other.is_floating() || other.bits() == 16 || other.bits() == 32;
}

void add_conversions(Suite& suite, const Types& types) {
  add_float_conversions(suite, types);
  suite.sweeps("__double2bfloat16", narrowing,
               {conversion_to(real, "__double2bfloat16(a)", type::f64)});
  suite
      .sweeps("__int2bfloat16_rn", from_integer,
              {conversion_to(real, "__int2bfloat16_rn(a)", type::i32)})
      .needing(feature::any_declared({{"__int2bfloat16_rn", "int"}},
                                     "the header lacks this function, which came with HIP 7"));
  for (const NamedType& other : arithmetic_types()) {
    if (is_source(other.type)) {
      add_constructor(suite, types, other);
      add_assignment(suite, types, other);
    }
    if (other.name != "double") add_conversion_operator(suite, types, other);
  }
}

void add_own_functions(Suite& suite) {
  using enum numeric::Extreme;
  using enum numeric::NanOperand;
  const InputSet pairs = inputs::pairs_of(real);
  suite.lanewise("__hmax2", ordering, oracle::extreme(maximum, loses, real), pairs);
  suite.lanewise("__hmin2", ordering, oracle::extreme(minimum, loses, real), pairs);
  suite.function("__hisinf", signed_infinity, oracle::sign_if_infinite(real),
                 inputs::values_of(real));
}

void add_shuffles(Suite& suite, bool takes_mask) {
  // HIP has the forms with no mask for the scalar alone.
  const std::vector<ValueType> types = takes_mask ? std::vector{real, pair} : std::vector{real};
  for (const wave::Shuffle& shuffle : wave::shuffles_of(takes_mask)) {
    Check& check = suite.add(shuffle.name,
                             wave::check_of(shuffle.rule, wave::calls_of(shuffle, types, types)));
    for (const ValueType& type : types)
      check.covers.push_back(wave::overload_of(shuffle, header::hip_bf16, type));
    // Each is the shuffle of an int, which has its contexts already.
    check.cross_lane_calls = nullptr;
    if (takes_mask) {
      check.needing(wave::sync_functions());
    } else {
      check.needing(feature::any_declared(
          {{"__shfl", "__hip_bfloat16, int"}},
          "the header lacks the shuffles with no mask, which came with HIP 7"));
    }
  }
}

void add_constant(Suite& suite, const std::string& name, std::string_view meaning, Bits bits) {
  const std::vector<Assertion> assertions{
      {fmt::format("hc::bit_copy<hc::u16>({}) == {}", name, bits),
       fmt::format("{} does not have the bits {}", name, hex_bits(bits, 16))},
      {fmt::format("hc::is_bfloat16<decltype({})>", name), name + " is not a __hip_bfloat16"}};
  Check check = assertion_check(
      {fmt::format("{}, as a __hip_bfloat16", meaning), "IEEE 754, CUDA"},
      [assertions](const Platform& platform) {
        AssertionGroup group{Mismatch::wrong_value, assertions};
        // Since CUDA 12.3, NVRTC reads the file that defines the constants only on request.
        if (platform.vendor == Vendor::nvidia)
          group.options = {"-D__FORCE_INCLUDE_CUDA_BF16_HPP_FROM_BF16_H__"};
        return std::vector{group};
      },
      std::string(embedded_text(bf16_files(), "bf16.hip")));
  check.covers = {suite.covered(name)};
  check.min_cases = [count = assertions.size()](const Platform&) { return count; };
  check.procedure_mutants = {false_assertion()};
  suite.add(name, std::move(check));
}

void add_constants(Suite& suite) {
  constexpr numeric::FloatFormat format = numeric::bfloat16;
  add_constant(suite, "HIPRT_ZERO_BF16", "+0", 0);
  add_constant(suite, "HIPRT_NEG_ZERO_BF16", "-0", format.sign());
  add_constant(suite, "HIPRT_MIN_DENORM_BF16", "the least positive value", 1);
  add_constant(suite, "HIPRT_ONE_BF16", "1", format.one());
  add_constant(suite, "HIPRT_MAX_NORMAL_BF16", "the greatest finite value", format.largest());
  add_constant(suite, "HIPRT_INF_BF16", "+infinity", format.infinity());
  add_constant(suite, "HIPRT_NAN_BF16", "the NaN with every fraction bit set", format.sign() - 1);
}

}  // namespace

Suite make_suite() {
  const Types types{"bfloat16", real, pair};
  Suite suite("bf16", defaults_for(header::hip_bf16));
  add_moves(suite, types);
  add_sign_operators(suite, types);
  add_conversions(suite, types);
  add_comparisons(suite, types, UnorderedLanes::absent);
  add_comparison_operators(suite, types);
  add_arithmetic(suite, types, inputs::triples_with_ties_of(real));
  add_uncontracted_arithmetic(suite, types);
  add_arithmetic_operators(suite, types);
  add_own_functions(suite);
  add_math(suite, types);
  add_shuffles(suite, false);
  add_shuffles(suite, true);
  add_constants(suite);
  suite.add("result_types", result_types_check(suite.checks()));
  return suite;
}

}  // namespace hipconform::bf16
