#pragma once

#include <vector>

#include "suites/harness/device/session.hpp"

namespace hipconform {

// The compute units of a device, as its own waves report them.
struct ComputeUnits {
  std::vector<unsigned> ids;  // Rising. Waves reached every SIMD of each.
  unsigned expected = 0;      // How many the runtime says there are.
};

// The session's first program must be a screening program.
ComputeUnits find_compute_units(Session& session);

// Enough to fill every unit.
std::uint32_t blocks_to_fill(const Platform& platform);

}  // namespace hipconform
