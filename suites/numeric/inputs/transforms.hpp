#pragma once

#include "suites/numeric/inputs/grid.hpp"

// Input sets that are made from others.
namespace hipconform::inputs {

// `inputs`, with `change` applied to every row and column. It must commute with XOR.
InputSet mapped(const std::string& change_name, InputSet inputs,
                std::function<Operands(const Operands&)> change);
// Two operands, each of which meets all of `single`.
InputSet paired(InputSet single);
// `inputs`, but no deeper than exhaustive depth.
InputSet short_of_full(InputSet inputs);
// What `inputs` holds at quick depth; and at quick depth, evenly spaced rows of that.
InputSet thinned(InputSet inputs);
// `inputs`, with no more than 256 evenly spaced rows in a grid. It is for an oracle with no fast
// path.
InputSet with_few_rows(InputSet inputs);
// A set of one operand, less `value`.
InputSet without(Bits value, InputSet inputs);

}  // namespace hipconform::inputs
