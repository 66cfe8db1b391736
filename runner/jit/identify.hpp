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

inline constexpr std::string_view built_in_header_name = "hiprtc_runtime.h";

// What hipRTC puts in front of every program. Empty if the toolchain does not offer it. Any process
// may ask, since its library holds data alone.
std::string_view built_in_header(const Toolchain& toolchain);

}  // namespace hipconform
