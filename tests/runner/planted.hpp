#pragma once

#include "tests/support/product.hpp"

namespace hipconform::testing {

inline constexpr const char* planted_header = HIP_CONFORM_SOURCE_DIR "/tests/runner/planted.h";

// A run on the emulator, with one group of the faults in planted.h.
inline Arguments planted(const std::string& faults) {
  return on_emulator() + Arguments{"--option=-include", std::string("--option=") + planted_header,
                                   "--option=-D" + faults};
}

}  // namespace hipconform::testing
