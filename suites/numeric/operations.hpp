#pragma once

#include <bit>
#include <string>

#include "suites/numeric/exact.hpp"

// IEEE 754's operations on bit patterns, for any format.
namespace hipconform::numeric {

enum class Operation { add, subtract, multiply, divide, multiply_add, reciprocal, square_root };

constexpr std::string_view name_of(Operation operation) {
  switch (operation) {
    case Operation::add: return "add";
    case Operation::subtract: return "subtract";
    case Operation::multiply: return "multiply";
    case Operation::divide: return "divide";
    case Operation::multiply_add: return "multiply-add";
    case Operation::reciprocal: return "reciprocal";
    case Operation::square_root: break;
  }
  return "square root";
}

constexpr unsigned arity_of(Operation operation) {
  if (operation == Operation::reciprocal || operation == Operation::square_root) return 1;
  return operation == Operation::multiply_add ? 3 : 2;
}

inline Result add(FloatFormat f, Bits a, Bits b, Rounding mode = Rounding::nearest_even) {
  return encode(f, sum(decode(f, a), decode(f, b), mode), mode);
}

inline Result subtract(FloatFormat f, Bits a, Bits b, Rounding mode = Rounding::nearest_even) {
  Exact negated = decode(f, b);
  negated.negative = !negated.negative;
  return encode(f, sum(decode(f, a), negated, mode), mode);
}

inline Result multiply(FloatFormat f, Bits a, Bits b, Rounding mode = Rounding::nearest_even) {
  return encode(f, product(decode(f, a), decode(f, b)), mode);
}

inline Result divide(FloatFormat f, Bits a, Bits b, Rounding mode = Rounding::nearest_even) {
  return encode(f, quotient(decode(f, a), decode(f, b)), mode);
}

inline Result multiply_add(FloatFormat f, Bits a, Bits b, Bits c,
                           Rounding mode = Rounding::nearest_even) {
  return encode(f, sum(product(decode(f, a), decode(f, b)), decode(f, c), mode), mode);
}

inline Result square_root(FloatFormat f, Bits a, Rounding mode = Rounding::nearest_even) {
  return encode(f, root(decode(f, a)), mode);
}

inline Result round_to_integral(FloatFormat f, Bits a, Rounding mode) {
  return encode_integral(f, decode(f, a), mode);
}

// Each of `From` and `To` is a FloatFormat or an IntegerFormat.
template <class From, class To>
Result convert(From from, To to, Bits a, Rounding mode = Rounding::nearest_even) {
  return encode(to, decode(from, a), mode);
}

// The outcomes of a comparison for which a predicate is true.
struct Relation {
  bool less = false;
  bool equal = false;
  bool greater = false;
  bool unordered = false;

  constexpr Relation or_unordered() const { return {less, equal, greater, true}; }
};

// "<=", "<>?"
inline std::string name_of(Relation relation) {
  return std::string(relation.less, '<')
      .append(relation.equal, '=')
      .append(relation.greater, '>')
      .append(relation.unordered, '?');
}

constexpr bool holds(Relation relation, FloatFormat f, Bits a, Bits b) {
  if (f.is_nan(a) || f.is_nan(b)) return relation.unordered;
  if (f.ordinal(a) == f.ordinal(b)) return relation.equal;
  return f.ordinal(a) < f.ordinal(b) ? relation.less : relation.greater;
}

// Clamps to [+0, 1]; a NaN becomes +0.
constexpr Result saturate(FloatFormat f, Result x) {
  if (f.is_nan(x.bits) || f.is_negative(x.bits)) return {0};
  return x.bits > f.one() ? Result{f.one()} : x;
}

enum class Extreme { minimum, maximum };
enum class NanOperand { loses, wins };

// IEEE 754-2019's minimum and maximum (a NaN wins) and their Number forms. -0 is below +0.
constexpr Bits extreme(FloatFormat f, Extreme which, NanOperand nan, Bits a, Bits b) {
  if (f.is_nan(a) || f.is_nan(b)) {
    const Bits other = f.is_nan(a) ? b : a;
    return nan == NanOperand::wins || f.is_nan(other) ? f.nan() : other;
  }
  return (f.rank(a) < f.rank(b)) == (which == Extreme::minimum) ? a : b;
}

// Exact, since every format fits in a double.
inline double to_double(FloatFormat f, Bits a) {
  return std::bit_cast<double>(convert(f, binary64, a).bits);
}

}  // namespace hipconform::numeric
