#pragma once

#include "suites/numeric/inputs/grid.hpp"

// Input sets for integer functions of several operands.
namespace hipconform::inputs {

// Two or three operands of `width` bits.
InputSet integer_tuples(std::size_t arity, unsigned width);
// Two 32-bit operands that fit in 24 bits.
InputSet short_pairs(bool is_signed);
// Two words, and a third whose low `field_bits` bits take every value.
InputSet words_and_field(unsigned field_bits);

// Both ends are included.
struct IntRange {
  int lowest;
  int highest;
};

// One or two words of `width` bits, and then two ints that take every pair of values in their
// ranges.
InputSet words_and_positions(std::size_t words, unsigned width, IntRange first, IntRange second);

}  // namespace hipconform::inputs
