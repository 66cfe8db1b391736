#include "reports/gate/coverage.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/target_id.hpp"
#include "base/text.hpp"
#include "reports/gate/must_pass.hpp"
#include "reports/model/conclude.hpp"
#include "reports/model/counts.hpp"
#include "reports/model/ids.hpp"
#include "reports/model/names.hpp"

namespace hipconform {
namespace {

Depth read_depth(const Json& json) {
  for (const Depth depth : {Depth::quick, Depth::exhaustive, Depth::full}) {
    if (name_of(depth) == json.as_string()) return depth;
  }
  json.refuse("must be quick, exhaustive or full");
}

// With any features, such as xnack.
bool is_for_processor(const Scope& scope, const Scope& run) {
  if (!scope.contains("arch")) return true;
  std::vector<std::string> processors = scope.at("arch");
  for (std::string& arch : processors) arch = without_features(arch);
  return holds({{"arch", processors}}, run);
}

}  // namespace

bool Coverage::selects(const std::string& id) const {
  return (filters.empty() || matches_any_filter(filters, id)) && !matches_any_filter(excludes, id);
}

bool Coverage::lists_as_not_judged(const std::string& id) const {
  return std::ranges::any_of(not_judged,
                             [&](const auto& cause) { return cause.second.contains(id); });
}

bool is_gap_in_coverage(const CheckResult& check) {
  if (check.status == Status::skip) return !is_left_out(check);
  return check.status == Status::inconclusive && !has_silent_control(check);
}

Coverage coverage_of(const Report& report) {
  Coverage coverage{scope_of(report), report.settings.depth, newest_must_pass_list().version,
                    report.settings.filters, report.settings.excludes};
  for (const CheckResult& check : report.checks) {
    if (!is_gap_in_coverage(check)) continue;
    const std::string_view cause =
        check.skip_kind ? name_of(*check.skip_kind) : name_of(check.status);
    coverage.not_judged[std::string(cause)].insert(check.id);
  }
  // A stored report of 0.1 can be merged and recorded too.
  if (report.environment.fingerprint.empty()) coverage.must_pass_list = 1;
  return coverage;
}

const Coverage* nearest_coverage(const std::vector<Coverage>& records, const Scope& run,
                                 Depth depth, const std::string& id) {
  const Coverage* nearest = nullptr;
  std::pair<std::size_t, bool> least;
  for (const Coverage& record : records) {
    if (!record.selects(id) || !is_for_processor(record.scope, run)) continue;
    const std::pair distance(misfits(record.scope, run).size(), record.depth != depth);
    if (nearest != nullptr && distance > least) continue;
    nearest = &record;
    least = distance;
  }
  return nearest;
}

std::uint64_t read_list_version(const Json& json) {
  if (json.as_count() == 0) json.refuse("must be 1 or more");
  return json.count;
}

Coverage read_coverage(const Json& json, const Scope& file_scope) {
  json.allow_only({"scope", "depth", "must_pass_list", "filters", "excludes", "not_judged"});
  Coverage coverage{scope_in(json, file_scope), read_depth(json.at("depth")),
                    read_list_version(json.at("must_pass_list"))};
  if (const Json* filters = json.find("filters")) coverage.filters = filters->as_strings();
  if (const Json* excludes = json.find("excludes")) coverage.excludes = excludes->as_strings();
  for (const Json& cause : json.at("not_judged").members()) {
    for (const Json& id : cause.elements()) coverage.not_judged[cause.key].insert(id.as_string());
  }
  return coverage;
}

std::string coverage_text(const Coverage& coverage, const Scope& file_scope) {
  std::vector<std::string> causes;
  for (const auto& [cause, ids] : coverage.not_judged) {
    std::vector<std::string> lines;
    for (const std::string& id : ids) lines.push_back("      " + print_json(Json::of_string(id)));
    causes.push_back(fmt::format("    \"{}\": [\n{}\n    ]", cause, joined(lines, ",\n")));
  }
  std::vector<std::string> members{
      "\"scope\": " + print_json(write_scope(coverage.scope, file_scope)),
      fmt::format(R"("depth": "{}")", name_of(coverage.depth)),
      fmt::format("\"must_pass_list\": {}", coverage.must_pass_list)};
  if (!coverage.filters.empty()) {
    members.push_back("\"filters\": " + print_json(Json::of_strings(coverage.filters)));
  }
  if (!coverage.excludes.empty()) {
    members.push_back("\"excludes\": " + print_json(Json::of_strings(coverage.excludes)));
  }
  members.push_back(causes.empty() ? "\"not_judged\": {}"
                                   : "\"not_judged\": {\n" + joined(causes, ",\n") + "\n  }");
  return "{\n  " + joined(members, ",\n  ") + "\n}";
}

}  // namespace hipconform
