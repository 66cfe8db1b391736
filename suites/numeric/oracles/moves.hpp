#pragma once

#include "suites/numeric/oracle.hpp"

// Functions that only move bits.
namespace hipconform::oracle {

// A part of an operand: the one at `index`, if the operand is cut into parts of equal width.
struct Part {
  unsigned operand;
  unsigned index;
};

// The result is `parts` side by side, the first in the lowest bits. They share its width equally,
// and have at most 32 bits each.
Oracle moved_parts(const ValueType& result, std::vector<ValueType> operands,
                   const std::vector<Part>& parts);

// For two types of the same width.
Oracle same_bits(const ValueType& from, const ValueType& to);

}  // namespace hipconform::oracle
