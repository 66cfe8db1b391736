#pragma once

#include <memory>
#include <stdexcept>

#include "suites/numeric/golden_function.hpp"

// Typed expressions in the syntax of C++. One tree gives both the device's code and the host's
// value.
namespace hipconform::expression {

inline constexpr std::size_t max_characters = 2000;
inline constexpr unsigned max_depth = 48;

// A mistake in an expression's syntax or types.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The arithmetic types of C++. `char` and `long` have the formats of two of these.
inline constexpr std::array arithmetic_types{type::boolean, type::i8,  type::u8,  type::i16,
                                             type::u16,     type::i32, type::u32, type::i64,
                                             type::u64,     type::f32, type::f64};

// The type of a formula's values, which are never rounded.
inline constexpr ValueType real{"real", numeric::binary64};

inline bool is_same(const ValueType& a, const ValueType& b) { return a.spelling == b.spelling; }

enum class Kind {
  operand,
  constant,
  cast,
  call,
  conditional,
  // Unary operators.
  plus,
  negate,
  complement,
  logical_not,
  // Binary operators.
  multiply,
  divide,
  remainder,
  add,
  subtract,
  shift_left,
  shift_right,
  less,
  less_equal,
  greater,
  greater_equal,
  equal,
  not_equal,
  bit_and,
  bit_xor,
  bit_or,
  logical_and,
  logical_or,
};

struct Operator {
  Kind kind;
  std::string_view symbol;
  int precedence;  // The higher, the more tightly it binds.
};

inline constexpr int unary_precedence = 11;

inline constexpr auto operators = std::to_array<Operator>({
    {Kind::plus, "+", unary_precedence},
    {Kind::negate, "-", unary_precedence},
    {Kind::complement, "~", unary_precedence},
    {Kind::logical_not, "!", unary_precedence},
    {Kind::multiply, "*", 10},
    {Kind::divide, "/", 10},
    {Kind::remainder, "%", 10},
    {Kind::add, "+", 9},
    {Kind::subtract, "-", 9},
    {Kind::shift_left, "<<", 8},
    {Kind::shift_right, ">>", 8},
    {Kind::less, "<", 7},
    {Kind::less_equal, "<=", 7},
    {Kind::greater, ">", 7},
    {Kind::greater_equal, ">=", 7},
    {Kind::equal, "==", 6},
    {Kind::not_equal, "!=", 6},
    {Kind::bit_and, "&", 5},
    {Kind::bit_xor, "^", 4},
    {Kind::bit_or, "|", 3},
    {Kind::logical_and, "&&", 2},
    {Kind::logical_or, "||", 1},
});

constexpr const Operator& operator_of(Kind kind) {
  return operators.at(static_cast<std::size_t>(kind) - static_cast<std::size_t>(Kind::plus));
}

constexpr bool is_comparison(Kind kind) { return kind >= Kind::less && kind <= Kind::not_equal; }
constexpr bool is_shift(Kind kind) { return kind == Kind::shift_left || kind == Kind::shift_right; }

// The tree is as it was written: conversions that C++ implies have no node of their own.
struct Node {
  Kind kind;
  ValueType type;
  std::vector<Node> arguments;
  Bits value = 0;    // A constant's bits, or an operand's index.
  std::string text;  // A call's name, or the digits of a real constant.
  std::shared_ptr<const GoldenFunction> function;  // Of a call, unless its type is `real`.
  // What a binary operator converts both arguments to. A shift leaves its count as it is.
  ValueType common_type = type;
  unsigned depth = 1;
};

struct Expression {
  Node root;
  std::vector<ValueType> operands;  // The types of a, b, c and d, as far as there are any.
};

// These give each node its type by the rules of C++, and throw Error where those forbid it.

Node operand(std::size_t index, const ValueType& type);
// As a literal is, it is not negative, and has the type int or a wider one.
Node constant(const ValueType& type, Bits value);
Node cast(const ValueType& type, Node argument);
Node call(const std::string& name, const GoldenFunction& function, std::vector<Node> arguments);
Node conditional(Node condition, Node if_true, Node if_false);
Node unary(Kind kind, Node argument);
Node binary(Kind kind, Node left, Node right);
// For a formula.
Node real_call(const std::string& name, std::vector<Node> arguments);

// A node of the same kind as `node`, on other arguments.
Node rebuilt(const Node& node, std::vector<Node> arguments);

// What argument `index` is converted to before `node` uses it.
const ValueType& argument_type(const Node& node, std::size_t index);

std::size_t node_count(const Node& node);

// Whether `holds` is true of the node or of any below it.
bool any_node(const Node& node, const std::function<bool(const Node&)>& holds);

}  // namespace hipconform::expression
