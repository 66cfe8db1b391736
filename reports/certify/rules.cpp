#include "reports/certify/rules.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <array>
#include <set>
#include <sstream>

#include "base/sha256.hpp"
#include "base/text.hpp"
#include "embedded/must_pass_files.hpp"
#include "reports/model/consistency.hpp"

namespace hipconform {

namespace {

using Objections = std::vector<std::string>;

Objections those_that_hold(std::initializer_list<std::pair<bool, const char*>> candidates) {
  Objections objections;
  for (const auto& [holds, objection] : candidates) {
    if (holds) objections.emplace_back(objection);
  }
  return objections;
}

// Patterns for the names of variables, and what each does to a run.
constexpr std::array<std::pair<const char*, const char*>, 7> forbidden_variables{{
    {"HSA_OVERRIDE_GFX_VERSION*", "overrides the arch"},
    {"*_OPTIONS*", "alters the compile options"},
    {"GPU_ENABLE_WGP_MODE", "alters the compile options"},
    {"GPU_ENABLE_WAVE32_MODE", "alters the compile options"},
    {"CPATH", "alters which headers are compiled"},
    {"CPLUS_INCLUDE_PATH", "alters which headers are compiled"},
    {"*DEVICE_LIB_PATH", "replaces the device library"},
}};

}  // namespace

MustPassList newest_must_pass_list() { return must_pass_list(must_pass_files().size()); }

MustPassList must_pass_list(std::uint64_t version) {
  if (version < 1 || version > must_pass_files().size()) {
    throw InputError(
        fmt::format("this release has no must-pass list {}: use a newer hip-conform", version));
  }
  MustPassList list{version};
  std::istringstream lines{std::string(
      embedded_text(must_pass_files(), fmt::format("certify/must-pass/{}.txt", version)))};
  for (std::string id; std::getline(lines, id);) list.ids.push_back(id);
  list.sha256 = sha256(joined(list.ids, "\n") + "\n");
  return list;
}

Objections objections_to_setup(const Report& report) {
  const Environment& environment = report.environment;
  const RunSettings& settings = report.settings;
  Objections objections = those_that_hold({
      {environment.target.kind != TargetKind::gpu || environment.target.fallback,
       "the emulator is not a GPU"},
      {environment.header_set != "vendor", "the headers are not the toolchain's own"},
      {!settings.filters.empty(), "a filter leaves out checks of the must-pass list"},
      {!settings.options.empty(), "--option alters the compile options"},
      {settings.depth == Depth::quick, "the depth is quick, not exhaustive"},
      {settings.caches, "caches are in use"},
      {settings.compile_only, "the checks were only compiled"},
      {settings.shard.count != 1, "a shard is only a part of a run"},
      {settings.seed != 1, "the seed is not 1"},
  });
  for (const auto& [name, value] : environment.variables) {
    for (const auto& [pattern, effect] : forbidden_variables) {
      if (::fnmatch(pattern, name.c_str(), 0) != 0) continue;
      objections.push_back(fmt::format("{} {}", clipped(name), effect));
    }
  }
  return objections;
}

Objections objections_to(const Report& report, const MustPassList& list) {
  Objections objections = objections_to_setup(report);
  if (const auto flaw = contradiction_in(report)) objections.push_back(clipped(*flaw));

  std::set<std::string> missing(list.ids.begin(), list.ids.end());
  for (const CheckResult& check : report.checks) {
    if (check.slice.count == 1) missing.erase(check.id);
  }
  if (!missing.empty()) {
    objections.push_back(fmt::format("the report lacks {} of must-pass list {}: {}",
                                     counted(missing.size(), "check"), list.version,
                                     clipped(joined({missing.begin(), missing.end()}, " "), 400)));
  }
  return objections;
}

void refuse_to_certify(const Objections& objections) {
  if (!objections.empty()) throw InputError("cannot certify: " + joined(objections, "; "));
}

Expectations parse_waivers(std::string_view text, std::string_view source) {
  Expectations waivers = parse_expectations(text, source);
  for (const ExpectationEntry& entry : waivers.entries()) {
    if (!entry.reason.starts_with(unexplained)) continue;
    throw InputError(fmt::format("{}: a waiver needs a real reason, not \"{}\"", source,
                                 clipped(entry.reason, 80)));
  }
  return waivers;
}

Verdict certified_verdict(const Report& report, const Expectations& waivers) {
  Verdict verdict = judge(report, waivers);
  verdict.remarks.clear();
  std::uint64_t waived = 0;
  for (Judgement& judgement : verdict.checks) {
    if (judgement.gate_status == GateStatus::unexpected_pass ||
        judgement.gate_status == GateStatus::missing_pass)
      judgement = {};
    // A gate may match a failure by its classes alone, but that could waive any number of cases.
    if (judgement.gate_status == GateStatus::known_failure && !judgement.counts_compared) {
      judgement.gate_status = GateStatus::changed_failure;
      judgement.detail = "its waiver has no counts for this depth";
    }
    if (judgement.gate_status == GateStatus::known_failure) ++waived;
  }
  if (verdict.status == ExitStatus::no_verdict) return verdict;

  const std::uint64_t unwaived = count_of(report, Status::fail) - waived;
  verdict.status = unwaived > 0 ? ExitStatus::deviates : ExitStatus::conforms;
  verdict.headline = waived > 0 ? "CONFORMS WITH WAIVERS" : "CONFORMS";
  if (unwaived > 0) verdict.headline = "DOES NOT CONFORM";
  verdict.explanation =
      fmt::format("{} passed, {} failed, {} waived, {} inconclusive, {} skipped",
                  count_of(report, Status::pass), unwaived, waived,
                  count_of(report, Status::inconclusive), count_of(report, Status::skip));
  return verdict;
}

}  // namespace hipconform
