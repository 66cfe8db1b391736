#pragma once

#include <map>
#include <string>

#include "suites/harness/sweep/sweep.hpp"

namespace hipconform::codegen {

// Device functions by name, each as a sweep of one call.
using Functions = std::map<std::string, Sweep>;

// Those from which this suite builds its expressions.
Functions building_blocks();

// The oracle of an expression that may call `functions`. Each step rounds by itself.
Oracle stepwise_oracle(const Functions& functions, std::string_view text,
                       std::vector<ValueType> operands);

}  // namespace hipconform::codegen
