#pragma once

#include "suites/harness/device/device.hpp"

namespace hipconform {

// What the stand-in HSA library of scripts/virtual-gpu offers beside HSA's own interface, so that a
// check means the same through the HIP runtime as it does on the emulator.
class VirtualGpu {
 public:
  virtual ~VirtualGpu() = default;

  // Use it only while no kernel runs.
  virtual Emulation& emulation() = 0;
  // Throws CannotRun if a kernel has met one since the last call. HIP cannot carry that message.
  virtual void rethrow_obstacle() = 0;
};

// The library exports a `VirtualGpu* ()` of this name. Until that is called, a kernel that it
// cannot run is a queue error, as a program that knows nothing of this needs.
inline constexpr const char* virtual_gpu_entry = "hip_conform_virtual_gpu";

}  // namespace hipconform
