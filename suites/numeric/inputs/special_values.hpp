#pragma once

#include <vector>

#include "suites/numeric/format.hpp"

namespace hipconform::inputs {

// The case counts of released checks depend on what each of these holds.
enum class SpecialSet {
  full,       // Zeros, infinities, both kinds of NaN, the ends of each range, the neighbours of 1.
  compact,    // Fewer, for grids that cross four lanes.
  encodings,  // Those that would change on their way through arithmetic or a narrower type.
};

// By rising magnitude. Values that the format lacks are left out.
std::vector<numeric::Bits> special_values(numeric::FloatFormat format,
                                          SpecialSet set = SpecialSet::full);

}  // namespace hipconform::inputs
