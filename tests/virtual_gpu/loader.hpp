#pragma once

#include "runner/emulator/decode/module.hpp"
#include "tests/virtual_gpu/hsa_api.hpp"

namespace hipconform::virtual_gpu {

struct LoadedKernel {
  emulator::Module& module;
  const KernelMetadata& metadata;
};

// Throws std::runtime_error unless a loaded kernel's descriptor lies at that address.
LoadedKernel kernel_at(u64 descriptor);

}  // namespace hipconform::virtual_gpu
