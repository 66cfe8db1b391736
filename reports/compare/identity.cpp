#include "reports/compare/identity.hpp"

#include <fmt/core.h>

#include <map>

#include "base/text.hpp"
#include "reports/model/describe.hpp"
#include "reports/model/names.hpp"

namespace hipconform {

std::vector<Trait> traits_of(const Report& report) {
  const Environment& environment = report.environment;
  const TargetIdentity& target = environment.target;
  const ToolchainIdentity& toolchain = environment.toolchain;
  const RunSettings& settings = report.settings;
  const Slice shard = settings.shard;
  std::vector<Trait> traits{
      {"target", std::string(name_of(target.kind))},
      {"arch", target.arch},
      {"device", target.device_name},
      {"PCI address", target.pci_address, true},
      {"driver", target.driver},
      {"runtime", target.runtime},
      {"toolchain", toolchain.name + " " + toolchain.version},
      {"compiler", toolchain.compiler},
      {"compiler path", toolchain.path, true},
      {"compiler SHA-256", toolchain.sha256},
      {"compile options", joined(environment.compile_options, " ")},
      {"added options", joined(settings.options, " ")},
      {"headers", environment.header_set},
      {"depth", std::string(name_of(settings.depth))},
      {"profile", std::string(name_of(settings.profile))},
      {"seed", std::to_string(settings.seed)},
      {"filters", joined(settings.filters, " ")},
      {"shard", shard.count > 1 ? fmt::format("{}/{}", shard.index, shard.count) : "", true},
      {"compared by", settings.readback ? "readback" : "digest"},
      {"compiled only", settings.compile_only ? "yes" : ""},
      {"caches", settings.caches ? "used" : "not used", true},
      {"host CPU", environment.host_cpu, true},
      {"hip-conform", report.tool_version},
      {"hip-conform build", report.tool_build},
  };
  if (const auto& build = environment.runtime_build) {
    std::vector<std::string> parts{build->name, build->git_hash,
                                   build->id == 0 ? "" : std::to_string(build->id)};
    std::erase(parts, "");
    traits.push_back({"runtime build", joined(parts, " ")});
  }
  for (const auto& [name, value] : environment.variables) {
    traits.push_back({"$" + name, value.empty() ? "(empty)" : value, chooses_device(name)});
  }
  for (const HeaderIdentity& header : environment.headers) {
    traits.push_back({"header " + header.name, header.copy + " " + header.sha256});
  }
  std::erase_if(traits, [](const Trait& trait) { return trait.value.empty(); });
  return traits;
}

std::vector<TraitChange> changed_traits(const Report& before, const Report& after) {
  std::vector<TraitChange> changes;
  std::map<std::string, std::size_t> places;
  const auto change_of = [&](const Trait& trait) -> TraitChange& {
    const auto [place, is_new] = places.try_emplace(trait.name, changes.size());
    if (is_new) changes.push_back({.name = trait.name, .local = trait.local});
    return changes[place->second];
  };
  for (const Trait& trait : traits_of(before)) change_of(trait).before = trait.value;
  for (const Trait& trait : traits_of(after)) change_of(trait).after = trait.value;
  std::erase_if(changes, [](const TraitChange& change) { return change.before == change.after; });
  return changes;
}

std::string describe(const TraitChange& change) {
  const auto shown = [](const std::string& value) { return value.empty() ? "(none)" : value; };
  return clipped(
      fmt::format("{}: {} -> {}", change.name, shown(change.before), shown(change.after)));
}

bool chooses_device(const std::string& variable) {
  return variable.ends_with("_VISIBLE_DEVICES") || variable == "GPU_DEVICE_ORDINAL" ||
         variable == "CUDA_DEVICE_ORDER";
}

}  // namespace hipconform
