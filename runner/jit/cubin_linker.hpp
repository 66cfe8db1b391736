#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runner/toolchain/toolchain.hpp"
#include "suites/check/program.hpp"

namespace hipconform {

// Links relocatable CUBINs, which were compiled with `options`, with the toolkit's nvJitLink.
BuiltProgram link_cubins(const Toolchain& cuda, const std::vector<std::string>& options,
                         const std::vector<std::string_view>& cubins);

}  // namespace hipconform
