#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runner/amdgpu/comgr.hpp"

namespace hipconform {

// The instructions of one kernel, in address order and without those of the functions it calls.
// Throws std::runtime_error if the kernel is missing or holds bytes that are no instruction.
std::vector<std::string> disassemble_kernel(const Comgr& comgr, std::string_view code_object,
                                            const std::string& arch, const std::string& kernel);

}  // namespace hipconform
