#include "runner/amdgpu/kernel_metadata.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "base/target_id.hpp"

namespace hipconform {
namespace {

using nlohmann::json;

KernelMetadata read_kernel(const json& entry) {
  KernelMetadata kernel;
  entry.at(".name").get_to(kernel.name);
  entry.at(".symbol").get_to(kernel.descriptor_symbol);
  entry.at(".kernarg_segment_size").get_to(kernel.kernarg_bytes);
  entry.at(".max_flat_workgroup_size").get_to(kernel.largest_block);
  kernel.uses_dynamic_stack = entry.value(".uses_dynamic_stack", false);
  if (!entry.contains(".args")) return kernel;
  for (const json& argument : entry.at(".args")) {
    KernelParameter& parameter = kernel.parameters.emplace_back();
    argument.at(".value_kind").get_to(parameter.kind);
    argument.at(".offset").get_to(parameter.offset);
    argument.at(".size").get_to(parameter.size);
    if (std::uint64_t{parameter.offset} + parameter.size > kernel.kernarg_bytes) {
      throw std::runtime_error(fmt::format(
          "malformed code object: a parameter of {} lies outside its arguments", kernel.name));
    }
  }
  return kernel;
}

}  // namespace

std::optional<std::string> processor_in(std::string_view target) {
  const std::size_t start = target.find("-gfx");
  if (start == std::string_view::npos) return std::nullopt;
  const std::string_view name = target.substr(start + 1);
  return without_features(name);
}

ModuleMetadata read_metadata(std::string_view message_pack) {
  try {
    const json root = json::from_msgpack(message_pack);
    const auto target = root.at("amdhsa.target").get<std::string>();
    ModuleMetadata module{processor_in(target).value_or(target), {}};
    for (const json& entry : root.at("amdhsa.kernels")) {
      module.kernels.push_back(read_kernel(entry));
    }
    return module;
  } catch (const json::exception& error) {
    throw std::runtime_error(fmt::format("malformed code object metadata: {}", error.what()));
  }
}

}  // namespace hipconform
