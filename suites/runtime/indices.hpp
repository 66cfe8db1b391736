#pragma once

#include <cstddef>

#include "suites/runtime/steps.hpp"

namespace hipconform::runtime {

// Whether blockIdx is right throughout a grid of three dimensions.
Program three_dimensional_grid_program();
Step three_dimensional_grid_step(std::size_t program);

}  // namespace hipconform::runtime
