#include "suites/harness/needs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text_template.hpp"
#include "embedded/harness_files.hpp"

namespace hipconform {
namespace {

Skip skip_for(const Feature& feature, const Platform& platform) {
  const auto& [kind, reason] = feature.if_absent;
  return {kind, substitute(reason, {{"PROCESSOR", platform.processor}})};
}

// NVRTC has no built-in headers, but it declares by itself what those with no counterpart hold.
bool must_be_included(const Header& header, const Platform& platform) {
  return !header.built_in || (platform.vendor == Vendor::nvidia && !header.cuda_file.empty());
}

}  // namespace

std::optional<Skip> unmet_need(const Needs& needs, const Platform& platform) {
  if (needs.vendor && needs.vendor->vendor != platform.vendor) {
    return Skip{SkipKind::not_applicable, needs.vendor->reason};
  }
  for (const Header* header : needs.headers) {
    if (header->amd_only && platform.vendor != Vendor::amd)
      return Skip{SkipKind::not_applicable, "this name exists on AMD targets only"};
    if (!must_be_included(*header, platform)) continue;
    if (auto skip = why_not_includable(*header, platform)) return skip;
  }
  for (const Header* header : needs.header_files) {
    if (auto skip = why_not_includable(*header, platform)) return skip;
  }
  for (const Feature& feature : needs.features) {
    const auto* is_present = std::get_if<PlatformTest>(&feature.test);
    if (is_present != nullptr && !(*is_present)(platform)) return skip_for(feature, platform);
  }
  return std::nullopt;
}

std::string includes_for(const Needs& needs, const Platform& platform) {
  std::string lines;
  for (const Header* header : needs.headers) {
    if (must_be_included(*header, platform)) lines += include_line(*header, platform);
  }
  return lines;
}

std::vector<FeatureProbe> feature_probes(const Needs& needs, const Platform& platform) {
  const TextTemplate source(embedded_text(harness_files(), "probes.hip"));
  std::vector<FeatureProbe> probes;
  for (const Feature& feature : needs.features) {
    const auto* test = std::get_if<CompilerTest>(&feature.test);
    if (test == nullptr) continue;
    const std::string kernel = "hc_has_" + feature.name;
    const Program program{.own = source.section("probe", {{"DECLARATIONS", test->declarations},
                                                          {"KERNEL", kernel},
                                                          {"CONDITION", test->condition}}),
                          .options = test->options,
                          .includes = includes_for(needs, platform)};
    // A template argument `false` is mangled as ILb0E.
    probes.push_back({program, skip_for(feature, platform), kernel + "ILb0E"});
  }
  return probes;
}

std::optional<Skip> why_not_includable(const Header& header, const Platform& platform) {
  if (platform.vendor == Vendor::nvidia) {
    if (!header.cuda_file.empty()) return std::nullopt;
    return Skip{SkipKind::not_applicable,
                fmt::format("CUDA has no counterpart of {}.h that NVRTC can include", header.stem)};
  }
  const std::string name = fmt::format("hip/{}.h", header.stem);
  const bool offered = std::ranges::any_of(platform.environment.headers, [&](const auto& identity) {
    return identity.name == name && identity.copy != "built-in";
  });
  if (offered) return std::nullopt;
  return Skip{SkipKind::unsupported,
              fmt::format("{} cannot be included: {}", name,
                          header.not_for_hiprtc.empty()
                              ? "it is part of hipRTC's built-in header, and --headers gave no copy"
                              : header.not_for_hiprtc)};
}

std::string include_line(const Header& header, const Platform& platform) {
  return platform.vendor == Vendor::nvidia ? fmt::format("#include <{}>\n", header.cuda_file)
                                           : fmt::format("#include <hip/{}.h>\n", header.stem);
}

}  // namespace hipconform
