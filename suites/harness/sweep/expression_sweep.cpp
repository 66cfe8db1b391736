#include "suites/harness/sweep/expression_sweep.hpp"

#include "suites/numeric/expression/defined_cases.hpp"
#include "suites/numeric/expression/evaluate.hpp"
#include "suites/numeric/expression/text.hpp"

namespace hipconform {

Sweep sweep_of(const expression::Expression& expression) {
  using expression::Kind;
  using expression::Node;
  const Node& root = expression.root;
  Oracle oracle = oracle_of(expression);
  const auto is_floating_step = [&root](const Node& node) {
    return &node != &root && node.type.is_floating() && node.depth > 1;
  };
  const bool has_floating_steps = any_node(root, is_floating_step);
  if (has_floating_steps) oracle.voided_by |= loose_floating_point;
  if (any_node(root, [](const Node& node) {
        return node.kind == Kind::divide && node.type.is_floating();
      }))
    oracle.voided_by |= {Relaxation::approximate_math, Relaxation::inexact_division};

  Sweep sweep = sweep_of(source_of(root), std::move(oracle), defined_cases_of(expression));
  sweep.shown = typed_source_of(root);
  if (has_floating_steps)
    sweep.options = {.amd = {"-ffp-contract=off"}, .nvidia = {"--fmad=false"}};
  return sweep;
}

}  // namespace hipconform
