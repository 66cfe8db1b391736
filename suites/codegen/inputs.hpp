#pragma once

#include "suites/numeric/inputs/grid.hpp"
#include "suites/numeric/operations.hpp"

namespace hipconform::codegen {

// Floats for `operation`, many of whose results round to the midpoint of two halves.
InputSet floats_to_narrow(numeric::Operation operation);
// Two __half2 and a float, with many subnormals.
InputSet dot_operands();
// One __half2. Each lane meets every half while the other holds other values.
InputSet every_half_in_each_lane();

}  // namespace hipconform::codegen
