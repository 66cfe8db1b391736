#include "runner/amdgpu/disassembly.hpp"

#include <fmt/core.h>

#include <map>
#include <stdexcept>

#include "runner/amdgpu/code_object.hpp"

namespace hipconform {
namespace {

// By address.
std::map<std::uint64_t, std::string> instructions_of(const Comgr& comgr,
                                                     std::string_view code_object,
                                                     const std::string& arch,
                                                     const std::string& kernel) {
  const CodeObject object = read_code_object(code_object);
  const ElfSymbol* symbol = object.find_symbol(kernel);
  if (symbol == nullptr || !symbol->is_function) {
    throw std::runtime_error(fmt::format("the code object has no kernel named {}", kernel));
  }
  const Disassembler disassembler(comgr, arch);
  const std::string_view code = object.bytes_of(*symbol);
  std::map<std::uint64_t, std::string> lines;
  for (std::size_t offset = 0; offset < code.size();) {
    auto instruction = disassembler.first_of(code.substr(offset));
    if (!instruction) {
      throw std::runtime_error(
          fmt::format("the bytes at {}+{:#x} are no {} instruction", kernel, offset, arch));
    }
    lines[symbol->address + offset] = std::move(instruction->text);
    offset += instruction->size;
  }
  return lines;
}

}  // namespace

std::vector<std::string> disassemble_kernel(const Comgr& comgr, std::string_view code_object,
                                            const std::string& arch, const std::string& kernel) {
  std::vector<std::string> lines;
  for (auto& [address, text] : instructions_of(comgr, code_object, arch, kernel))
    lines.push_back(std::move(text));
  return lines;
}

std::vector<ListedInstruction> disassemble_with_lines(const std::filesystem::path& comgr,
                                                      std::string_view code_object,
                                                      const std::string& arch,
                                                      const std::string& kernel) {
  const Symbolizer symbolizer(comgr, code_object);
  std::vector<ListedInstruction> listing;
  for (auto& [address, text] : instructions_of(Comgr(comgr), code_object, arch, kernel))
    listing.push_back({std::move(text), symbolizer.lines_at(address)});
  return listing;
}

}  // namespace hipconform
