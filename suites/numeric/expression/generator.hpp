#pragma once

#include "base/random.hpp"
#include "suites/numeric/expression/tree.hpp"

// Random expressions.
namespace hipconform::expression {

// It has two to four operands, and is defined for a good share of their values. It is aimed at what
// optimisers look for: masks, shifts by constants, changes of width, selects and repeated terms.
Expression generate(Random& random, bool with_floating_point);

// `count` cases for which it is defined. There are fewer if those are too rare.
std::vector<Operands> draw_defined_cases(const Expression& expression, std::size_t count,
                                         Random& random);

}  // namespace hipconform::expression
