#include "reports/certify/objections.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>
#include <span>

#include "base/errors.hpp"
#include "base/target_id.hpp"
#include "base/text.hpp"
#include "reports/certify/rules.hpp"
#include "reports/compare/identity.hpp"
#include "reports/model/consistency.hpp"
#include "reports/model/counts.hpp"
#include "reports/model/ids.hpp"
#include "reports/model/mismatch.hpp"

namespace hipconform {
namespace {

Objections those_that_hold(std::initializer_list<std::pair<bool, const char*>> candidates) {
  Objections objections;
  for (const auto& [holds, objection] : candidates) {
    if (holds) objections.emplace_back(objection);
  }
  return objections;
}

// Patterns for the names of variables, and what each does to a run.
constexpr std::array<std::pair<const char*, const char*>, 11> forbidden_variables{{
    {"HSA_OVERRIDE_GFX_VERSION*", "overrides the arch"},
    {"*_OPTIONS*", "alters the compile options"},
    {"GPU_ENABLE_WGP_MODE", "alters the compile options"},
    {"GPU_ENABLE_WAVE32_MODE", "alters the compile options"},
    {"CPATH", "alters which headers are compiled"},
    {"CPLUS_INCLUDE_PATH", "alters which headers are compiled"},
    {"*DEVICE_LIB_PATH", "replaces the device library"},
    {"LD_PRELOAD", "can replace any library"},
    {"LD_AUDIT", "can replace any library"},
    {"HSA_TOOLS_LIB", "puts a tool between the runtime and the GPU"},
    {"CUDA_INJECTION64_PATH", "puts a tool between the runtime and the GPU"},
}};

// The features of an AMD arch, and the suffix of one such as sm_90a, change no rule.
bool names_arch(std::string_view option, std::string_view flag, const std::string& arch) {
  const std::string start = std::string(flag) + without_features(arch);
  return option.starts_with(start) && option.find_first_not_of(":+-abcdefghijklmnopqrstuvwxyz",
                                                               start.size()) == std::string::npos;
}

bool has_default_options(const Environment& environment) {
  const bool amd = environment.toolchain.name == "rocm";
  std::vector<std::string> rest{"-std=c++17"};
  if (!amd && !environment.headers.empty()) {
    rest.push_back("-I" +
                   std::filesystem::path(environment.headers.front().copy).parent_path().string());
  }
  const std::vector<std::string>& options = environment.compile_options;
  return !options.empty() && std::ranges::equal(std::span(options).subspan(1), rest) &&
         names_arch(options[0],
                    amd ? "--offload-arch=" : "--gpu-architecture=", environment.target.arch);
}

Objections objections_to_environment(const Environment& environment, const MustPassList& list) {
  const std::string& toolchain = environment.toolchain.name;
  const TargetIdentity& target = environment.target;
  const auto is_built_in = [](const HeaderIdentity& header) { return header.copy == "built-in"; };
  return those_that_hold({
      {!(toolchain == "rocm" && target.arch.starts_with("gfx")) &&
           !(toolchain == "cuda" && target.arch.starts_with("sm_")),
       "the toolchain is not one for the arch"},
      {!has_default_options(environment), "the compile options are not the default ones"},
      {toolchain == "rocm" && !std::ranges::all_of(environment.headers, is_built_in),
       "a header is not the toolchain's own"},
      {target.runtime.empty() || target.driver.empty() || target.driver == "no kernel driver",
       "no driver and runtime are behind the GPU"},
      {environment.headers.empty() || environment.toolchain.sha256.empty() ||
           environment.toolchain.compiler.empty() || target.device_name.empty(),
       "the report does not name its device, compiler and headers"},
      {list.version > 1 && environment.fingerprint != fingerprint_of(environment),
       "the fingerprint is not that of the environment"},
  });
}

std::uint64_t total_of(const std::map<std::string, std::uint64_t>& counts) {
  std::uint64_t total = 0;
  for (const auto& [name, count] : counts) total += std::min(count, ~total);
  return total;
}

std::optional<std::string> flaw_in_litmus(const CheckResult& check) {
  std::uint64_t instances = 0;
  for (const LitmusRun& run : check.litmus) {
    instances += total_of(run.outcomes);
    if (shows_forbidden_outcome(run) && check.status != Status::fail) {
      return "it shows a forbidden litmus outcome, yet does not fail";
    }
    const bool fired =
        shows_forbidden_outcome({.forbidden = run.forbidden, .outcomes = run.control_outcomes});
    if (run.forbidden.empty() || total_of(run.control_outcomes) == 0)
      return "a litmus test has no forbidden outcome, or no control";
    if (fired != (run.confidence > 0)) return "a litmus test's confidence contradicts its control";
    if (!fired && check.status == Status::pass)
      return "it passes, yet a control showed no weak outcome";
    const auto was_never_written = [](const auto& seen) {
      return seen.first.find('?') != std::string::npos;
    };
    if (check.status != Status::fail && std::ranges::any_of(run.outcomes, was_never_written)) {
      return "it shows a value that no thread wrote, yet does not fail";
    }
  }
  if (instances != check.compared) return "its litmus outcomes do not add up to its cases";
  return std::nullopt;
}

std::optional<std::string> flaw_in_accuracy(const CheckResult& check, double bound_ulps) {
  // A function with a list of bounds may have a tighter one on this vendor.
  const bool has_list = check.accuracy && !check.accuracy->bounds.empty();
  if (!check.accuracy || !check.worst_error || check.accuracy->bound_ulps > bound_ulps ||
      (!has_list && check.accuracy->bound_ulps != bound_ulps)) {
    return fmt::format("it passes, yet shows no worst error within its bound of {} ULP",
                       bound_ulps);
  }
  constexpr std::uint64_t max_results_per_case = 8;
  if (not_correctly_rounded(*check.accuracy) / max_results_per_case > check.compared)
    return "it counts more misrounded results than it has";
  if (has_list) {
    std::uint64_t results = 0;
    for (const BoundResult& bound : check.accuracy->bounds) results += bound.results;
    if (results < check.compared) return "its bounds do not cover all its cases";
    if (check.accuracy->bounds.size() > 1 || !check.accuracy->bounds.front().limit)
      return std::nullopt;
  }
  // A result that is k + 1 values from the nearest is more than k / 2 ULP from the true one.
  const std::vector<std::uint64_t>& off_by = check.accuracy->results_off_by;
  for (std::size_t k = 0; k < off_by.size(); ++k) {
    if (off_by[k] > 0 && static_cast<double>(k) / 2 > bound_ulps)
      return "it passes, yet counts results past its bound";
  }
  return std::nullopt;
}

std::optional<std::string> flaw_in_cases(const CheckResult& check, const MustPassCheck& row,
                                         const RunSettings& settings) {
  const bool portable = settings.profile == Profile::portable;
  const std::uint64_t cases = row.cases_in(settings.profile);
  const bool exact = portable && settings.depth == Depth::exhaustive;
  if (exact ? check.compared == cases : check.compared >= cases) return std::nullopt;
  return fmt::format("it compared {}, but the must-pass list has {}",
                     counted(check.compared, "case"), with_separators(cases));
}

std::optional<std::string> flaw_in_sweep(const CheckResult& check, const MustPassCheck& row,
                                         const RunSettings& settings) {
  if (check.status == Status::inconclusive)
    return "it is inconclusive, which on a GPU no sweep can be";
  if (auto flaw = flaw_in_cases(check, row, settings)) return flaw;
  if (check.status == Status::fail) return std::nullopt;
  if (row.bound_ulps > 0) return flaw_in_accuracy(check, row.bound_ulps);
  if (check.worst_error) return "it passes, yet has an error";
  return std::nullopt;
}

std::optional<std::string> flaw_in(const CheckResult& check, const MustPassCheck& row,
                                   const RunSettings& settings) {
  if (check.status == Status::error) return std::nullopt;  // There is then no verdict.
  const bool has_evidence = check.mismatches > 0 || check.mismatch_digest != 0 ||
                            check.intermittent || !check.examples.empty() || check.failure_map;
  if (has_evidence && check.status != Status::fail) return "it has mismatches, yet does not fail";
  if (check.status == Status::fail && check.mismatches == 0 && !check.intermittent)
    return "it fails, yet has no mismatch";
  if (total_of(check.classes) != check.mismatches)
    return "its classes do not add up to its mismatches";
  if (check.mismatches > check.compared) return "it has more mismatches than cases";
  if (check.approximate || check.within_slack > 0) return "it has the marks of an emulated run";
  if (check.status == Status::skip) {
    return check.compared == 0 ? std::nullopt
                               : std::optional<std::string>("it is skipped, yet compared cases");
  }
  if (check.skip_kind) return "it has a kind of skip, yet is not skipped";
  if (failed_to_build(check)) {
    const bool alone = check.classes.size() == 1 && check.mismatches == 1;
    return alone ? std::nullopt
                 : std::optional<std::string>("it does not build, yet has other mismatches");
  }
  if (row.kind == CheckKind::litmus) return flaw_in_litmus(check);
  if (!check.litmus.empty()) return "it has litmus outcomes, yet is no litmus check";
  if (row.kind != CheckKind::sweep) return std::nullopt;
  return flaw_in_sweep(check, row, settings);
}

Objections objections_to_checks(const Report& report, const MustPassList& list) {
  constexpr std::size_t max_flaws_shown = 3;
  Objections objections;
  std::size_t flaws = 0;
  const std::vector<std::string> ids = list.ids();
  std::set<std::string> missing(ids.begin(), ids.end());
  for (const CheckResult& check : report.checks) {
    if (check.slice.count == 1) missing.erase(check.id);
    const MustPassCheck* row = requirement_of(check.id, list);
    std::optional<std::string> flaw =
        row ? flaw_in(check, *row, report.settings)
            : fmt::format("it is not in must-pass list {}", list.version);
    if (!flaw && list.version > 1 && check.status == Status::skip && !check.skip_kind) {
      flaw = "it is skipped, yet has no kind of skip";
    }
    if (flaw && ++flaws <= max_flaws_shown)
      objections.push_back(clipped(check.id, 100) + ": " + *flaw);
  }
  if (flaws > max_flaws_shown) {
    objections.push_back(counted(flaws - max_flaws_shown, "more check") + " with such a flaw");
  }
  if (!missing.empty()) {
    objections.push_back(fmt::format("the report lacks {} of must-pass list {}: {}",
                                     counted(missing.size(), "check"), list.version,
                                     clipped(joined({missing.begin(), missing.end()}, " "), 400)));
  } else if (report.settings.selected != ids.size() ||
             report.settings.selection_sha256 != selection_sha256(ids)) {
    objections.push_back(fmt::format("the run did not select must-pass list {}", list.version));
  }
  return objections;
}

}  // namespace

Objections objections_to_setup(const Report& report) {
  const Environment& environment = report.environment;
  const RunSettings& settings = report.settings;
  Objections objections = those_that_hold({
      {environment.target.kind != TargetKind::gpu || environment.target.fallback,
       "the emulator is not a GPU"},
      {environment.header_set != "vendor", "the headers are not the toolchain's own"},
      {!settings.filters.empty() || !settings.excludes.empty(),
       "a filter leaves out checks of the must-pass list"},
      {!settings.options.empty(), "--option alters the compile options"},
      {!settings.relaxations.empty(), "the rules were relaxed"},
      {!settings.user_files.empty(), "--checks adds checks that are not in the must-pass list"},
      {!environment.toolchain.offline_compiler.empty(), "a certificate is for hipRTC, not hipcc"},
      {settings.depth == Depth::quick, "the depth is quick, not exhaustive"},
      {settings.caches, "caches are in use"},
      {settings.compile_only, "the checks were only compiled"},
      {settings.shard.count != 1, "a shard is only a part of a run"},
      {settings.seed != 1, "the seed is not 1"},
  });
  for (const auto& [name, value] : environment.variables) {
    for (const auto& [pattern, effect] : forbidden_variables) {
      if (::fnmatch(pattern, name.c_str(), 0) != 0) continue;
      if (value.empty() && name.starts_with("LD_")) continue;
      objections.push_back(fmt::format("{} {}", clipped(name), effect));
    }
  }
  return objections;
}

Objections objections_to(const Report& report, const MustPassList& list) {
  Objections objections = objections_to_setup(report);
  if (const auto flaw = contradiction_in(report)) objections.push_back(clipped(*flaw));
  if (list.version == 1 &&
      (!report.tool_version.starts_with("0.1.") || !report.environment.fingerprint.empty())) {
    objections.emplace_back("only hip-conform 0.1 certifies against must-pass list 1");
  }
  for (const Objections& more :
       {objections_to_environment(report.environment, list), objections_to_checks(report, list)}) {
    objections.insert(objections.end(), more.begin(), more.end());
  }
  return objections;
}

void refuse_to_certify(const Objections& objections) {
  if (!objections.empty()) throw InputError("cannot certify: " + joined(objections, "; "));
}

}  // namespace hipconform
