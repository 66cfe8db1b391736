#pragma once

#include "suites/rounding/rules.hpp"
#include "suites/sweep/inputs.hpp"

namespace hipconform::codegen {

// Floats for `operation`, many of whose results round to the midpoint of two halves.
InputSet floats_to_narrow(rounding::Operation operation);
// Two __half2 and a float, with many subnormals.
InputSet dot_operands();
// One __half2. Each lane meets every half while the other holds other values.
InputSet every_half_in_each_lane();

// Two operands, each of which meets all of `single`.
InputSet paired(InputSet single);
// `inputs`, but no deeper than exhaustive depth.
InputSet short_of_full(InputSet inputs);
// What `inputs` holds at quick depth; and at quick depth, evenly spaced rows of that.
InputSet thinned(InputSet inputs);

}  // namespace hipconform::codegen
