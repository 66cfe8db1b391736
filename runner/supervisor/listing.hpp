#pragma once

#include <functional>

#include "runner/supervisor/request.hpp"
#include "runner/worker/protocol.hpp"

namespace hipconform {

// What one kernel became.
struct KernelListing {
  Environment environment;  // In which it was built.
  std::vector<ListedInstruction> instructions;
  std::string_view built_in_header;  // Lines of instructions may be in it.
};

struct NamedKernel {
  Program program;
  std::string name;
};

// Builds a kernel for an AMD target, and disassembles it. It needs no device. Throws
// std::runtime_error with the cause.
KernelListing list_kernel(RunRequest request,
                          const std::function<NamedKernel(const Platform&)>& make_kernel);

}  // namespace hipconform
