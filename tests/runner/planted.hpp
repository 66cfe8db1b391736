#pragma once

#include "tests/support/product.hpp"

namespace hipconform::testing {

inline constexpr const char* planted_header = HIP_CONFORM_SOURCE_DIR "/tests/runner/planted.h";

// The options that plant one group of the faults in planted.h.
inline Arguments planting(const std::string& faults) {
  return {"--option=-include", std::string("--option=") + planted_header, "--option=-D" + faults};
}

// A run on the emulator with them.
inline Arguments planted(const std::string& faults) { return on_emulator() + planting(faults); }

}  // namespace hipconform::testing
