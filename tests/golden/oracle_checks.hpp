#pragma once

#include "suites/numeric/inputs/grid.hpp"
#include "suites/numeric/oracle.hpp"

namespace hipconform::testing {

// Over about `cases` of the grid, at every level that this processor has, and with the host's
// rounding and flush modes set against it.
void expect_fast_equals_reference(const GoldenFunction& function, const Grid& grid,
                                  std::uint64_t cases);

}  // namespace hipconform::testing
