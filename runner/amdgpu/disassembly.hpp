#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runner/amdgpu/comgr.hpp"
#include "runner/amdgpu/symbolizer.hpp"

namespace hipconform {

// The instructions of one kernel, in address order and without those of the functions it calls.
// Throws std::runtime_error if the kernel is missing or holds bytes that are no instruction.
std::vector<std::string> disassemble_kernel(const Comgr& comgr, std::string_view code_object,
                                            const std::string& arch, const std::string& kernel);

struct ListedInstruction {
  std::string text;
  std::vector<SourceLine> lines;  // As Symbolizer::lines_at() gives them.
};

// The same, each with its source lines.
std::vector<ListedInstruction> disassemble_with_lines(const std::filesystem::path& comgr,
                                                      std::string_view code_object,
                                                      const std::string& arch,
                                                      const std::string& kernel);

}  // namespace hipconform
