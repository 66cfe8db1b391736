#pragma once

#include "runner/jit/compile_job.hpp"
#include "runner/toolchain/toolchain.hpp"

namespace hipconform {

// What makes a compile use the chosen copy of the headers.
struct HeaderSet {
  std::string name;  // For the report.
  std::vector<std::string> options;
  std::vector<NamedHeader> files;
  std::string prefix;  // Goes before the prelude.
  std::vector<HeaderIdentity> identities;
};

// `choice` is the value of --headers, and `built_in` lists the toolchain's own headers. Compiled
// code is cached by all that this returns, so it must change when any file that it brings in does.
HeaderSet select_headers(const std::string& choice, const Toolchain& toolchain,
                         const std::vector<HeaderIdentity>& built_in);

}  // namespace hipconform
