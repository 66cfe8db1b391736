#include "runner/amdgpu/disassembly.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "runner/amdgpu/code_object.hpp"

namespace hipconform {

std::vector<std::string> disassemble_kernel(const Comgr& comgr, std::string_view code_object,
                                            const std::string& arch, const std::string& kernel) {
  const CodeObject object = read_code_object(code_object);
  const ElfSymbol* symbol = object.find_symbol(kernel);
  if (symbol == nullptr || !symbol->is_function) {
    throw std::runtime_error(fmt::format("the code object has no kernel named {}", kernel));
  }
  const Disassembler disassembler(comgr, arch);
  const std::string_view code = object.bytes_of(*symbol);
  std::vector<std::string> lines;
  for (std::size_t offset = 0; offset < code.size();) {
    auto instruction = disassembler.first_of(code.substr(offset));
    if (!instruction) {
      throw std::runtime_error(
          fmt::format("the bytes at {}+{:#x} are no {} instruction", kernel, offset, arch));
    }
    offset += instruction->size;
    lines.push_back(std::move(instruction->text));
  }
  return lines;
}

}  // namespace hipconform
