#include "reports/compare/identity.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "base/sha256.hpp"
#include "base/text.hpp"
#include "reports/model/describe.hpp"
#include "reports/model/names.hpp"

namespace hipconform {

namespace {

using Traits = std::vector<Trait>;

void append(Traits& traits, const Traits& more) {
  std::ranges::copy_if(more, std::back_inserter(traits),
                       [](const Trait& trait) { return !trait.value.empty(); });
}

Traits traits_of(const Environment& environment) {
  const TargetIdentity& target = environment.target;
  const ToolchainIdentity& toolchain = environment.toolchain;
  Traits traits;
  append(traits,
         {{"target", std::string(name_of(target.kind))},
          {"arch", target.arch},
          {"device", target.device_name},
          {"PCI address", target.pci_address, true},
          {"UUID", target.uuid, true},
          {"compute units", target.units.empty() ? "" : std::to_string(target.units.size()), true},
          {"driver", target.driver},
          {"runtime", target.runtime},
          {"toolchain", toolchain.name + " " + toolchain.version},
          {"compiler", toolchain.compiler},
          {"built by", toolchain.offline_compiler.empty() ? "" : "the offline compiler"},
          {"compiler path", toolchain.path, true},
          {"compiler SHA-256", toolchain.sha256},
          {"compile options", joined(environment.compile_options, " ")},
          {"headers", environment.header_set},
          {"host", environment.host_name, true},
          {"host CPU", environment.host_cpu, true}});
  if (const auto& build = environment.runtime_build) {
    std::vector<std::string> parts{build->name, build->git_hash,
                                   build->id == 0 ? "" : std::to_string(build->id)};
    std::erase(parts, "");
    append(traits, {{"runtime build", joined(parts, " ")}});
  }
  for (const auto& [name, value] : environment.variables) {
    traits.push_back({"$" + name, value.empty() ? "(empty)" : value, chooses_device(name)});
  }
  for (const HeaderIdentity& header : environment.headers) {
    traits.push_back({"header " + header.name, header.copy + " " + header.sha256});
  }
  return traits;
}

Traits file_traits(const Environment& environment) {
  Traits traits;
  for (const auto& [name, sum] : environment.libraries) traits.push_back({"library " + name, sum});
  for (const auto& [path, sum] : environment.files) traits.push_back({"file " + path, sum});
  return traits;
}

Traits all_traits(const Report& report, bool with_files) {
  Traits traits = traits_of(report);
  if (!with_files) return traits;
  append(traits, file_traits(report.environment));
  // Which of these a run has depends on its checks, so `merge` and --resume compare them by check.
  for (const CheckResult& check : report.checks) {
    for (const auto& [path, sum] : check.files) traits.push_back({"file " + path, sum, true});
  }
  return traits;
}

}  // namespace

Traits traits_of(const Report& report) {
  const RunSettings& settings = report.settings;
  const Slice shard = settings.shard;
  Traits traits = traits_of(report.environment);
  append(
      traits,
      {{"fingerprint", report.environment.fingerprint},
       {"added options", joined(settings.options, " ")},
       {"depth", std::string(name_of(settings.depth))},
       {"profile", std::string(name_of(settings.profile))},
       {"seed", std::to_string(settings.seed)},
       {"filters", joined(settings.filters, " ")},
       {"excluded", joined(settings.excludes, " ")},
       {"shard", shard.count > 1 ? fmt::format("{}/{}", shard.index, shard.count) : "", true},
       {"compared by", settings.readback ? "readback" : "digest"},
       {"screened", settings.screen ? "on every compute unit" : ""},
       {"burn-in",
        settings.duration_seconds > 0 ? fmt::format("{} s", settings.duration_seconds) : "", true},
       {"compiled only", settings.compile_only ? "yes" : ""},
       {"caches", settings.caches ? "used" : "not used", true},
       {"hip-conform", report.tool_version},
       {"hip-conform build", report.tool_build}});
  // Shards may have the files in different folders.
  std::vector<std::string> sums;
  for (const auto& [path, sum] : settings.user_files) {
    traits.push_back({"checks file " + path, sum, true});
    sums.push_back(sum);
  }
  std::ranges::sort(sums);
  append(traits, {{"the user's checks and sources", joined(sums, " ")}});
  return traits;
}

std::string fingerprint_of(const Environment& environment) {
  Traits traits = traits_of(environment);
  append(traits, file_traits(environment));
  Sha256 hash;
  for (const Trait& trait : traits) {
    if (!trait.local) hash.add_field(trait.name).add_field(trait.value);
  }
  return hash.finish();
}

std::vector<TraitChange> changed_traits(const Report& before, const Report& after) {
  std::vector<TraitChange> changes;
  std::map<std::string, std::size_t> places;
  const auto change_of = [&](const Trait& trait) -> TraitChange& {
    const auto [place, is_new] = places.try_emplace(trait.name, changes.size());
    if (is_new) changes.push_back({.name = trait.name, .local = trait.local});
    return changes[place->second];
  };
  const bool both_list_files =
      !before.environment.fingerprint.empty() && !after.environment.fingerprint.empty();
  for (const Trait& trait : all_traits(before, both_list_files))
    change_of(trait).before = trait.value;
  for (const Trait& trait : all_traits(after, both_list_files))
    change_of(trait).after = trait.value;
  std::erase_if(changes, [](const TraitChange& change) { return change.before == change.after; });
  // It only sums up the others.
  std::ranges::stable_partition(changes, [](auto& change) { return change.name != "fingerprint"; });
  return changes;
}

std::vector<std::string> decisive_changes(const Report& before, const Report& after) {
  std::vector<std::string> changes;
  for (const TraitChange& change : changed_traits(before, after)) {
    if (!change.local) changes.push_back(describe(change));
  }
  return changes;
}

bool is_same_card(const Environment& a, const Environment& b) {
  return a.host_name == b.host_name && a.target.uuid == b.target.uuid &&
         a.target.pci_address == b.target.pci_address;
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
