#pragma once

#include <cstddef>

#include "suites/check/session.hpp"
#include "suites/procedure/tally.hpp"

namespace hipconform::runtime {

// Whether blockIdx is right throughout a grid of three dimensions.
Program three_dimensional_grid_program();
void exercise_three_dimensional_grid(Session& session, std::size_t program, Tally& tally);

}  // namespace hipconform::runtime
