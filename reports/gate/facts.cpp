#include "reports/gate/facts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "reports/model/text.hpp"
#include "reports/render/plain_text.hpp"

namespace hipconform {
namespace {

bool is_valid(Slice slice) { return slice.index >= 1 && slice.index <= slice.count; }

}  // namespace

std::uint64_t count_of(const Report& report, Status status) {
  return std::ranges::count(report.checks, status, &CheckResult::status);
}

std::map<std::string, std::uint64_t> counts_by_status(const Report& report) {
  std::map<std::string, std::uint64_t> counts;
  for (const Status status : all_statuses)
    counts.emplace(name_of(status), count_of(report, status));
  return counts;
}

std::uint64_t cases_compared(const Report& report) {
  std::uint64_t cases = 0;
  for (const CheckResult& check : report.checks) cases += check.compared;
  return cases;
}

std::uint64_t not_correctly_rounded(const Accuracy& accuracy) {
  return std::reduce(accuracy.results_off_by.begin(), accuracy.results_off_by.end());
}

std::string suite_of(const std::string& id) { return id.substr(0, id.find('/')); }

std::string label_of(const CheckResult& check) {
  if (check.slice.count == 1) return check.id;
  return fmt::format("{}[{}/{}]", check.id, check.slice.index, check.slice.count);
}

ClassCounts failure_kind(const CheckResult& check) {
  ClassCounts kind = check.classes;
  std::erase_if(kind, [](const auto& entry) { return entry.second == 0; });
  if (check.intermittent) kind.emplace("intermittent", 1);
  if (kind.empty() && check.status == Status::fail) {
    kind.emplace("unclassified", std::max<std::uint64_t>(check.mismatches, 1));
  }
  return kind;
}

std::vector<std::string> names_in(const ClassCounts& classes) {
  std::vector<std::string> names;
  for (const auto& [name, count] : classes) names.push_back(name);
  return names;
}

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

std::string describe(const Environment& environment) {
  const TargetIdentity& target = environment.target;
  return fmt::format("{} ({}), {} {}, {} headers", target.arch,
                     target.kind == TargetKind::gpu ? target.device_name : "emulator",
                     environment.toolchain.name, environment.toolchain.version,
                     environment.header_set);
}

bool overrides_arch(std::string_view variable) {
  return variable.starts_with("HSA_OVERRIDE_GFX_VERSION");
}

std::vector<std::string> caveats_of(const Report& report) {
  const RunSettings& settings = report.settings;
  std::vector<std::string> caveats;
  if (report.interrupted) caveats.emplace_back("INTERRUPTED: some checks did not finish.");
  if (report.environment.target.kind == TargetKind::emulator) {
    caveats.emplace_back("EMULATED: this tests the headers and the compiler, not a GPU.");
  }
  const auto& variables = report.environment.variables;
  const auto overriding = std::ranges::find_if(
      variables, [](const auto& variable) { return overrides_arch(variable.first); });
  if (report.environment.target.kind == TargetKind::gpu && overriding != variables.end()) {
    caveats.push_back(fmt::format("OVERRIDDEN: {} is set, so the GPU may be of another arch.",
                                  clipped(overriding->first, 80)));
  }
  std::vector<std::string> cuts;
  if (settings.depth == Depth::quick) cuts.emplace_back("quick depth samples the large domains");
  if (settings.shard.count > 1) {
    cuts.push_back(fmt::format("only shard {} of {}", settings.shard.index, settings.shard.count));
  }
  if (!settings.filters.empty()) cuts.push_back("only " + joined(settings.filters, " "));
  if (!cuts.empty()) caveats.push_back("REDUCED: " + joined(cuts, "; ") + ".");
  return caveats;
}

std::optional<std::string> contradiction_in(const CheckResult& check) {
  if (!is_valid(check.slice)) return "there is no such slice";
  if (check.status != Status::pass) return std::nullopt;
  if (check.planned == 0 || check.compared != check.planned) {
    return fmt::format("it passes, yet compared {} of {} cases", check.compared, check.planned);
  }
  if (check.mismatches > 0 || check.intermittent) return "it passes, yet has mismatches";
  return std::nullopt;
}

std::optional<std::string> contradiction_in(const Report& report) {
  if (!is_valid(report.settings.shard)) return "there is no such shard";
  std::set<std::string> labels;
  for (const CheckResult& check : report.checks) {
    const std::string label = label_of(check);
    if (const auto flaw = contradiction_in(check)) return label + ": " + *flaw;
    if (!labels.insert(label).second) return label + " is listed twice";
  }
  return std::nullopt;
}

}  // namespace hipconform
