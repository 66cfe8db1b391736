#include <set>

#include "base/text.hpp"
#include "embedded/fixes_files.hpp"
#include "embedded/reference_headers.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/console.hpp"

namespace hipconform {
namespace {

// `text` with the reference headers that it includes in their place, each once. `included` has
// those that are there already.
std::string with_reference_code(std::string_view text, std::string_view directive,
                                std::set<std::string>& included) {
  std::string out;
  for (const std::string_view line : split(text.substr(0, text.size() - 1), "\n")) {
    if (line == "#pragma once") continue;
    if (!line.starts_with(directive)) {
      out.append(line).append("\n");
      continue;
    }
    const std::string name(line.substr(directive.size(), line.size() - directive.size() - 1));
    if (included.insert(name).second)
      out += with_reference_code(embedded_text(reference_headers(), name), "#include <", included);
  }
  return out;
}

}  // namespace

Action declare_fixes(Options& command) {
  command.set_footer(
      "Example: hip-conform fixes > hip_fixes.h\n"
      "The header says how to use it. It is for AMD targets, under hipcc and hipRTC.");
  return [](const Catalogue&) {
    // ROCm's own copies of the first three serve, and no function of the last needs a fix.
    std::set<std::string> included{"hip/host_defines.h", "hip/hip_vector_types.h",
                                   "hip/device_library_decls.h", "hip/reference/half_math.h"};
    print(stdout, with_reference_code(embedded_text(fixes_files(), "fixes/fixes.h.in"), "#paste <",
                                      included));
    return ExitStatus::conforms;
  };
}

}  // namespace hipconform
