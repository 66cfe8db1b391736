#pragma once

#include "runner/toolchain/toolchain.hpp"

namespace hipconform {

// What only a loaded toolchain can say of itself.
struct ToolchainInfo {
  // Only `toolchain` (but for its SHA-256), `headers` (the built-in ones) and `runtime_build` are
  // set.
  Environment environment;
  std::vector<std::filesystem::path> libraries;  // All that the worker then has loaded.
  std::vector<std::string> processors;
};

// Loads the toolchain, so only a worker may call it.
ToolchainInfo identify(const Toolchain& toolchain);

}  // namespace hipconform
