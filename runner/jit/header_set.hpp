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
  // Stands for a built-in header where the compiler has none. Even a bare program gets it.
  std::string implied;
  std::vector<HeaderIdentity> identities;
  // Where programs find further headers. It is empty if `files` holds them all.
  std::filesystem::path folder;
};

// How another text can take the place of hipRTC's built-in header.
enum class Replacement {
  by_option,  // An option drops that header.
  by_name,    // Where hipRTC lacks the option, a header of the same name is written over it.
};

// No header at all. Code builds with this if and only if hipRTC has the option.
HeaderSet no_headers();

// `choice` is the value of --headers, and `built_in` lists the toolchain's own headers. Compiled
// code is cached by all that this returns, so it must change when any file that it brings in does.
HeaderSet select_headers(const std::string& choice, const Toolchain& toolchain,
                         const std::vector<HeaderIdentity>& built_in,
                         Replacement replacement = Replacement::by_option);

// Lists `file`, such as "hip/hip_bf16.h", among the set's identities if its folder has it.
void offer_installed_header(HeaderSet& set, const std::string& file);

}  // namespace hipconform
