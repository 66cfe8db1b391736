#pragma once

#include "suites/numeric/expression/tree.hpp"

// The steps by which a failing expression is shrunk.
namespace hipconform::expression {

// An expression with the case on which it is to be tried.
struct Instance {
  Expression expression;
  Operands operands;
};

// Instances with fewer nodes that may still show a fault of `instance`, the smallest first. Each is
// defined, and has no operand that it does not use.
std::vector<Instance> reductions_of(const Instance& instance);

// Cases that differ from its own in one simpler value, the simplest first.
std::vector<Operands> simpler_cases(const Instance& instance);

}  // namespace hipconform::expression
