#pragma once

#include <string>
#include <vector>

#include "runner/emulator/machine/generation.hpp"
#include "tests/virtual_gpu/hsa_api.hpp"

namespace hipconform::virtual_gpu {

struct Gpu {
  unsigned number = 0;  // Its place in HIP_CONFORM_VIRTUAL_GPUS, whichever others are hidden.
  std::string arch;     // With the feature suffixes that such a card has.
  const emulator::Generation* generation = nullptr;

  hsa_agent_t agent() const { return {number + 2}; }
  std::string processor() const { return arch.substr(0, arch.find(':')); }
  std::string uuid() const;
};

inline constexpr hsa_agent_t cpu_agent{1};

// The machine, as the environment describes it.
struct Topology {
  // Throws std::runtime_error for an arch that is not emulated.
  Topology();

  // Null for the CPU.
  const Gpu* gpu_of(hsa_agent_t agent) const;

  std::vector<Gpu> gpus;  // Those that ROCR_VISIBLE_DEVICES leaves, in its order.
};

}  // namespace hipconform::virtual_gpu
