#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runner/toolchain/toolchain.hpp"
#include "suites/harness/device/program.hpp"

namespace hipconform {

// Links units of LTO-IR, which were compiled with `options`, with the toolkit's nvJitLink. CUBINs
// would not do: given a symbol twice in those, it prints an error and reports success.
BuiltProgram link_for_nvidia(const Toolchain& cuda, const std::vector<std::string>& options,
                             const std::vector<std::string_view>& units);

}  // namespace hipconform
