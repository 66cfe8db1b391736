#include "reports/model/describe.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/relaxation.hpp"
#include "base/text.hpp"

namespace hipconform {

std::string describe(const ClassCounts& classes) {
  std::vector<std::string> parts;
  for (const auto& [name, count] : classes) parts.push_back(name + " " + with_separators(count));
  return joined(parts, ", ");
}

std::string describe(const Example& example) {
  if (!example.text.empty()) return example.text;
  return fmt::format("({}) gave {}, expected {}", joined(example.inputs, ", "), example.actual,
                     example.expected);
}

std::string describe_ulps(double ulps, int digits) {
  if (ulps >= 999.5 && ulps < 1e15) return with_separators(std::llround(ulps)) + " ULP";
  return fmt::format("{:.{}g} ULP", ulps, digits);
}

std::string_view describe(SkipKind kind) {
  if (kind == SkipKind::not_applicable) return "not applicable";
  return kind == SkipKind::unsupported ? "unsupported" : "prevented here";
}

std::string describe_unjudged(const Report& report) {
  std::vector<std::string> parts;
  const auto add = [&](std::uint64_t count, std::string_view cause) {
    if (count > 0) parts.push_back(fmt::format("{} {}", with_separators(count), cause));
  };
  add(count_of(report, Status::inconclusive), "inconclusive");
  std::uint64_t of_no_kind = count_of(report, Status::skip);
  for (const SkipKind kind : all_skip_kinds) {
    const std::uint64_t count = std::ranges::count_if(report.checks, [&](const CheckResult& check) {
      return check.status == Status::skip && check.skip_kind == kind;
    });
    add(count, describe(kind));
    of_no_kind -= count;
  }
  add(of_no_kind, "skipped");
  return joined(parts, ", ");
}

std::string describe_headers(const Environment& environment) {
  const std::string& set = environment.header_set;
  if (environment.toolchain.name == "cuda") return "CUDA's headers";
  if (set == "vendor" || set == "reference") return set + " headers";
  std::uint64_t own = 0;
  std::string_view rest;
  for (const HeaderIdentity& header : environment.headers) {
    if (header.copy == "built-in") {
      rest = ", and hipRTC's built-in ones for the rest";
    } else if (header.copy == "reference") {
      rest = ", and the reference ones for the rest";
    } else {
      ++own;
    }
  }
  return fmt::format("{} from {}{}", counted(own, "header"), set, rest);
}

std::string describe_setup(const Report& report) {
  const Environment& environment = report.environment;
  const TargetIdentity& target = environment.target;
  const std::string& offline = environment.toolchain.offline_compiler;
  const std::vector<std::string>& options = report.settings.options;
  return fmt::format(
      "{} ({}), {} {}, {}{}{}", target.arch,
      target.kind == TargetKind::gpu ? target.device_name : "emulator", environment.toolchain.name,
      environment.toolchain.version, describe_headers(environment),
      offline.empty() ? "" : ", built with " + offline.substr(offline.rfind('/') + 1),
      options.empty() ? "" : ", options " + joined(options, " "));
}

bool overrides_arch(std::string_view variable) {
  return variable.starts_with("HSA_OVERRIDE_GFX_VERSION");
}

std::vector<std::string> caveats_of(const Report& report) {
  const RunSettings& settings = report.settings;
  std::vector<std::string> caveats;
  if (report.interrupted) {
    caveats.emplace_back(settings.duration_seconds > 0
                             ? "INTERRUPTED: the burn-in was cut short."
                             : "INTERRUPTED: some checks did not finish.");
  }
  if (report.environment.target.kind == TargetKind::emulator) {
    caveats.emplace_back(settings.screen
                             ? "EMULATED: these compute units are the emulator's, not a GPU's."
                             : "EMULATED: this tests the headers and the compiler, not a GPU.");
  }
  if (const auto approximate = std::ranges::count_if(report.checks, [](const CheckResult& check) {
        return check.status == Status::pass && check.approximate;
      })) {
    caveats.push_back(
        fmt::format("APPROXIMATE: {} passed on an instruction whose last bit may differ on a GPU.",
                    counted(approximate, "check")));
  }
  const auto& variables = report.environment.variables;
  const auto overriding = std::ranges::find_if(
      variables, [](const auto& variable) { return overrides_arch(variable.first); });
  if (report.environment.target.kind == TargetKind::gpu && overriding != variables.end()) {
    caveats.push_back(fmt::format("OVERRIDDEN: {} is set, so the GPU may be of another arch.",
                                  clipped(overriding->first, 80)));
  }
  for (const auto& [info, flag] : active_relaxations(settings.relaxations))
    caveats.push_back(fmt::format("RELAXED: with {}, {}.", clipped(flag, 200), info.effect));
  std::vector<std::string> cuts;
  if (settings.depth == Depth::quick) cuts.emplace_back("quick depth samples the large domains");
  if (settings.shard.count > 1) {
    cuts.push_back(fmt::format("only shard {} of {}", settings.shard.index, settings.shard.count));
  }
  if (!settings.filters.empty()) cuts.push_back("only " + joined(settings.filters, " "));
  if (!settings.excludes.empty()) cuts.push_back("without " + joined(settings.excludes, " "));
  if (!cuts.empty()) caveats.push_back("REDUCED: " + joined(cuts, "; ") + ".");
  return caveats;
}

}  // namespace hipconform
