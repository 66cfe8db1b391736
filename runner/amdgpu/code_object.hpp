#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "runner/amdgpu/kernel_descriptor.hpp"

namespace hipconform {

struct ElfSymbol {
  std::string name;
  std::uint64_t address = 0;  // From the start of the image.
  std::uint64_t size = 0;
  bool is_function = false;
};

// A 64-bit word of the image that must become the load address plus `target`.
struct ElfRelocation {
  std::uint64_t address = 0;
  std::uint64_t target = 0;
};

// A linked AMDGPU ELF file, as a loader sees it.
struct CodeObject {
  std::string image;               // The loadable segments, each at its own address.
  std::vector<ElfSymbol> symbols;  // The defined functions and variables, all within the image.
  std::vector<ElfRelocation> relocations;
  std::vector<std::string> unresolved;  // Why the image cannot run, if it cannot.
  std::string metadata;                 // MessagePack: see kernel_metadata.hpp.

  const ElfSymbol* find_symbol(std::string_view name) const;
  std::string_view bytes_of(const ElfSymbol& symbol) const;
  // Throws std::runtime_error if there is no such kernel.
  KernelDescriptor descriptor_of(const std::string& kernel) const;
};

// Throws std::runtime_error if `file` is malformed or its image is larger than 1 GiB.
CodeObject read_code_object(std::string_view file);

}  // namespace hipconform
