#include "suites/numeric/expression/generator.hpp"

#include <algorithm>
#include <bit>

#include "suites/numeric/expression/defined_cases.hpp"
#include "suites/numeric/expression/evaluate.hpp"

namespace hipconform::expression {
namespace {

using numeric::low_bits;
using enum Kind;

// Each draw is a statement of its own, since C++ leaves open in which order arguments are
// evaluated.
class Generator {
 public:
  Generator(Random& random, bool with_floating_point)
      : random_(random),
        with_floating_point_(with_floating_point),
        operands_(2 + below(3), type::i32) {
    for (ValueType& type : operands_) type = any_type();
  }

  Expression expression() { return {node(2 + below(3)), operands_}; }

 private:
  unsigned below(std::size_t count) { return static_cast<unsigned>(random_() % count); }

  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

  ValueType integer_type() { return arithmetic_types.at(1 + below(8)); }

  ValueType any_type() {
    return with_floating_point_ && below(2) == 0 ? one_of({type::f32, type::f32, type::f64})
                                                 : integer_type();
  }

  static Node int_constant(Bits value) { return expression::constant(type::i32, value); }

  // Literals have no sign, and none is infinite.
  Node literal(const ValueType& type) {
    Bits value = draw_value(type, random_);
    if (type.is_floating()) {
      const numeric::FloatFormat format = type.float_format();
      value = format.is_finite(value) ? format.magnitude(value) : format.one();
    } else {
      value &= type.integer_format().highest();
    }
    Node node = expression::constant(type, value);
    return below(4) == 0 ? unary(negate, std::move(node)) : node;
  }

  Node literal_beside(const Node& other) {
    if (other.type.is_floating()) return literal(other.type);
    return literal(one_of({type::i32, type::i32, type::u32, type::i64, type::u64}));
  }

  Node leaf() {
    const std::size_t index = below(operands_.size());
    return expression::operand(index, operands_[index]);
  }

  Node integer(unsigned depth) {
    Node value = node(depth);
    if (!value.type.is_floating()) return value;
    return expression::cast(integer_type(), std::move(value));
  }

  Node masked(Node value) {
    const unsigned width =
        one_of({1U, 4U, 7U, 8U, 8U, 15U, 16U, 16U, 23U, 24U, 24U, 31U, 32U, 1 + below(48)});
    const Bits mask = low_bits(width) << one_of({0, 0, 0, 0, 8, 16});
    const ValueType type = mask >> 32 != 0 ? type::u64 : type::u32;
    return binary(bit_and, std::move(value),
                  expression::constant(mask >> 31 != 0 ? type : type::i32, mask));
  }

  Node shift(unsigned depth) {
    Node value = integer(depth);
    const Kind kind = one_of({shift_left, shift_right});
    const unsigned width = std::max(32U, value.type.bits());
    if (kind == shift_left && below(4) != 0)
      value = expression::cast(width == 32 ? type::u32 : type::u64, std::move(value));
    Node count = below(3) == 0
                     ? binary(bit_and, integer(depth), int_constant(width - 1))
                     : int_constant(one_of({8U, 16U, 24U, width - 1, below(width), below(width)}));
    return binary(kind, std::move(value), std::move(count));
  }

  Node second_argument(const Node& first, unsigned depth, bool integers_only) {
    if (below(4) == 0) return literal_beside(first);
    return integers_only ? integer(depth) : node(depth);
  }

  Node operation(std::initializer_list<Kind> kinds, unsigned depth, bool integers_only) {
    Node left = integers_only ? integer(depth) : node(depth);
    Node right = second_argument(left, depth, integers_only);
    return binary(one_of(kinds), std::move(left), std::move(right));
  }

  Node comparison(unsigned depth) {
    return operation({less, less_equal, greater, greater_equal, equal, not_equal}, depth, false);
  }

  // With the compared values as its arms, it is a minimum or a maximum.
  Node select(unsigned depth) {
    Node condition = comparison(depth);
    if (below(2) == 0)
      return expression::conditional(condition, condition.arguments[0], condition.arguments[1]);
    Node if_true = node(depth);
    Node if_false = second_argument(if_true, depth, false);
    return expression::conditional(std::move(condition), std::move(if_true), std::move(if_false));
  }

  Node any_unary(unsigned depth) {
    const Kind kind = one_of({negate, negate, complement, complement, logical_not});
    return unary(kind, kind == complement ? integer(depth) : node(depth));
  }

  Node inner_node(unsigned depth) {
    const unsigned choice = below(32);
    if (choice < 6) return operation({add, subtract}, depth, false);
    if (choice < 10) return operation({multiply}, depth, false);
    if (choice < 12) return operation({divide}, depth, false);
    if (choice < 13) return operation({remainder}, depth, true);
    if (choice < 16) return operation({bit_and, bit_or, bit_xor}, depth, true);
    if (choice < 19) return masked(integer(depth));
    if (choice < 22) return shift(depth);
    if (choice < 25) return select(depth);
    if (choice < 26) return any_unary(depth);
    if (choice < 27)
      return below(2) == 0 ? comparison(depth) : operation({logical_and, logical_or}, depth, false);
    const ValueType type = any_type();
    return expression::cast(type, node(depth));
  }

  Node node(unsigned depth) {
    if (depth == 0 || below(8) == 0) return leaf();
    if (!earlier_.empty() && below(12) == 0) return earlier_[below(earlier_.size())];
    Node made = inner_node(depth - 1);
    if (depth <= 2) earlier_.push_back(made);
    return made;
  }

  Random& random_;
  bool with_floating_point_;
  std::vector<ValueType> operands_;
  std::vector<Node> earlier_;
};

// One that is seldom defined, or has few values, would test little.
bool is_worth_running(const Expression& expression, Random& random) {
  constexpr std::size_t tries = 64;
  const std::size_t size = node_count(expression.root);
  if (size < 5 || size > 60) return false;
  std::vector<Bits> values;
  for (std::size_t k = 0; k < tries; ++k) {
    if (const auto value = plain_value(expression.root, draw_case(expression.operands, random)))
      values.push_back(value->bits);
  }
  std::ranges::sort(values);
  return values.size() >= tries / 3 && std::ranges::unique(values).begin() - values.begin() >= 8;
}

}  // namespace

Expression generate(Random& random, bool with_floating_point) {
  const auto is_floating = [](const Node& node) { return node.type.is_floating(); };
  for (;;) {
    Expression expression = Generator(random, with_floating_point).expression();
    if (any_node(expression.root, is_floating) == with_floating_point &&
        is_worth_running(expression, random)) {
      return expression;
    }
  }
}

std::vector<Operands> draw_defined_cases(const Expression& expression, std::size_t count,
                                         Random& random) {
  constexpr std::size_t tries_per_case = 64;
  std::vector<Operands> cases;
  for (std::size_t k = 0; k < tries_per_case * count && cases.size() < count; ++k) {
    const Operands x = draw_case(expression.operands, random);
    if (plain_value(expression.root, x)) cases.push_back(x);
  }
  return cases;
}

}  // namespace hipconform::expression
