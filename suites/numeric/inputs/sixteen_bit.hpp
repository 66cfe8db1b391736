#pragma once

#include "suites/numeric/inputs/grid.hpp"
#include "suites/numeric/operations.hpp"

// Input sets of several operands or lanes, for any floating-point format of 16 bits. `real` is its
// scalar type, and `pair` is its type of two lanes.
namespace hipconform::inputs {

// Every pair from exhaustive depth on.
InputSet pairs_of(const ValueType& real);
// For a multiply-add. Every triple at full depth.
InputSet triples_of(const ValueType& real);
// Those, and short of full depth also triples whose exact result is a tie or lies next to one.
// A multiply-add that rounds to float first gets the latter wrong.
InputSet triples_with_ties_of(const ValueType& real);

// One operand of type `pair`, or two.
InputSet packed_values_of(const ValueType& pair);
InputSet packed_pairs_of(const ValueType& pair);
// Two operands, with special values in all four lanes, and a sample.
InputSet sampled_packed_pairs_of(const ValueType& pair);
// For a relation that must hold in both lanes: pairs_of() in `lane`, while the other lane holds
// values for which it does hold, and so cannot mask the answer.
InputSet unmasked_lane(const ValueType& pair, unsigned lane, numeric::Relation relation);

}  // namespace hipconform::inputs
