#include "suites/numeric/expression/reduction.hpp"

#include <algorithm>
#include <set>

#include "suites/numeric/expression/evaluate.hpp"
#include "suites/numeric/expression/text.hpp"

namespace hipconform::expression {
namespace {

// Stands for a new operand until the operands are numbered again.
constexpr std::size_t new_operand = std::tuple_size_v<Operands>;

// Every tree that differs from `node` in that one subtree is among `replacements_of` it.
std::vector<Node> variants_of(
    const Node& node, const std::function<std::vector<Node>(const Node&)>& replacements_of) {
  std::vector<Node> variants = replacements_of(node);
  for (std::size_t k = 0; k < node.arguments.size(); ++k) {
    for (Node& changed : variants_of(node.arguments[k], replacements_of)) {
      std::vector<Node> arguments = node.arguments;
      arguments[k] = std::move(changed);
      try {
        variants.push_back(rebuilt(node, std::move(arguments)));
      } catch (const Error&) {
        continue;  // The operator does not take the new type.
      }
    }
  }
  return variants;
}

// Numbers the operands in the order of their first use. `sources` gets their old numbers.
void renumber(Node& node, std::vector<Node>& sources) {
  for (Node& argument : node.arguments) renumber(argument, sources);
  if (node.kind != Kind::operand) return;
  const auto index = std::ranges::find(sources, node.value, &Node::value) - sources.begin();
  if (index == std::ssize(sources)) sources.push_back(node);
  node.value = index;
}

// A new operand holds its value in `text`, since several variants of one tree may each have one.
std::optional<Instance> instance_of(Node root, const Operands& operands) {
  std::vector<Node> sources;
  renumber(root, sources);
  if (sources.empty() || sources.size() > operands.size()) return std::nullopt;
  Instance instance{{std::move(root), {}}, {}};
  for (std::size_t k = 0; k < sources.size(); ++k) {
    const Node& source = sources[k];
    instance.expression.operands.push_back(source.type);
    instance.operands.at(k) =
        source.value >= new_operand ? std::stoull(source.text) : operands.at(source.value);
  }
  if (!plain_value(instance.expression.root, instance.operands)) return std::nullopt;
  return instance;
}

}  // namespace

// A subtree gives way to one of its own arguments, or to a new operand that has its value.
std::vector<Instance> reductions_of(const Instance& instance) {
  const auto replacements_of = [&](const Node& node) {
    std::vector<Node> smaller = node.arguments;
    const std::optional<numeric::Result> value = plain_value(node, instance.operands);
    if (value && !node.arguments.empty())
      smaller.emplace_back(operand(new_operand, node.type)).text = std::to_string(value->bits);
    return smaller;
  };
  std::vector<Instance> reductions;
  std::set<std::pair<std::string, Operands>> seen;
  for (Node& variant : variants_of(instance.expression.root, replacements_of)) {
    std::optional<Instance> reduction = instance_of(std::move(variant), instance.operands);
    if (reduction &&
        seen.emplace(declaration_of(reduction->expression), reduction->operands).second)
      reductions.push_back(std::move(*reduction));
  }
  std::ranges::stable_sort(reductions, {},
                           [](const Instance& one) { return node_count(one.expression.root); });
  return reductions;
}

// A value is simpler if it has fewer bits set.
std::vector<Operands> simpler_cases(const Instance& instance) {
  std::vector<Operands> cases;
  for (std::size_t k = 0; k < instance.expression.operands.size(); ++k) {
    const Bits value = instance.operands.at(k);
    std::vector<Bits> simpler{0};
    for (unsigned bit = 64; bit-- > 0;) simpler.push_back(value & Bits{1} << bit);
    for (unsigned bit = 64; bit-- > 0;) simpler.push_back(value & ~(Bits{1} << bit));
    for (const Bits other : simpler) {
      Operands x = instance.operands;
      x.at(k) = other;
      if (other != value && plain_value(instance.expression.root, x)) cases.push_back(x);
    }
  }
  return cases;
}

}  // namespace hipconform::expression
