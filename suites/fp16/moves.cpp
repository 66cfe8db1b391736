#include "suites/numeric/oracles/moves.hpp"
#include "suites/fp16/fp16.hpp"
#include "suites/numeric/inputs/sixteen_bit.hpp"
#include "suites/numeric/inputs/values.hpp"
#include "suites/numeric/oracles/arithmetic.hpp"

namespace hipconform::fp16 {
namespace {

using namespace type;

const Rule moving{"moves the bits that its name says, unchanged", "HIP, CUDA"};
const Rule signing{"changes the sign alone; a NaN stays a NaN", "IEEE 754"};

void add_packing(Suite& suite) {
  constexpr oracle::Part a{0, 0};
  constexpr oracle::Part b{1, 0};
  constexpr oracle::Part a_high{0, 1};
  constexpr oracle::Part b_high{1, 1};
  const auto row = [&](const char* name, const ValueType& result,
                       const std::vector<ValueType>& operands,
                       const std::vector<oracle::Part>& parts, const InputSet& inputs) {
    suite.function(name, moving, oracle::moved_parts(result, operands, parts), inputs);
  };
  const InputSet packed = inputs::packed_values_of(f16x2);
  row("make_half2", f16x2, {f16, f16}, {a, b}, inputs::pairs_of(f16));
  row("__halves2half2", f16x2, {f16, f16}, {a, b}, inputs::pairs_of(f16));
  row("__half2half2", f16x2, {f16}, {a, a}, inputs::values_of(f16));
  row("__low2half", f16, {f16x2}, {a}, packed);
  row("__high2half", f16, {f16x2}, {a_high}, packed);
  row("__low2half2", f16x2, {f16x2}, {a, a}, packed);
  row("__high2half2", f16x2, {f16x2}, {a_high, a_high}, packed);
  row("__lowhigh2highlow", f16x2, {f16x2}, {a_high, a}, packed);
  row("__lows2half2", f16x2, {f16x2, f16x2}, {a, b}, inputs::packed_pairs_of(f16x2));
  row("__highs2half2", f16x2, {f16x2, f16x2}, {a_high, b_high}, inputs::packed_pairs_of(f16x2));
}

}  // namespace

void add_moves(Suite& suite) {
  add_packing(suite);

  const InputSet halves = inputs::values_of(f16);
  suite.function("__half_as_short", moving, oracle::same_bits(f16, i16), halves);
  suite.function("__half_as_ushort", moving, oracle::same_bits(f16, u16), halves);
  suite.function("__short_as_half", moving, oracle::same_bits(i16, f16), halves);
  suite.function("__ushort_as_half", moving, oracle::same_bits(u16, f16), halves);
  add_for_both_types(suite, "unary+", moving,
                     {sweep_of("+(a)", oracle::same_bits(f16, f16), halves)});

  suite.function("__habs", signing, oracle::absolute(f16), halves);
  suite.lanewise("__habs2", signing, oracle::absolute(f16), halves);
  suite.function("__hneg", signing, oracle::negation(f16), halves);
  suite.lanewise("__hneg2", signing, oracle::negation(f16), halves);
  add_for_both_types(suite, "unary-", signing, {sweep_of("-(a)", oracle::negation(f16), halves)});
}

}  // namespace hipconform::fp16
