#pragma once

#include "suites/numeric/inputs/grid.hpp"

namespace hipconform {

// Both ends are included.
struct Range {
  double lowest;
  double highest;
};

bool has_value_in(const ValueType& type, Range range);

// Finite operands, each in its own range, which must hold a value of its type. The set has them all
// if they have at most 16 bits, and from exhaustive depth on also if `is_quick_to_judge` and they
// have
// 32. Otherwise it has a sample, which is spread both over the binades and over the range.
InputSet operands_in(const std::vector<ValueType>& types, const std::vector<Range>& ranges,
                     bool is_quick_to_judge);

}  // namespace hipconform
