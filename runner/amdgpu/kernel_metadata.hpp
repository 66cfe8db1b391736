#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hipconform {

struct KernelParameter {
  std::string kind;  // "by_value", "global_buffer", "hidden_block_count_x", ...
  std::uint32_t offset = 0;
  std::uint32_t size = 0;

  // The runtime supplies a hidden parameter, and the caller every other.
  bool is_hidden() const { return kind.starts_with("hidden_"); }
};

struct KernelMetadata {
  std::string name;
  std::string descriptor_symbol;
  std::vector<KernelParameter> parameters;  // Each lies within `kernarg_bytes`.
  std::uint32_t kernarg_bytes = 0;
  std::uint32_t largest_block = 0;  // In threads: what __launch_bounds__ sets.
  bool uses_dynamic_stack = false;
};

struct ModuleMetadata {
  std::string processor;  // "gfx90a"
  std::vector<KernelMetadata> kernels;
};

// "amdgcn-amd-amdhsa--gfx90a:xnack-" gives "gfx90a". Compilers differ in the triple before it, as
// in "amdgpu11.00-amd-amdhsa-unknown-gfx1100".
std::optional<std::string> processor_in(std::string_view target);

// Reads the metadata note of code object version 4 or later. Throws std::runtime_error if it is
// malformed.
ModuleMetadata read_metadata(std::string_view message_pack);

}  // namespace hipconform
