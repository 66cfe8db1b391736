#pragma once

#include <functional>
#include <string>

#include "suites/sweep/inputs.hpp"

// The input sets of the fp16 suite. docs/suites/fp16.md says what each holds at each depth.
namespace hipconform::fp16 {

InputSet halves();
InputSet half_pairs();
InputSet half_triples();
// One __half2, or two, as plain operands.
InputSet packed_halves();
InputSet packed_half_pairs();
// Special values in all four lanes, and a sample.
InputSet free_lane_pairs();
// For a predicate that must hold in both lanes: half_pairs() in `lane`, while the other lane holds
// a pair for which `holds` is true, and so cannot mask the answer.
InputSet unmasked_lane(unsigned lane, const std::string& name,
                       std::function<bool(Bits, Bits)> holds);

// Sources of conversions to half.
InputSet floats();
InputSet doubles();
InputSet integers(unsigned bits);

// Zeros, infinities, both kinds of NaN, and the ends of the subnormal and normal ranges.
std::vector<Bits> special_halves();

}  // namespace hipconform::fp16
