#pragma once

#include "runner/toolchain/toolchain.hpp"

namespace hipconform {

// What only a loaded toolchain can say of itself.
struct ToolchainInfo {
  // Only `toolchain`, `headers` (the built-in ones) and `runtime_build` are set.
  Environment environment;
  // Changes when any file that has a part in a compile does.
  std::string fingerprint;
  std::vector<std::string> processors;
};

// Loads the toolchain, so only a worker may call it.
ToolchainInfo identify(const Toolchain& toolchain);

}  // namespace hipconform
