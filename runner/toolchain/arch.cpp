#include "runner/toolchain/arch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <regex>
#include <sstream>

#include "base/errors.hpp"
#include "base/spelling.hpp"
#include "suites/harness/device/amd_processors.hpp"

namespace hipconform {
namespace {

bool is_processor_name(std::string_view name, std::string_view prefix) {
  return name.starts_with(prefix) && name.size() > prefix.size() && name.size() < 32 &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-", prefix.size()) ==
             std::string_view::npos;
}

void add_feature(Arch& arch, const std::string& feature, std::string_view typed) {
  const std::string name = feature.substr(0, feature.size() - 1);
  const bool repeated = std::ranges::any_of(
      arch.features, [&](const std::string& other) { return other.starts_with(name); });
  if (arch.vendor != Vendor::amd || (name != "sramecc" && name != "xnack") || repeated ||
      (!feature.ends_with('+') && !feature.ends_with('-'))) {
    throw InputError(fmt::format(
        "bad feature \"{}\" in arch \"{}\": an AMD arch may end in one of :sramecc+ and :sramecc-, "
        "and one of :xnack+ and :xnack-",
        feature, typed));
  }
  arch.features.insert(std::ranges::upper_bound(arch.features, feature), feature);
}

// Other tools spell a processor in other ways: HSA_OVERRIDE_GFX_VERSION as 11.0.0, and CUDA's build
// flags as compute_90 or 9.0.
std::string in_usual_spelling(const std::string& name) {
  std::smatch parts;
  if (std::regex_match(name, parts, std::regex(R"((\d\d?)\.(\d)\.(\d|1[0-5]))")))
    return fmt::format("gfx{}{}{:x}", parts.str(1), parts.str(2), std::stoi(parts.str(3)));
  if (std::regex_match(name, parts, std::regex(R"((\d\d?)\.(\da?))")))
    return "sm_" + parts.str(1) + parts.str(2);
  return std::regex_replace(name, std::regex("^(sm|compute)_?"), "sm_");
}

void require_one_processor(const std::string& name, std::string_view typed) {
  if (std::regex_search(name, std::regex(R"(\d.*(gfx|sm_|compute_)|[,;].)"))) {
    throw InputError(fmt::format(
        "--arch \"{}\" lists several processors; a run tests one, so make a run for each", typed));
  }
  if (std::regex_match(name, std::regex(R"(gfx\d+x(-.*)?)"))) {
    throw InputError(fmt::format(
        "--arch \"{}\" names a family of processors; give one of them, as rocminfo prints it, or "
        "leave --arch out to take the GPU's own",
        typed));
  }
}

}  // namespace

std::string Arch::name() const {
  std::string text = processor;
  for (const std::string& feature : features) text += ":" + feature;
  return text;
}

bool Arch::accepts(const Arch& device) const {
  // sm_90a is sm_90 with more instructions allowed.
  const bool same = processor == device.processor ||
                    (vendor == Vendor::nvidia && processor == device.processor + "a");
  return same && std::ranges::includes(device.features, features);
}

Arch parse_arch(std::string_view text) {
  std::string lower;
  for (const unsigned char c : text) {
    if (std::isspace(c) == 0) lower += static_cast<char>(std::tolower(c));
  }
  constexpr std::string_view triple = "amdgcn-amd-amdhsa--";  // As rocminfo prints it.
  if (lower.starts_with(triple)) lower.erase(0, triple.size());
  lower.erase(lower.find_last_not_of(",;") + 1);
  require_one_processor(lower, text);
  lower = in_usual_spelling(lower);

  Arch arch;
  std::istringstream parts(lower);
  std::getline(parts, arch.processor, ':');
  if (is_processor_name(arch.processor, "sm_")) {
    arch.vendor = Vendor::nvidia;
  } else if (!is_processor_name(arch.processor, "gfx")) {
    throw InputError(
        fmt::format("unknown arch \"{}\": give an AMD processor such as gfx1100 or "
                    "gfx90a:xnack-, or an NVIDIA one such as sm_90",
                    text));
  }
  for (std::string feature; std::getline(parts, feature, ':');) add_feature(arch, feature, text);
  return arch;
}

void require_known(const Arch& arch, const std::vector<std::string>& known,
                   std::string_view knower) {
  if (std::ranges::any_of(known, [&](const std::string& name) {
        return arch.accepts({arch.vendor, name, arch.features});
      })) {
    return;
  }
  std::string hint = did_you_mean(arch.processor, known);
  if (amd_family_of(arch.processor)) hint = "; that processor needs a newer ROCm";
  if (hint.empty()) {
    hint = "; it knows";
    for (const std::string& name : known) hint += " " + name;
  }
  throw InputError(fmt::format("unknown arch \"{}\" for {}{}", arch.processor, knower, hint));
}

unsigned wave_size_of(const Arch& arch, const std::vector<std::string>& options) {
  if (arch.vendor == Vendor::nvidia) return 32;
  if (!arch.processor.starts_with("gfx1")) return 64;
  unsigned lanes = 32;
  for (const std::string& option : options) {
    if (option == "-mwavefrontsize64") lanes = 64;
    if (option == "-mno-wavefrontsize64") lanes = 32;
  }
  return lanes;
}

}  // namespace hipconform
