#include "suites/numeric/oracles/moves.hpp"

#include "suites/float16/float16.hpp"
#include "suites/numeric/inputs/sixteen_bit.hpp"
#include "suites/numeric/inputs/values.hpp"
#include "suites/numeric/oracles/arithmetic.hpp"

namespace hipconform::float16 {

const Rule moving{"moves the bits that its name says, unchanged", "HIP, CUDA"};

namespace {

using type::i16;
using type::u16;

const Rule signing{"changes the sign alone; a NaN stays a NaN", "IEEE 754"};

void add_packing(Suite& suite, const Types& types) {
  constexpr oracle::Part a{0, 0};
  constexpr oracle::Part b{1, 0};
  constexpr oracle::Part a_high{0, 1};
  constexpr oracle::Part b_high{1, 1};
  const auto row = [&](const char* name, const ValueType& result,
                       const std::vector<ValueType>& operands,
                       const std::vector<oracle::Part>& parts, const InputSet& inputs) {
    suite.function(types.named(name), moving, oracle::moved_parts(result, operands, parts), inputs);
  };
  const ValueType& real = types.scalar;
  const ValueType& pair = *types.pair;
  const InputSet packed = inputs::packed_values_of(pair);
  row("__halves2{0}2", pair, {real, real}, {a, b}, inputs::pairs_of(real));
  row("__{0}2{0}2", pair, {real}, {a, a}, inputs::values_of(real));
  row("__low2{0}", real, {pair}, {a}, packed);
  row("__high2{0}", real, {pair}, {a_high}, packed);
  row("__low2{0}2", pair, {pair}, {a, a}, packed);
  row("__high2{0}2", pair, {pair}, {a_high, a_high}, packed);
  row("__lowhigh2highlow", pair, {pair}, {a_high, a}, packed);
  row("__lows2{0}2", pair, {pair, pair}, {a, b}, inputs::packed_pairs_of(pair));
  row("__highs2{0}2", pair, {pair, pair}, {a_high, b_high}, inputs::packed_pairs_of(pair));
}

}  // namespace

void add_moves(Suite& suite, const Types& types) {
  add_packing(suite, types);

  const ValueType& real = types.scalar;
  const InputSet values = inputs::values_of(real);
  suite.function(types.named("__{0}_as_short"), moving, oracle::same_bits(real, i16), values);
  suite.function(types.named("__{0}_as_ushort"), moving, oracle::same_bits(real, u16), values);
  suite.function(types.named("__short_as_{0}"), moving, oracle::same_bits(i16, real), values);
  suite.function(types.named("__ushort_as_{0}"), moving, oracle::same_bits(u16, real), values);

  suite.function("__habs", signing, oracle::absolute(real), values);
  suite.lanewise("__habs2", signing, oracle::absolute(real), values);
  suite.function("__hneg", signing, oracle::negation(real), values);
  suite.lanewise("__hneg2", signing, oracle::negation(real), values);
}

void add_sign_operators(Suite& suite, const Types& types) {
  const ValueType& real = types.scalar;
  const InputSet values = inputs::values_of(real);
  add_for_both_types(suite, types, "unary+", moving,
                     {sweep_of("+(a)", oracle::same_bits(real, real), values)});
  add_for_both_types(suite, types, "unary-", signing,
                     {sweep_of("-(a)", oracle::negation(real), values)});
}

}  // namespace hipconform::float16
