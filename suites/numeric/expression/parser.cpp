#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <utility>

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "suites/numeric/expression/formula.hpp"
#include "suites/numeric/expression/text.hpp"

namespace hipconform::expression {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

const ValueType* type_named(std::string_view name) {
  const auto* found = std::ranges::find(
      arithmetic_types, name == "unsigned" ? "unsigned int" : name, &ValueType::spelling);
  return found == arithmetic_types.end() ? nullptr : found;
}

// Whether all of `text` is one number that `value` can hold.
template <class Number, class Format>
bool read_whole(std::string_view text, Number& value, Format format) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, format);
  return error == std::errc() && end == text.data() + text.size();
}

std::optional<Node> integer_literal(std::string_view text) {
  const bool hex = text.starts_with("0x");
  const std::size_t end = std::min(text.find_first_of("ul"), text.size());
  const std::string_view suffix = text.substr(end);
  const std::string_view digits = text.substr(0, end).substr(hex ? 2 : 0);
  const bool octal = !hex && digits.size() > 1 && digits[0] == '0';
  Bits value = 0;
  if (octal || !read_whole(digits, value, hex ? 16 : 10) ||
      (!suffix.empty() && suffix != "u" && suffix != "ll" && suffix != "ull")) {
    return std::nullopt;
  }
  for (const ValueType& type : {type::i32, type::u32, type::i64, type::u64}) {
    const numeric::IntegerFormat format = type.integer_format();
    const bool sign_fits = suffix.starts_with('u') ? !format.is_signed : format.is_signed || hex;
    if (sign_fits && value <= format.highest() && (type.bits() == 64 || !suffix.ends_with("ll")))
      return constant(type, value);
  }
  return std::nullopt;
}

std::optional<Node> floating_literal(std::string_view text) {
  const bool hex = text.starts_with("0x");
  const auto format = hex ? std::chars_format::hex : std::chars_format::general;
  text.remove_prefix(hex ? 2 : 0);
  if (float single = 0;
      text.ends_with('f') && read_whole(text.substr(0, text.size() - 1), single, format)) {
    return constant(type::f32, std::bit_cast<std::uint32_t>(single));
  }
  double value = 0;
  if (!read_whole(text, value, format)) return std::nullopt;
  return constant(type::f64, std::bit_cast<Bits>(value));
}

// A formula that was copied from device code may have the suffix f.
std::optional<Node> real_literal(std::string_view text) {
  if (text.ends_with('f')) text.remove_suffix(1);
  double value = 0;
  if (!read_whole(text, value, std::chars_format::general)) return std::nullopt;
  Node node = constant(real, std::bit_cast<Bits>(value));
  node.text = text;
  return node;
}

class Parser {
 public:
  // With no `functions`, it reads a formula.
  Parser(std::string_view text, const std::vector<ValueType>& operands, const Functions* functions)
      : text_(text), rest_(text), operands_(operands), functions_(functions) {}

  Node whole() {
    if (text_.size() > max_characters)
      throw Error(fmt::format("it is longer than {} characters", max_characters));
    try {
      Node root = read_conditional();
      if (!rest().empty()) throw Error("expected an operator");
      return root;
    } catch (const Error& error) {
      if (rest().empty()) throw Error(fmt::format("at its end, {}", error.what()));
      throw Error(fmt::format("at \"{}\", {}", clipped(rest(), 24), error.what()));
    }
  }

 private:
  bool is_formula() const { return functions_ == nullptr; }

  std::string_view rest() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    return rest_;
  }

  bool take(std::string_view symbol) {
    if (!rest().starts_with(symbol)) return false;
    rest_.remove_prefix(symbol.size());
    return true;
  }

  void expect(std::string_view symbol) {
    if (!take(symbol)) throw Error(fmt::format("expected \"{}\"", symbol));
  }

  // The longest that the text goes on with, or null.
  const Operator* next_operator(bool is_unary) {
    const Operator* found = nullptr;
    for (const Operator& candidate : operators) {
      if ((candidate.precedence == unary_precedence) == is_unary &&
          rest().starts_with(candidate.symbol) &&
          (found == nullptr || candidate.symbol.size() > found->symbol.size())) {
        found = &candidate;
      }
    }
    if (is_formula() && (rest().starts_with('^') || rest().starts_with("**")))
      throw Error("write a power as pow(x, y)");
    return found;
  }

  // Parentheses add no node, so the tree's own limit would not stop the recursion.
  Node nested(Node (Parser::*read)()) {
    if (++nesting_ > 2 * max_depth)
      throw Error(fmt::format("it is nested more than {} deep", max_depth));
    Node node = (this->*read)();
    --nesting_;
    return node;
  }

  Node read_conditional() {
    Node condition = read_binary(1);
    if (!take("?")) return condition;
    Node if_true = nested(&Parser::read_conditional);
    expect(":");
    return conditional(std::move(condition), std::move(if_true), nested(&Parser::read_conditional));
  }

  Node read_binary(int lowest_precedence) {
    Node left = read_unary();
    for (const Operator* next = nullptr;
         (next = next_operator(false)) != nullptr && next->precedence >= lowest_precedence;) {
      expect(next->symbol);
      Node right = read_binary(next->precedence + 1);
      left = require_real(binary(next->kind, std::move(left), std::move(right)));
    }
    return left;
  }

  // Arithmetic on two comparisons would be that of integers.
  Node require_real(Node node) const {
    if (is_formula() && !is_same(node.type, real) && !node.type.is_bool())
      throw Error("a formula has no arithmetic on comparisons alone");
    return node;
  }

  Node read_unary() {
    if (const Operator* next = next_operator(true)) {
      expect(next->symbol);
      return require_real(unary(next->kind, nested(&Parser::read_unary)));
    }
    if (!take("(")) return read_primary();
    if (const ValueType* type = type_named(rest().substr(0, rest().find(')')))) {
      if (is_formula()) throw Error("a formula is over the real numbers, and has no casts");
      rest_.remove_prefix(std::min(rest_.find(')'), rest_.size()));
      expect(")");
      return cast(*type, nested(&Parser::read_unary));
    }
    Node inner = nested(&Parser::read_conditional);
    expect(")");
    return inner;
  }

  Node read_primary() {
    const std::string_view text = rest();
    if (!text.empty() && (is_digit(text[0]) || text[0] == '.')) return read_literal();
    std::size_t length = 0;
    while (length < text.size() &&
           (is_name_character(text[length]) || text.substr(length).starts_with("::"))) {
      length += text[length] == ':' ? 2 : 1;
    }
    if (length == 0) throw Error("expected a value");
    const std::string name(text.substr(0, length));
    rest_.remove_prefix(length);
    if (take("(")) return read_call(name, text);
    if (const auto index = static_cast<std::size_t>(name[0] - 'a');
        length == 1 && index < operands_.size()) {
      return operand(index, is_formula() ? real : operands_[index]);
    }
    if (is_formula() && name == "pi") return real_call(name, {});
    rest_ = text;
    throw Error(fmt::format("{} is no operand; {}", clipped(name, 40),
                            operands_.size() == 1
                                ? "the only one is a"
                                : fmt::format("they are a to {}", "-abcd"[operands_.size()])));
  }

  Node read_literal() {
    const bool hex = rest_.starts_with("0x");
    const std::string_view exponent_marks = hex ? "p" : "eE";
    std::size_t length = 1;
    for (; length < rest_.size(); ++length) {
      const char c = rest_[length];
      const bool is_exponent_sign =
          (c == '+' || c == '-') && exponent_marks.find(rest_[length - 1]) != std::string::npos;
      if (!is_name_character(c) && c != '.' && !is_exponent_sign) break;
    }
    const std::string_view text = rest_.substr(0, length);
    const bool is_floating = text.find_first_of(hex ? "p" : ".eE") != std::string::npos;
    const auto read_typed = is_floating ? floating_literal : integer_literal;
    std::optional<Node> node = is_formula() ? real_literal(text) : read_typed(text);
    if (!node) throw Error("expected a number");
    rest_.remove_prefix(length);
    return std::move(*node);
  }

  // `start` is the text from the name on.
  Node read_call(const std::string& name, std::string_view start) {
    std::vector<Node> arguments;
    do {
      arguments.push_back(nested(&Parser::read_conditional));
    } while (take(","));
    expect(")");
    const std::string_view after = std::exchange(rest_, start);
    Node node = is_formula() ? real_function_call(name, std::move(arguments))
                             : typed_call(name, std::move(arguments));
    rest_ = after;
    return node;
  }

  Node typed_call(const std::string& name, std::vector<Node> arguments) const {
    const GoldenFunction* function = *functions_ ? (*functions_)(name) : nullptr;
    if (function == nullptr) throw Error("there is no function " + clipped(name, 40));
    return call(name, *function, std::move(arguments));
  }

  static Node real_function_call(const std::string& name, std::vector<Node> arguments) {
    const std::optional<std::size_t> arity = arity_of_real_function(name);
    if (!arity) {
      throw Error(fmt::format("there is no function {}{}", clipped(name, 40),
                              did_you_mean(name, real_function_names())));
    }
    if (*arity != arguments.size())
      throw Error(fmt::format("{} takes {}", name, counted(*arity, "argument")));
    return real_call(name, std::move(arguments));
  }

  std::string_view text_;
  std::string_view rest_;
  const std::vector<ValueType>& operands_;
  const Functions* functions_;
  unsigned nesting_ = 0;
};

}  // namespace

Expression parse(std::string_view text, std::vector<ValueType> operands,
                 const Functions& functions) {
  Node root = Parser(text, operands, &functions).whole();
  return {std::move(root), std::move(operands)};
}

Expression parse_formula(std::string_view text, std::vector<ValueType> operands) {
  Node root = Parser(text, operands, nullptr).whole();
  return {std::move(root), std::move(operands)};
}

Expression parse_declaration(std::string_view text) {
  const std::size_t colon = text.find(": ");
  std::vector<ValueType> operands;
  for (const std::string_view declared : split(text.substr(0, colon), ", ")) {
    const ValueType* type = type_named(declared.substr(0, declared.rfind(' ')));
    if (type == nullptr || colon == std::string_view::npos ||
        operands.size() == std::tuple_size_v<Operands>) {
      throw Error("it does not begin with its operands, as \"int a, int b: a + b\" does");
    }
    operands.push_back(*type);
  }
  return parse(text.substr(colon + 2), std::move(operands));
}

}  // namespace hipconform::expression
