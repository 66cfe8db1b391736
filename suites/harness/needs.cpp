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

bool is_installed_kind(const Header& header) {
  return std::ranges::count(header::installed, &header) > 0;
}

// The copy that a program can include. Null if there is none.
const HeaderIdentity* copy_of(const std::string& file, const Platform& platform) {
  const std::vector<HeaderIdentity>& headers = platform.environment.headers;
  const auto found = std::ranges::find_if(headers, [&](const HeaderIdentity& identity) {
    return identity.name == file && identity.copy != "built-in";
  });
  return found == headers.end() ? nullptr : &*found;
}

bool must_be_included(const Header& header, const Platform& platform) {
  // NVRTC has no built-in headers, but it declares by itself what those with no counterpart hold.
  if (platform.vendor == Vendor::nvidia) return !header.built_in || !header.cuda_file.empty();
  if (!header.built_in || (platform.builds_offline() && is_installed_kind(header))) return true;
  if (!is_installed_kind(header) || platform.environment.header_set == "vendor") return false;
  // A copy in the chosen set takes the place of the built-in one.
  return uses_reference_headers(platform) ||
         copy_of(file_of(header, Vendor::amd), platform) != nullptr;
}

Skip missing_installed_header(const std::string& file, const Platform& platform) {
  const Environment& environment = platform.environment;
  if (uses_reference_headers(platform))
    return {SkipKind::unsupported, "the reference headers lack " + file};
  const bool has_others = std::ranges::any_of(header::installed, [&](const Header* header) {
    return copy_of(file_of(*header, platform.vendor), platform) != nullptr;
  });
  if (has_others || environment.header_set != "vendor") {
    return {SkipKind::unsupported,
            fmt::format(
                "this release has no {}; test a newer one{}", file,
                platform.vendor == Vendor::amd ? ", or give its headers with --headers DIR" : "")};
  }
  return {SkipKind::environment,
          fmt::format("{} is not installed: install HIP's headers (the package hip-dev or "
                      "libamdhip64-dev), or give a copy with --headers DIR",
                      file)};
}

}  // namespace

std::optional<Skip> unmet_need(const Needs& needs, const Platform& platform) {
  if (needs.vendor && needs.vendor->vendor != platform.vendor) {
    return Skip{SkipKind::not_applicable, needs.vendor->reason};
  }
  for (const auto& [info, flag] : active_relaxations(platform.settings.relaxations)) {
    if (needs.voided_by.has(info.relaxation))
      return Skip{SkipKind::not_applicable, fmt::format("with {}, {}", flag, info.effect)};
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

void add_includes(const std::vector<const Header*>& headers, const Platform& platform,
                  Program& program) {
  const TextTemplate preambles(embedded_text(harness_files(), "preambles.hip"));
  for (const Header* header : headers) {
    if (!header->preamble.empty()) program.includes += preambles.section(header->preamble);
    program.includes += include_line(*header, platform);
    add_include_options(*header, platform, program.options);
  }
}

void add_includes(const Needs& needs, const Platform& platform, Program& program) {
  std::vector<const Header*> headers = needs.headers;
  std::erase_if(headers,
                [&](const Header* header) { return !must_be_included(*header, platform); });
  add_includes(headers, platform, program);
  program.has_users_code = needs.is_users_code;
}

std::vector<FeatureProbe> feature_probes(const Needs& needs, const Platform& platform) {
  const TextTemplate source(embedded_text(harness_files(), "probes.hip"));
  std::vector<FeatureProbe> probes;
  for (const Feature& feature : needs.features) {
    const auto* test = std::get_if<CompilerTest>(&feature.test);
    if (test == nullptr) continue;
    const std::string kernel = "hc_has_" + feature.name;
    Program program{.own = source.section("probe", {{"DECLARATIONS", test->declarations},
                                                    {"KERNEL", kernel},
                                                    {"CONDITION", test->condition}}),
                    .options = test->options};
    add_includes(needs, platform, program);
    // A template argument `false` is mangled as ILb0E.
    probes.push_back({program, skip_for(feature, platform), kernel + "ILb0E"});
  }
  return probes;
}

std::optional<Skip> why_not_includable(const Header& header, const Platform& platform) {
  const std::string name = file_of(header, platform.vendor);
  if (name.empty()) {
    return Skip{SkipKind::not_applicable,
                fmt::format("CUDA has no counterpart of {}.h that NVRTC can include", header.stem)};
  }
  if (copy_of(name, platform) != nullptr) return std::nullopt;
  if (is_installed_kind(header)) return missing_installed_header(name, platform);
  if (platform.vendor == Vendor::nvidia) return std::nullopt;
  return Skip{SkipKind::unsupported,
              fmt::format("{} cannot be included: {}", name,
                          header.not_for_hiprtc.empty()
                              ? "it is part of hipRTC's built-in header, and --headers gave no copy"
                              : header.not_for_hiprtc)};
}

std::string include_line(const Header& header, const Platform& platform) {
  return fmt::format("#include <{}>\n", file_of(header, platform.vendor));
}

std::string file_of(const Header& header, Vendor vendor) {
  return vendor == Vendor::nvidia ? std::string(header.cuda_file)
                                  : fmt::format("hip/{}.h", header.stem);
}

void add_include_options(const Header& header, const Platform& platform,
                         std::vector<std::string>& options) {
  const std::string file = file_of(header, platform.vendor);
  const HeaderIdentity* identity = copy_of(file, platform);
  if (!is_installed_kind(header) || identity == nullptr || uses_reference_headers(platform)) return;
  std::string option = "-I" + identity->copy.substr(0, identity->copy.size() - file.size());
  // Every compile has CUDA's own folder. Since CUDA 13 its C++ library lies in another.
  if (platform.vendor == Vendor::nvidia) option += "cccl";
  if (std::ranges::count(options, option) == 0) options.push_back(std::move(option));
}

bool uses_reference_headers(const Platform& platform) {
  return copy_of("hip/reference/base.h", platform) != nullptr;
}

}  // namespace hipconform
