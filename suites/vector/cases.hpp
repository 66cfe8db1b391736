#pragma once

#include "suites/harness/check.hpp"

// Runs expressions on vector types, and judges them lane by lane.
namespace hipconform::vector {

enum class Operator {
  first,  // The first operand, unchanged.
  add,
  subtract,
  multiply,
  divide,
  remainder,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  negate,
  complement,
  equal,
  unequal
};

// What stands for an operand in every lane.
enum class Operand { vector, scalar, one };

struct Expression {
  // `a` and `b` are the vectors, and `x` and `y` arrays of their lanes.
  std::string text;
  Operator operation;
  std::string result = "V";  // Its type. V is that of the vectors.
  Operand left = Operand::vector;
  Operand right = Operand::vector;
};

// One expression on one type.
struct Form {
  Expression expression;
  NamedType element;
  unsigned lanes;

  // "uchar4"
  std::string type_name() const { return std::string(element.name) + std::to_string(lanes); }
};

using Forms = std::function<std::vector<Form>(Depth)>;

// Its `covers` and `needs` are left to the caller.
Check check_of(Rule rule, const Forms& forms);

}  // namespace hipconform::vector
