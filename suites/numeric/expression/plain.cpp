// The plain evaluator. It computes on integers that are too wide to overflow.
#include <algorithm>

#include "suites/numeric/expression/evaluate.hpp"
#include "suites/numeric/expression/text.hpp"
#include "suites/numeric/operations.hpp"

namespace hipconform::expression {
namespace {

using numeric::FloatFormat;
using numeric::IntegerFormat;
using numeric::low_bits;
using numeric::Result;
using Value = std::optional<Result>;
using numeric::Integer;

Integer integer_of(const ValueType& type, Bits bits) {
  return type.integer_format().value_of(bits);
}

Result wrapped(const ValueType& type, Integer value) {
  return {static_cast<Bits>(value) & low_bits(type.bits())};
}

// Unsigned arithmetic wraps, and signed overflow is undefined.
Value arithmetic_result(const ValueType& type, Integer value) {
  const Result result = wrapped(type, value);
  if (type.integer_format().is_signed && integer_of(type, result.bits) != value)
    return std::nullopt;
  return result;
}

Value converted(const ValueType& from, const ValueType& to, Result value) {
  if (from.format == to.format) return value;
  const Bits bits = value.bits;
  if (to.is_bool())
    return Result{from.is_floating() ? !from.float_format().is_zero(bits) : bits != 0};
  if (!from.is_floating()) {
    return to.is_floating() ? convert(from.integer_format(), to.float_format(), bits)
                            : wrapped(to, integer_of(from, bits));
  }
  if (to.is_floating()) return convert(from.float_format(), to.float_format(), bits);
  const Result whole =
      convert(from.float_format(), to.integer_format(), bits, numeric::Rounding::toward_zero);
  return whole.trait == numeric::Trait::out_of_range ? Value() : whole;
}

numeric::Relation relation_of(Kind kind) {
  using enum Kind;
  return {.less = kind == less || kind == less_equal || kind == not_equal,
          .equal = kind == less_equal || kind == greater_equal || kind == equal,
          .greater = kind == greater || kind == greater_equal || kind == not_equal,
          .unordered = kind == not_equal};
}

Result on_floats(Kind kind, FloatFormat format, Bits a, Bits b) {
  switch (kind) {
    case Kind::multiply: return multiply(format, a, b);
    case Kind::divide: return divide(format, a, b);
    case Kind::add: return add(format, a, b);
    case Kind::subtract: return subtract(format, a, b);
    default: return {holds(relation_of(kind), format, a, b)};
  }
}

// A signed value may be shifted into the sign bit, but no further.
Value shifted(Kind kind, const ValueType& type, Integer value, Integer count) {
  if (count < 0 || count >= type.bits()) return std::nullopt;
  if (kind == Kind::shift_right) return wrapped(type, value >> count);
  const numeric::Wide whole = static_cast<numeric::Wide>(value) << count;
  if (type.integer_format().is_signed && (value < 0 || whole >> type.bits() != 0))
    return std::nullopt;
  return wrapped(type, static_cast<Integer>(whole));
}

Value on_integers(Kind kind, const ValueType& type, Integer a, Integer b) {
  switch (kind) {
    case Kind::multiply:
      return arithmetic_result(type, static_cast<Integer>(static_cast<numeric::Wide>(a) *
                                                          static_cast<numeric::Wide>(b)));
    case Kind::divide:
    case Kind::remainder:
      if (b == 0 || !arithmetic_result(type, a / b)) return std::nullopt;
      return wrapped(type, kind == Kind::divide ? a / b : a % b);
    case Kind::add: return arithmetic_result(type, a + b);
    case Kind::subtract: return arithmetic_result(type, a - b);
    case Kind::shift_left:
    case Kind::shift_right: return shifted(kind, type, a, b);
    case Kind::bit_and: return wrapped(type, a & b);
    case Kind::bit_xor: return wrapped(type, a ^ b);
    case Kind::bit_or: return wrapped(type, a | b);
    default: break;
  }
  const numeric::Relation relation = relation_of(kind);
  return Result{(a < b && relation.less) || (a == b && relation.equal) ||
                (a > b && relation.greater)};
}

Value on_one(Kind kind, const ValueType& type, Result a) {
  switch (kind) {
    case Kind::negate:
      return type.is_floating() ? Result{a.bits ^ type.float_format().sign()}
                                : arithmetic_result(type, -integer_of(type, a.bits));
    case Kind::complement: return wrapped(type, ~integer_of(type, a.bits));
    case Kind::logical_not: return Result{a.bits ^ 1};
    default: return a;  // A cast or a unary plus only converts.
  }
}

Value argument_of(const Node& node, std::size_t index, const Operands& x) {
  const Node& argument = node.arguments[index];
  const Value value = plain_value(argument, x);
  return value ? converted(argument.type, argument_type(node, index), *value) : std::nullopt;
}

Value call_value(const Node& node, const Operands& x) {
  Operands arguments{};
  for (std::size_t k = 0; k < node.arguments.size(); ++k) {
    const Value argument = argument_of(node, k, x);
    if (!argument) return std::nullopt;
    arguments.at(k) = argument->bits;
  }
  return node.function->reference(arguments);
}

bool is_signed_integer(const ValueType& type) {
  return !type.is_floating() && type.integer_format().is_signed;
}

double seconds_per_case(const Node& node) {
  constexpr double for_a_step = 1.5e-10;
  constexpr double for_a_division = 1.5e-9;
  double seconds =
      node.kind == Kind::divide || node.kind == Kind::remainder ? for_a_division : for_a_step;
  if (node.function) seconds = node.function->seconds_per_case();
  for (const Node& argument : node.arguments) seconds += seconds_per_case(argument);
  return seconds;
}

}  // namespace

Value plain_value(const Node& node, const Operands& operands) {
  if (node.kind == Kind::operand) return Result{operands.at(node.value)};
  if (node.kind == Kind::constant) return Result{node.value};
  if (node.kind == Kind::call) return call_value(node, operands);
  const Value first = argument_of(node, 0, operands);
  if (!first) return std::nullopt;
  // These three evaluate only what decides their value.
  const bool is_true = first->bits != 0;
  if (node.kind == Kind::conditional) return argument_of(node, is_true ? 1 : 2, operands);
  if (node.kind == Kind::logical_and) return is_true ? argument_of(node, 1, operands) : first;
  if (node.kind == Kind::logical_or) return is_true ? first : argument_of(node, 1, operands);

  const ValueType& type = node.common_type;
  if (node.arguments.size() == 1) return on_one(node.kind, type, *first);
  const Value second = argument_of(node, 1, operands);
  if (!second) return std::nullopt;
  if (type.is_floating())
    return on_floats(node.kind, type.float_format(), first->bits, second->bits);
  return on_integers(node.kind, type, integer_of(type, first->bits),
                     integer_of(argument_type(node, 1), second->bits));
}

bool may_be_undefined(const Node& node) {
  return any_node(node, [](const Node& step) {
    for (std::size_t k = 0; k < step.arguments.size(); ++k) {
      const ValueType& to = argument_type(step, k);
      if (step.arguments[k].type.is_floating() && !to.is_floating() && !to.is_bool()) return true;
    }
    using enum Kind;
    if (step.kind == divide || step.kind == remainder) return !step.type.is_floating();
    const bool can_overflow =
        step.kind == negate || step.kind == multiply || step.kind == add || step.kind == subtract;
    return is_shift(step.kind) || (can_overflow && is_signed_integer(step.type));
  });
}

Oracle oracle_of(const Expression& expression) {
  const auto shared = std::make_shared<const Expression>(expression);
  const ValueType& result = expression.root.type;
  const auto reference = [shared](const Operands& x) {
    if (const Value value = plain_value(shared->root, x)) return *value;
    throw std::domain_error("a case of " + declaration_of(*shared) + " has undefined behaviour");
  };
  return exactly(
      {.name = source_of(expression.root),
       .result = result,
       .operands = expression.operands,
       .equivalence = result.is_floating() ? Equivalence::any_nan : Equivalence::identical,
       .reference = reference,
       .fast = [shared](const Cases& cases,
                        ResultWords& out) { vector_values(*shared, cases, out); },
       .cost = seconds_per_case(expression.root)});
}

}  // namespace hipconform::expression
