#pragma once

#include "suites/numeric/operations.hpp"
#include "suites/numeric/oracle.hpp"

// Functions of `integer`, which has 32 or 64 bits unless a comment says 32.
namespace hipconform::oracle {

// These three give an int.
Oracle count_ones(const ValueType& integer);
Oracle leading_zeros(const ValueType& integer);
// Counted from 1; 0 if there is none.
Oracle first_set_bit(const ValueType& integer);

Oracle reverse_bits(const ValueType& integer);
// Byte k of the result is the byte of b:a that the low three bits of c's nibble k name.
Oracle permute_bytes();

enum class Shift { left, right };
enum class ShiftCount { wrapped, clamped };
// The upper half of b:a shifted left, or the lower half of it shifted right, by c.
Oracle funnel_shift(Shift direction, ShiftCount count);

// 32 bits. The low half of the product of the operands' low 24 bits.
Oracle multiply_24(const ValueType& integer);
// The same, for an input set with operands that do not fit in 24 bits. Those cases rest on CUDA.
Oracle multiply_low_24(const ValueType& integer);
// The upper half of the full product.
Oracle multiply_high(const ValueType& integer);

// 32 bits. |a - b| + c
Oracle add_distance(const ValueType& integer);
// c plus the distances between the four bytes of a and those of b.
Oracle add_byte_distances();
// 32 bits. (a + b + carry) >> 1, with no overflow.
Oracle halving_add(const ValueType& integer, bool carry);

// An int: the number of the c-th set bit of a from bit b on, upward if c is positive and downward
// if it is negative; for c = 0, b if that bit is set. It is -1 if there is none.
Oracle nth_set_bit(const ValueType& integer);
// Counted from 0. It has all 32 bits set if there is none.
Oracle lowest_set_bit(const ValueType& integer);
// The c bits of a from bit b on, with zeros beyond its top.
Oracle extract_field(const ValueType& integer);
// a, with the low d bits of b in place of those from bit c on.
Oracle insert_field(const ValueType& integer);

// `operation`, which is add, subtract or multiply, in each lane of `packed`, with no carry between
// them.
Oracle in_each_integer_lane(numeric::Operation operation, const ValueType& packed);
// c plus the products of the lanes of a and b, which have `element`'s format and fill 32 bits.
Oracle integer_dot(const ValueType& packed, numeric::IntegerFormat element, bool saturates);

// The operands are converted to `result`, and compared as that.
Oracle integer_extreme(numeric::Extreme which, const ValueType& result, const ValueType& first,
                       const ValueType& second);
Oracle integer_absolute(const ValueType& integer);

}  // namespace hipconform::oracle
