#include <fmt/core.h>

#include <algorithm>

#include "suites/fp16/inputs.hpp"
#include "suites/fp16/table.hpp"
#include "suites/golden/operations.hpp"

namespace hipconform::fp16 {
namespace {

using golden::binary16;
using golden::Result;

const Rule ordered{"an ordered comparison: false if an operand is NaN", "IEEE 754, CUDA"};
const Rule unordered{"an unordered comparison: true if an operand is NaN", "IEEE 754, CUDA"};
const Rule as_for_float{"compares as float does: with a NaN operand only != is true",
                        "IEEE 754, C++"};
const Rule in_both_lanes{
    "true only if the comparison holds in both lanes; with a NaN only != holds", "IEEE 754, CUDA"};
const Rule classifying{"true for just that class of values; in a lane, true is 1.0",
                       "IEEE 754, CUDA"};

// The outcomes of a comparison for which a predicate is true.
struct Relation {
  std::string name;
  bool less;
  bool equal;
  bool greater;
  bool unordered = false;

  Relation or_unordered() const { return {name + "u", less, equal, greater, true}; }

  bool holds(Bits a, Bits b) const {
    const std::partial_ordering order = golden::compare(binary16, a, b);
    if (order == std::partial_ordering::unordered) return unordered;
    return (less && std::is_lt(order)) || (equal && std::is_eq(order)) ||
           (greater && std::is_gt(order));
  }

  // IEEE 754's "not equal" is true for a NaN. That __hne is not, only CUDA says.
  bool rests_on_cuda(Bits a, Bits b) const {
    return less && greater && !unordered && (binary16.is_nan(a) || binary16.is_nan(b));
  }

  // Without branches, on the low 16 bits of each operand: `truth` or 0.
  auto selector(std::uint32_t truth) const {
    return [if_less = less * truth, if_equal = equal * truth, if_greater = greater * truth,
            if_unordered = unordered * truth](std::uint32_t a, std::uint32_t b) {
      const auto size_a = static_cast<std::int32_t>(a & 0x7fff);
      const auto size_b = static_cast<std::int32_t>(b & 0x7fff);
      const std::int32_t x = (a & 0x8000) != 0 ? -size_a : size_a;
      const std::int32_t y = (b & 0x8000) != 0 ? -size_b : size_b;
      const std::uint32_t if_apart = x < y ? if_less : if_greater;
      const std::uint32_t if_ordered = x == y ? if_equal : if_apart;
      return std::max(size_a, size_b) > 0x7c00 ? if_unordered : if_ordered;
    };
  }
};

Bits truth_in(const ValueType& result) { return result.is_floating() ? binary16.one() : 1; }

ValueRule comparison(const Relation& relation, const ValueType& result) {
  const auto truth = static_cast<std::uint32_t>(truth_in(result));
  ValueRule rule{
      .name = fmt::format("compare {} f16 to {}", relation.name, short_name(result)),
      .signature = {result, {type::f16, type::f16}},
      .plain = [=](const Operands& x) { return Result{relation.holds(x[0], x[1]) ? truth : 0}; },
      .fast =
          [select = relation.selector(truth)](const Cases& cases, ResultWords& out) {
            golden::generate(cases.level, out[0].data(), cases.count, [=](std::size_t i) {
              return select(cases.word(0, i), cases.word(1, i));
            });
          }};
  if (relation.rests_on_cuda(binary16.nan(), 0)) {
    rule.rests_on_cuda = [=](const Operands& x) { return relation.rests_on_cuda(x[0], x[1]); };
  }
  return rule;
}

ValueRule comparison_of_both_lanes(const Relation& relation) {
  ValueRule rule{.name = fmt::format("compare {} f16x2", relation.name),
                 .signature = {type::boolean, {type::f16x2, type::f16x2}},
                 .plain =
                     [=](const Operands& x) {
                       return Result{relation.holds(x[0] & 0xffff, x[1] & 0xffff) &&
                                     relation.holds(x[0] >> 16, x[1] >> 16)};
                     },
                 .fast =
                     [select = relation.selector(1)](const Cases& cases, ResultWords& out) {
                       golden::generate(cases.level, out[0].data(), cases.count,
                                        [=](std::size_t i) {
                                          const std::uint32_t a = cases.word(0, i);
                                          const std::uint32_t b = cases.word(1, i);
                                          return select(a, b) & select(a >> 16, b >> 16);
                                        });
                     }};
  if (relation.rests_on_cuda(binary16.nan(), 0)) {
    rule.rests_on_cuda = [=](const Operands& x) {
      return relation.rests_on_cuda(x[0] & 0xffff, x[1] & 0xffff) ||
             relation.rests_on_cuda(x[0] >> 16, x[1] >> 16);
    };
  }
  return rule;
}

// `both` is the rule for an expression that is true if `relation` holds in both lanes.
std::vector<Sweep> in_each_lane(const std::string& expression, const Relation& relation,
                                const ValueRule& both) {
  const auto scalar = std::make_shared<const Sweep>(
      sweep_of("", comparison(relation, type::boolean), half_pairs()));
  const auto holds = [relation](Bits a, Bits b) { return relation.holds(a, b); };
  std::vector<Sweep> sweeps{sweep_of(expression, both, free_lane_pairs())};
  for (const unsigned lane : {0, 1}) {
    sweeps.push_back(sweep_of(expression, both, unmasked_lane(lane, relation.name, holds)));
    sweeps.back().like = {scalar};
  }
  return sweeps;
}

void add_functions(Table& table, const Relation& relation) {
  const Rule& rule = relation.unordered ? unordered : ordered;
  const std::string& name = relation.name;
  table.function("__h" + name, rule, comparison(relation, type::boolean), half_pairs());

  const std::string packed = "__h" + name + "2";
  Sweep lanes = lanewise_sweep_of(packed + "(a, b)", comparison(relation, type::f16), half_pairs());
  lanes.like = {std::make_shared<const Sweep>(
                    lanewise_sweep_of("", comparison(relation, type::boolean), half_pairs())),
                binary16.one()};
  table.add(packed, rule, {lanes});

  const std::string both = "__hb" + name + "2";
  table.add(both, rule,
            in_each_lane(both + "(a, b)", relation, comparison_of_both_lanes(relation)));
}

void add_operators(Table& table, const std::string& symbol, const Relation& relation) {
  const std::string expression = "a " + symbol + " b";
  table.add("__half::operator" + symbol, as_for_float,
            {sweep_of(expression, comparison(relation, type::boolean), half_pairs())});

  ValueRule both = comparison_of_both_lanes(relation);
  if (symbol != "==") {
    // What the operator means when the lanes disagree, only CUDA says.
    both.rests_on_cuda = [=](const Operands& x) {
      return relation.holds(x[0] & 0xffff, x[1] & 0xffff) != relation.holds(x[0] >> 16, x[1] >> 16);
    };
  }
  table.add("__half2::operator" + symbol, in_both_lanes, in_each_lane(expression, relation, both));
}

using ClassTest = bool (golden::FloatFormat::*)(Bits) const;

ValueRule classification(const std::string& name, ClassTest test, const ValueType& result) {
  ValueRule rule{.name = fmt::format("{} f16 to {}", name, short_name(result)),
                 .signature = {result, {type::f16}},
                 .plain = [test, truth = truth_in(result)](const Operands& x) {
                   return Result{(binary16.*test)(x[0]) ? truth : 0};
                 }};
  if (result.is_floating()) {
    rule.rests_on_cuda = [test](const Operands& x) { return (binary16.*test)(x[0]); };
  }
  return rule;
}

}  // namespace

void add_comparisons(Table& table) {
  struct Row {
    const char* symbol;
    Relation relation;
  };
  for (const Row& row : {
           Row{"==", {"eq", false, true, false}},
           Row{"!=", {"ne", true, false, true}},
           Row{"<=", {"le", true, true, false}},
           Row{">=", {"ge", false, true, true}},
           Row{"<", {"lt", true, false, false}},
           Row{">", {"gt", false, false, true}},
       }) {
    add_functions(table, row.relation);
    add_functions(table, row.relation.or_unordered());
    add_operators(table, row.symbol,
                  row.relation.name == "ne" ? row.relation.or_unordered() : row.relation);
  }

  const ClassTest nan = &golden::FloatFormat::is_nan;
  const ClassTest infinite = &golden::FloatFormat::is_infinite;
  table.function("__hisnan", classifying, classification("is NaN", nan, type::boolean), halves());
  table.lanewise("__hisnan2", classifying, classification("is NaN", nan, type::f16), halves());
  table.function("__hisinf", classifying, classification("is infinite", infinite, type::boolean),
                 halves());
  skip_on_nvidia(table.lanewise("__hisinf2", classifying,
                                classification("is infinite", infinite, type::f16), halves()),
                 "CUDA has no __hisinf2");
}

}  // namespace hipconform::fp16
