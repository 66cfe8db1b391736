#include "tests/virtual_gpu/topology.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "base/text.hpp"
#include "tests/virtual_gpu/faults.hpp"

namespace hipconform::virtual_gpu {
namespace {

// A card reports each feature that it has as on or off, and HIP loads no code for another setting.
std::string with_features(std::string_view arch) {
  const std::string processor(arch.substr(0, arch.find(':')));
  const AmdFamily family = emulator::generation_of(processor).family;
  if (processor.ends_with("-generic")) {
    throw std::runtime_error(processor + " is a target for code, and no card's processor");
  }
  const bool has_xnack = family < AmdFamily::gfx10 || processor.starts_with("gfx101");
  const bool has_ecc =
      processor == "gfx906" || (family > AmdFamily::gfx9 && family < AmdFamily::gfx10);
  const auto names = [&](std::string_view text) { return arch.find(text) != std::string::npos; };
  std::string whole = processor;
  if (has_ecc) whole += names(":sramecc-") ? ":sramecc-" : ":sramecc+";
  if (has_xnack) whole += names(":xnack+") ? ":xnack+" : ":xnack-";
  return whole;
}

// An entry is an index or a UUID. The list ends at the first that names no further GPU.
std::vector<Gpu> visible_among(const std::vector<Gpu>& all, std::string_view list) {
  std::vector<Gpu> visible;
  for (const std::string_view entry : split(list, ",")) {
    const auto named = std::ranges::find_if(all, [&](const Gpu& gpu) {
      return entry == std::to_string(&gpu - all.data()) || entry == gpu.uuid();
    });
    if (named == all.end() || std::ranges::count(visible, named->number, &Gpu::number) != 0) break;
    visible.push_back(*named);
  }
  return visible;
}

}  // namespace

std::string Gpu::uuid() const { return fmt::format("GPU-{:016x}", 0xe0 + number); }

Topology::Topology() {
  const char* archs = std::getenv("HIP_CONFORM_VIRTUAL_GPUS");
  unsigned number = 0;
  for (const std::string_view arch : split(archs == nullptr ? "gfx1100" : archs, ",")) {
    Gpu gpu{.number = number++, .arch = with_features(arch)};
    gpu.generation = &emulator::generation_of(gpu.processor());
    if (!has_vanished(gpu)) gpus.push_back(std::move(gpu));
  }
  if (const char* list = std::getenv("ROCR_VISIBLE_DEVICES")) gpus = visible_among(gpus, list);
}

const Gpu* Topology::gpu_of(hsa_agent_t agent) const {
  const auto found =
      std::ranges::find(gpus, agent.handle, [](const Gpu& gpu) { return gpu.agent().handle; });
  return found == gpus.end() ? nullptr : &*found;
}

}  // namespace hipconform::virtual_gpu
