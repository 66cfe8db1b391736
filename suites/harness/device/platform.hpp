#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "base/relaxation.hpp"
#include "reports/model/report.hpp"

namespace hipconform {

enum class Vendor { amd, nvidia };

// All that a check may know of what it runs on, and of how thoroughly it is to run.
struct Platform {
  Vendor vendor = Vendor::amd;
  std::string processor;  // The arch without feature suffixes: "gfx90a", "sm_90".
  unsigned wave_size = 32;
  unsigned compute_units = 1;
  Environment environment;
  RunSettings settings;
  // What the runtime tells host code of `wave_size`. 0 if there is none to ask.
  unsigned claimed_wave_size = 0;
  // The most blocks that a grid may have along x, y and z. These are HIP's and CUDA's usual limits.
  std::array<std::uint32_t, 3> max_grid{0x7fffffff, 65535, 65535};
  // Whether atomics of the device work on pinned host memory. AMD's need PCIe atomics for that.
  bool has_host_atomics = true;

  bool emulated() const { return environment.target.kind == TargetKind::emulator; }
  // The kernels are built by hipcc or nvcc, and not by hipRTC or NVRTC.
  bool builds_offline() const { return !environment.toolchain.offline_compiler.empty(); }
};

inline Relaxations relaxations_of(const RunSettings& settings) {
  Relaxations found;
  for (const ActiveRelaxation& active : active_relaxations(settings.relaxations))
    found |= {active.info.relaxation};
  return found;
}

// 90 for sm_90 and for sm_90a. The platform must be NVIDIA's.
inline unsigned sm_number(const Platform& platform) {
  return static_cast<unsigned>(std::stoul(platform.processor.substr(sizeof "sm_" - 1)));
}

}  // namespace hipconform
