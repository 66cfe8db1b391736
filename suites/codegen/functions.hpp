#pragma once

#include <map>
#include <string>

#include "suites/harness/sweep/sweep.hpp"

namespace hipconform::codegen {

// Device functions by name, each as a sweep of one call.
using Functions = std::map<std::string, Sweep>;

// Those from which this suite builds its expressions. "widen" makes a double of a float.
Functions building_blocks();

}  // namespace hipconform::codegen
