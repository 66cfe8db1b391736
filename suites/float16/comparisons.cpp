#include "suites/numeric/oracles/comparisons.hpp"

#include "suites/float16/float16.hpp"
#include "suites/numeric/inputs/sixteen_bit.hpp"
#include "suites/numeric/inputs/values.hpp"

namespace hipconform::float16 {

const Rule classifying{"true for just that class of values; in a lane, true is 1.0",
                       "IEEE 754, CUDA"};

namespace {

using numeric::Relation;

const Rule ordered{"an ordered comparison: false if an operand is NaN", "IEEE 754, CUDA"};
const Rule unordered{"an unordered comparison: true if an operand is NaN", "IEEE 754, CUDA"};
const Rule as_for_float{"compares as float does: with a NaN operand only != is true",
                        "IEEE 754, C++"};
const Rule in_both_lanes{
    "true only if the comparison holds in both lanes; with a NaN only != holds", "IEEE 754, CUDA"};

struct Comparison {
  std::string symbol;
  std::string stem;
  Relation relation;
};

const std::vector<Comparison> comparisons{
    {"==", "eq", {.equal = true}},
    {"!=", "ne", {.less = true, .greater = true}},
    {"<=", "le", {.less = true, .equal = true}},
    {">=", "ge", {.equal = true, .greater = true}},
    {"<", "lt", {.less = true}},
    {">", "gt", {.greater = true}},
};

Sweep scalar_sweep(const Types& types, std::string expression, Relation relation,
                   const ValueType& result = type::boolean) {
  return sweep_of(std::move(expression), oracle::comparison(relation, types.scalar, result),
                  inputs::pairs_of(types.scalar));
}

// `both` is the oracle of an expression that is true if `relation` holds in both lanes.
std::vector<Sweep> in_each_lane(const Types& types, const std::string& expression,
                                Relation relation, const Oracle& both) {
  const auto scalar = std::make_shared<const Sweep>(scalar_sweep(types, "", relation));
  std::vector<Sweep> sweeps{
      sweep_of(expression, both, inputs::sampled_packed_pairs_of(*types.pair))};
  for (const unsigned lane : {0, 1}) {
    sweeps.push_back(
        sweep_of(expression, both, inputs::unmasked_lane(*types.pair, lane, relation)));
    sweeps.back().shared_digests = {scalar};
  }
  return sweeps;
}

void add_functions(Suite& suite, const Types& types, const std::string& stem, Relation relation,
                   bool with_lanes) {
  const Rule& rule = relation.unordered ? unordered : ordered;
  suite.sweeps("__h" + stem, rule, {scalar_sweep(types, "__h" + stem + "(a, b)", relation)});

  if (with_lanes) {
    const std::string packed = "__h" + stem + "2";
    Sweep lanes = in_lanes(scalar_sweep(types, packed + "(a, b)", relation, types.scalar));
    const Signature two_bools{{{"", BoolFormat{}, 2}}, lanes.signature.operands};
    lanes.shared_digests = {
        std::make_shared<const Sweep>(in_lanes(scalar_sweep(types, "", relation), 2, two_bools)),
        types.scalar.float_format().one()};
    suite.sweeps(packed, rule, {lanes});
  }

  const std::string both = "__hb" + stem + "2";
  suite.sweeps(both, rule,
               in_each_lane(types, both + "(a, b)", relation,
                            oracle::comparison_of_both_lanes(relation, *types.pair)));
}

void add_operators(Suite& suite, const Types& types, const std::string& symbol, Relation relation) {
  const std::string expression = "a " + symbol + " b";
  const auto add = [&](const ValueType& owner, const Rule& rule, std::vector<Sweep> sweeps) {
    add_member(suite, types, owner, "operator" + symbol, "operator" + symbol, rule,
               std::move(sweeps));
  };
  add(types.scalar, as_for_float, {scalar_sweep(types, expression, relation)});
  if (!types.pair) return;

  Oracle both = oracle::comparison_of_both_lanes(relation, *types.pair);
  if (symbol != "==") {
    // What the operator means when the lanes disagree, only CUDA says.
    both.rests_on_cuda = [relation, pair = *types.pair](const Operands& x) {
      const auto in_lane = [&](unsigned lane) {
        return holds(relation, pair.float_format(), pair.lane(x[0], lane), pair.lane(x[1], lane));
      };
      return in_lane(0) != in_lane(1);
    };
  }
  add(*types.pair, in_both_lanes, in_each_lane(types, expression, relation, both));
}

}  // namespace

void add_comparisons(Suite& suite, const Types& types, UnorderedLanes unordered_lanes) {
  for (const auto& [symbol, stem, relation] : comparisons) {
    add_functions(suite, types, stem, relation, true);
    add_functions(suite, types, stem + "u", relation.or_unordered(),
                  unordered_lanes == UnorderedLanes::present);
  }
  const ValueType& real = types.scalar;
  const InputSet values = inputs::values_of(real);
  suite.function("__hisnan", classifying, oracle::is_nan(real, type::boolean), values);
  suite.lanewise("__hisnan2", classifying, oracle::is_nan(real, real), values);
}

void add_comparison_operators(Suite& suite, const Types& types) {
  for (const auto& [symbol, stem, relation] : comparisons)
    add_operators(suite, types, symbol, symbol == "!=" ? relation.or_unordered() : relation);
}

}  // namespace hipconform::float16
