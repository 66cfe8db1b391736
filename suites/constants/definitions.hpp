#pragma once

#include <functional>
#include <string>
#include <vector>

#include "suites/numeric/value_type.hpp"

namespace hipconform {

struct MathConstant {
  std::string name;
  ValueType type;
  std::string meaning;          // Before rounding: "pi/2".
  std::function<Bits()> value;  // For a NaN, the one that CUDA's header gives.
};

// The constants of hip_math_constants.h, each derived from its definition.
std::vector<MathConstant> math_constants();

}  // namespace hipconform
