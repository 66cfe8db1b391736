#include <fmt/format.h>

#include <bit>

#include "base/text.hpp"
#include "suites/numeric/expression/text.hpp"

namespace hipconform::expression {
namespace {

std::string literal(const Node& node) {
  if (is_same(node.type, real)) return node.text;
  const bool wide = node.type.bits() == 64;
  if (!node.type.is_floating()) {
    const std::string digits =
        node.value < 255 ? std::to_string(node.value) : fmt::format("{:#x}", node.value);
    return digits + (node.type.integer_format().is_signed ? "" : "u") + (wide ? "ll" : "");
  }
  std::string digits =
      wide ? fmt::to_string(std::bit_cast<double>(node.value))
           : fmt::to_string(std::bit_cast<float>(static_cast<std::uint32_t>(node.value)));
  if (digits.find_first_of(".e") == std::string::npos) digits += ".0";
  return wide ? digits : digits + "f";
}

bool is_binary(const Node& node) { return node.kind >= Kind::multiply; }

// Only a product in a sum goes without parentheses, so that no reader needs a table of precedence.
bool needs_parentheses(const Node& parent, const Node& child) {
  if (parent.kind == Kind::call) return false;
  const auto is_sign = [](const Node& node) {
    return node.kind == Kind::plus || node.kind == Kind::negate;
  };
  if (!is_binary(child))
    return child.kind == Kind::conditional || (is_sign(parent) && is_sign(child));
  if (parent.kind == Kind::conditional) return !is_comparison(child.kind);
  return child.kind != Kind::multiply ||
         (parent.kind != Kind::add && parent.kind != Kind::subtract);
}

std::string print(const Node& node, bool with_types) {
  std::vector<std::string> parts;
  for (const Node& argument : node.arguments) {
    const bool is_plain =
        node.kind == Kind::cast && argument.depth == 1 && is_same(argument.type, type::i32);
    const std::string part = print(argument, with_types && !is_plain);
    parts.push_back(needs_parentheses(node, argument) ? "(" + part + ")" : part);
  }
  switch (node.kind) {
    case Kind::operand:
      return (with_types ? fmt::format("({})", node.type.spelling) : "") + "abcd"[node.value];
    case Kind::constant: return literal(node);
    case Kind::cast: return fmt::format("({}){}", node.type.spelling, parts[0]);
    case Kind::call: return fmt::format("{}({})", node.text, joined(parts, ", "));
    case Kind::conditional: return fmt::format("{} ? {} : {}", parts[0], parts[1], parts[2]);
    default: break;
  }
  const std::string_view symbol = operator_of(node.kind).symbol;
  return is_binary(node) ? fmt::format("{} {} {}", parts[0], symbol, parts[1])
                         : fmt::format("{}{}", symbol, parts[0]);
}

}  // namespace

std::string source_of(const Node& node) { return print(node, false); }

std::string typed_source_of(const Node& node) { return print(node, true); }

std::string declaration_of(const Expression& expression) {
  std::vector<std::string> operands(expression.operands.size());
  for (std::size_t k = 0; k < operands.size(); ++k)
    operands[k] = fmt::format("{} {}", expression.operands[k].spelling, "abcd"[k]);
  return joined(operands, ", ") + ": " + source_of(expression.root);
}

}  // namespace hipconform::expression
