#include "suites/numeric/oracles/comparisons.hpp"
#include "suites/fp16/fp16.hpp"
#include "suites/numeric/inputs/sixteen_bit.hpp"
#include "suites/numeric/inputs/values.hpp"

namespace hipconform::fp16 {
namespace {

using numeric::binary16;
using numeric::Relation;
using type::f16;
using type::f16x2;

const Rule ordered{"an ordered comparison: false if an operand is NaN", "IEEE 754, CUDA"};
const Rule unordered{"an unordered comparison: true if an operand is NaN", "IEEE 754, CUDA"};
const Rule as_for_float{"compares as float does: with a NaN operand only != is true",
                        "IEEE 754, C++"};
const Rule in_both_lanes{
    "true only if the comparison holds in both lanes; with a NaN only != holds", "IEEE 754, CUDA"};
const Rule classifying{"true for just that class of values; in a lane, true is 1.0",
                       "IEEE 754, CUDA"};

Sweep scalar_sweep(std::string expression, Relation relation,
                   const ValueType& result = type::boolean) {
  return sweep_of(std::move(expression), oracle::comparison(relation, f16, result),
                  inputs::pairs_of(f16));
}

// `both` is the oracle of an expression that is true if `relation` holds in both lanes.
std::vector<Sweep> in_each_lane(const std::string& expression, Relation relation,
                                const Oracle& both) {
  const auto scalar = std::make_shared<const Sweep>(scalar_sweep("", relation));
  std::vector<Sweep> sweeps{sweep_of(expression, both, inputs::sampled_packed_pairs_of(f16x2))};
  for (const unsigned lane : {0, 1}) {
    sweeps.push_back(sweep_of(expression, both, inputs::unmasked_lane(f16x2, lane, relation)));
    sweeps.back().shared_digests = {scalar};
  }
  return sweeps;
}

void add_functions(Suite& suite, const std::string& stem, Relation relation) {
  const Rule& rule = relation.unordered ? unordered : ordered;
  suite.sweeps("__h" + stem, rule, {scalar_sweep("__h" + stem + "(a, b)", relation)});

  const std::string packed = "__h" + stem + "2";
  Sweep lanes = in_lanes(scalar_sweep(packed + "(a, b)", relation, f16));
  const Signature two_bools{{{"", BoolFormat{}, 2}}, lanes.signature.operands};
  lanes.shared_digests = {
      std::make_shared<const Sweep>(in_lanes(scalar_sweep("", relation), 2, two_bools)),
      binary16.one()};
  suite.sweeps(packed, rule, {lanes});

  const std::string both = "__hb" + stem + "2";
  suite.sweeps(
      both, rule,
      in_each_lane(both + "(a, b)", relation, oracle::comparison_of_both_lanes(relation, f16x2)));
}

void add_operators(Suite& suite, const std::string& symbol, Relation relation) {
  const std::string expression = "a " + symbol + " b";
  suite.sweeps("__half::operator" + symbol, as_for_float, {scalar_sweep(expression, relation)});

  Oracle both = oracle::comparison_of_both_lanes(relation, f16x2);
  if (symbol != "==") {
    // What the operator means when the lanes disagree, only CUDA says.
    both.rests_on_cuda = [relation](const Operands& x) {
      const auto in_lane = [&](unsigned lane) {
        return holds(relation, binary16, f16x2.lane(x[0], lane), f16x2.lane(x[1], lane));
      };
      return in_lane(0) != in_lane(1);
    };
  }
  suite.sweeps("__half2::operator" + symbol, in_both_lanes,
               in_each_lane(expression, relation, both));
}

}  // namespace

void add_comparisons(Suite& suite) {
  struct Row {
    std::string symbol;
    std::string stem;
    Relation relation;
  };
  for (const auto& [symbol, stem, relation] : {
           Row{"==", "eq", {.equal = true}},
           Row{"!=", "ne", {.less = true, .greater = true}},
           Row{"<=", "le", {.less = true, .equal = true}},
           Row{">=", "ge", {.equal = true, .greater = true}},
           Row{"<", "lt", {.less = true}},
           Row{">", "gt", {.greater = true}},
       }) {
    add_functions(suite, stem, relation);
    add_functions(suite, stem + "u", relation.or_unordered());
    add_operators(suite, symbol, symbol == "!=" ? relation.or_unordered() : relation);
  }

  const InputSet halves = inputs::values_of(f16);
  suite.function("__hisnan", classifying, oracle::is_nan(f16, type::boolean), halves);
  suite.lanewise("__hisnan2", classifying, oracle::is_nan(f16, f16), halves);
  suite.function("__hisinf", classifying, oracle::is_infinite(f16, type::boolean), halves);
  suite.lanewise("__hisinf2", classifying, oracle::is_infinite(f16, f16), halves)
      .only_on_amd("CUDA has no __hisinf2");
}

}  // namespace hipconform::fp16
