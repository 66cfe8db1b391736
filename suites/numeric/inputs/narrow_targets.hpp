#pragma once

#include "suites/numeric/inputs/grid.hpp"

namespace hipconform::inputs {

// What values_to_round() gives for a source of 32 or 64 bits and a target of at most 16.
InputSet values_to_narrow(const ValueType& from, const ValueType& to);

}  // namespace hipconform::inputs
