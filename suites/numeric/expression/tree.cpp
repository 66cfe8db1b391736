#include "suites/numeric/expression/tree.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace hipconform::expression {
namespace {

void require_arithmetic(const ValueType& type) {
  const auto is_it = [&](const ValueType& known) { return is_same(known, type); };
  if (!is_it(real) && std::ranges::none_of(arithmetic_types, is_it))
    throw Error(fmt::format("{} is not an arithmetic type", type.spelling));
}

void require_integer(Kind kind, const ValueType& type) {
  if (type.is_floating())
    throw Error(fmt::format("{} takes integers only", operator_of(kind).symbol));
}

ValueType promoted(const ValueType& type) {
  require_arithmetic(type);
  return type.is_floating() || type.bits() >= 32 ? type : type::i32;
}

// The usual arithmetic conversions.
ValueType common_type_of(const ValueType& left, const ValueType& right) {
  const auto rank = [](const ValueType& type) {
    if (type.is_floating()) return is_same(type, real) ? 1000 : 100 + type.bits();
    return type.bits() + (type.integer_format().is_signed ? 0 : 1);
  };
  return std::ranges::max(promoted(left), promoted(right), {}, rank);
}

Node node_of(Kind kind, const ValueType& type, std::vector<Node> arguments) {
  Node node{kind, type, std::move(arguments)};
  for (const Node& argument : node.arguments) node.depth = std::max(node.depth, argument.depth + 1);
  if (node.depth > max_depth) throw Error(fmt::format("it is nested more than {} deep", max_depth));
  return node;
}

// An initialiser list would copy each subtree.
template <class... Nodes>
std::vector<Node> list_of(Nodes&... nodes) {
  std::vector<Node> list;
  list.reserve(sizeof...(nodes));
  (list.push_back(std::move(nodes)), ...);
  return list;
}

}  // namespace

Node operand(std::size_t index, const ValueType& type) {
  return {.kind = Kind::operand, .type = type, .value = index};
}

Node constant(const ValueType& type, Bits value) {
  return {.kind = Kind::constant, .type = type, .value = value};
}

Node cast(const ValueType& type, Node argument) {
  require_arithmetic(type);
  require_arithmetic(argument.type);
  return node_of(Kind::cast, type, list_of(argument));
}

Node call(const std::string& name, const GoldenFunction& function, std::vector<Node> arguments) {
  if (arguments.size() != function.operands.size())
    throw Error(fmt::format("{} takes {}", name, counted(function.operands.size(), "argument")));
  for (std::size_t k = 0; k < arguments.size(); ++k) {
    if (is_same(arguments[k].type, function.operands[k])) continue;
    require_arithmetic(arguments[k].type);
    require_arithmetic(function.operands[k]);
  }
  Node node = node_of(Kind::call, function.result, std::move(arguments));
  node.text = name;
  node.function = std::make_shared<const GoldenFunction>(function);
  return node;
}

Node real_call(const std::string& name, std::vector<Node> arguments) {
  Node node = node_of(Kind::call, real, std::move(arguments));
  node.text = name;
  return node;
}

Node conditional(Node condition, Node if_true, Node if_false) {
  require_arithmetic(condition.type);
  const ValueType type = is_same(if_true.type, if_false.type)
                             ? if_true.type
                             : common_type_of(if_true.type, if_false.type);
  return node_of(Kind::conditional, type, list_of(condition, if_true, if_false));
}

Node unary(Kind kind, Node argument) {
  const ValueType type = promoted(argument.type);
  if (kind == Kind::complement) require_integer(kind, type);
  return node_of(kind, kind == Kind::logical_not ? type::boolean : type, list_of(argument));
}

Node binary(Kind kind, Node left, Node right) {
  ValueType common = common_type_of(left.type, right.type);
  if (kind == Kind::remainder || is_shift(kind) || (kind >= Kind::bit_and && kind <= Kind::bit_or))
    require_integer(kind, common);
  if (is_shift(kind)) common = promoted(left.type);
  if (kind == Kind::logical_and || kind == Kind::logical_or) common = type::boolean;
  Node node = node_of(kind, is_comparison(kind) ? type::boolean : common, list_of(left, right));
  node.common_type = common;
  return node;
}

Node rebuilt(const Node& node, std::vector<Node> arguments) {
  const auto take = [&](std::size_t index) { return std::move(arguments.at(index)); };
  switch (node.kind) {
    case Kind::operand:
    case Kind::constant: return node;
    case Kind::cast: return cast(node.type, take(0));
    case Kind::call:
      return node.function ? call(node.text, *node.function, std::move(arguments))
                           : real_call(node.text, std::move(arguments));
    case Kind::conditional: return conditional(take(0), take(1), take(2));
    default: break;
  }
  return arguments.size() == 1 ? unary(node.kind, take(0)) : binary(node.kind, take(0), take(1));
}

const ValueType& argument_type(const Node& node, std::size_t index) {
  if (node.function) return node.function->operands[index];
  if (node.kind == Kind::conditional && index == 0) return type::boolean;
  return is_shift(node.kind) && index == 1 ? node.arguments[1].type : node.common_type;
}

std::size_t node_count(const Node& node) {
  std::size_t count = 1;
  for (const Node& argument : node.arguments) count += node_count(argument);
  return count;
}

bool any_node(const Node& node, const std::function<bool(const Node&)>& holds) {
  return holds(node) || std::ranges::any_of(node.arguments, [&](const Node& argument) {
           return any_node(argument, holds);
         });
}

}  // namespace hipconform::expression
