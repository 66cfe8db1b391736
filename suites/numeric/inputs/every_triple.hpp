#pragma once

#include "suites/numeric/inputs/grid.hpp"

namespace hipconform::inputs {

// Every case of a * b + c, in a format of at most 16 bits. A row is a pair of factors, and its key
// stands for their product. Far fewer products than rows exist: about 4.6e7 for half.
Grid every_triple_of(numeric::FloatFormat format);

}  // namespace hipconform::inputs
