// Writes a run's results into an expectation file, with as few changes to its text as will do.

#include <fmt/core.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "reports/gate/expectations.hpp"
#include "reports/gate/gate.hpp"
#include "reports/gate/known_failures.hpp"
#include "reports/json/editor.hpp"
#include "reports/model/ids.hpp"
#include "reports/model/units.hpp"

namespace hipconform {
namespace {

// A check that the file does not yet describe as the run found it.
struct Change {
  const CheckResult* check;
  const ExpectationEntry* entry;  // The one in force, if any.
  Pin pin;
};

bool is_evidence(const CheckResult& check) {
  return is_judged(check) && check.slice.count == 1 && check.compared == check.planned &&
         !has_faulty_unit(check);
}

// The run that is to be recorded, and what lies under the file.
struct Update {
  const Report& report;
  const Expectations& lower;
};

std::map<std::string, Change> changes_for(const Expectations& file, const Update& update) {
  const Report& report = update.report;
  auto in_force = file.in_force(report);
  auto in_force_below = update.lower.in_force(report);
  const Gate below(report, update.lower);
  std::map<std::string, Change> changes;
  for (const CheckResult& check : report.checks) {
    if (!is_evidence(check)) continue;
    const ExpectationEntry* entry = in_force[check.id];
    if (entry == nullptr && below.judgement_of(check).gate_status == GateStatus::known_failure)
      continue;
    const ExpectationEntry* deciding = entry ? entry : in_force_below[check.id];
    const Pin before = deciding ? deciding->checks.at(check.id) : Pin{};
    const Pin after = repinned(before, check, report.settings);
    if (after != before) changes[check.id] = {&check, entry, after};
  }
  return changes;
}

std::string new_file(const Report& report) {
  Scope scope = scope_of(report);
  scope.erase("arch");
  return fmt::format(
      R"(// Known failures, for hip-conform --expect. Give each entry its real reason.
{{
  "expectations_version": {},
  "must_pass_list": {},
  "scope": {},
  "entries": []
}}
)",
      expectations_version, coverage_of(report).must_pass_list, print_json(write_scope(scope, {})));
}

// An entry for this run's scope alone is corrected where it stands.
std::string with_own_entries_corrected(std::string text, const Update& update) {
  const Report& report = update.report;
  JsonEditor editor(std::move(text));
  const Expectations file(editor.root());
  const auto changes = changes_for(file, update);
  const Scope run = scope_of(report);
  const Json& entries = editor.root().at("entries");
  std::set<const Json*> emptied;
  for (std::size_t index = 0; index < entries.items.size(); ++index) {
    const ExpectationEntry& entry = file.entries()[index];
    if (entry.scope != run) continue;
    const Json& checks = entries.items[index].at("checks");
    std::set<const Json*> outdated;
    for (const Json& check : checks.items) {
      const auto change = changes.find(check.key);
      if (change == changes.end() || change->second.entry != &entry) continue;
      if (change->second.pin.expects_failure() && entry.checks.at(check.key).expects_failure()) {
        editor.replace(check, print_json(write_pin(change->second.pin)));
      } else {
        outdated.insert(&check);
      }
    }
    if (!outdated.empty() && outdated.size() == checks.items.size()) {
      emptied.insert(&entries.items[index]);
    } else {
      editor.remove(checks, outdated);
    }
  }
  editor.remove(entries, emptied);
  return editor.result();
}

// An entry for other architectures takes this one too if it says just what has to be said.
std::string with_arch_shared(std::string text, const Update& update) {
  const Report& report = update.report;
  JsonEditor editor(std::move(text));
  const Expectations file(editor.root());
  auto changes = changes_for(file, update);
  const Scope run = scope_of(report);
  for (std::size_t index = 0; index < file.entries().size(); ++index) {
    const ExpectationEntry& entry = file.entries()[index];
    const Json* scope = editor.root().at("entries").items[index].find("scope");
    if (!scope || !scope->find("arch") || holds(entry.scope, run)) continue;
    Scope widened = entry.scope;
    widened["arch"].push_back(report.environment.target.arch);
    const bool fits = std::ranges::all_of(entry.checks, [&](const auto& check) {
      const auto change = changes.find(check.first);
      return change != changes.end() && change->second.pin == check.second &&
             (change->second.entry == nullptr || change->second.entry < &entry);
    });
    if (!fits || entry.checks.empty() || !holds(widened, run)) continue;
    editor.replace(scope->at("arch"), print_json(Json::of_strings(widened["arch"])));
    for (const auto& [id, pin] : entry.checks) changes.erase(id);
  }
  return editor.result();
}

// `earlier` is the check's entry from before an upgrade, and may be null.
std::string reason_for(const Change& change, const Expectations& file,
                       const ExpectationEntry* earlier, const Report& report) {
  const CheckResult& check = *change.check;
  if (!change.pin.expects_failure()) return "Passes in this scope, unlike in the wider one above.";
  if (change.entry && change.entry->checks.at(check.id).expects_failure()) {
    return change.entry->reason;
  }
  if (earlier && earlier->checks.at(check.id).expects_failure()) return earlier->reason;
  for (const ExpectationEntry& entry : file.entries()) {
    const auto pinned = entry.checks.find(check.id);
    if (pinned != entry.checks.end() && pinned->second == change.pin) return entry.reason;
  }
  if (const IssueMatch match = match_known_issues(check, report); !match.issues.empty())
    return as_reason(match.issues);
  const std::string& rule = check.rule.text;
  return fmt::format("{}: {}", unexplained, rule.empty() ? suite_of(check.id) : clipped(rule));
}

// Later entries win, so these also override wider ones, which other scopes still need.
std::string with_entries_added(std::string text, const Update& update) {
  const Report& report = update.report;
  JsonEditor editor(std::move(text));
  const Expectations file(editor.root());
  auto before_upgrade = file.before_upgrade(report);
  std::map<std::string, std::vector<std::string>> lines_by_reason;
  for (const auto& [id, change] : changes_for(file, update)) {
    lines_by_reason[reason_for(change, file, before_upgrade[id], report)].push_back(fmt::format(
        "    {}: {}", print_json(Json::of_string(id)), print_json(write_pin(change.pin))));
  }
  std::vector<std::string> entries;
  entries.reserve(lines_by_reason.size());
  for (const auto& [reason, lines] : lines_by_reason) {
    entries.push_back(fmt::format(
        "{{\n  \"reason\": {},\n  \"scope\": {},\n  \"checks\": {{\n{}\n  }}\n}}",
        print_json(Json::of_string(reason)),
        print_json(write_scope(scope_of(report), file.file_scope())), joined(lines, ",\n")));
  }
  editor.append(editor.root().at("entries"), entries, 4);
  return editor.result();
}

// A file of version 1 goes on knowing only the checks of list 1, in the scopes that no run records.
std::string in_current_version(std::string text) {
  JsonEditor editor(std::move(text));
  const Json& root = editor.root();
  if (const Json& version = root.at("expectations_version"); version.count == 1) {
    editor.replace(version,
                   fmt::format("{}{}", expectations_version,
                               root.find("must_pass_list") ? "" : R"(, "must_pass_list": 1)"));
  }
  return editor.result();
}

// Whether the file has a record of this very scope and depth that says what the run found.
bool is_recorded(const Coverage& ours, const Expectations& file, const Report& report) {
  return std::ranges::all_of(report.checks, [&](const CheckResult& check) {
    const Coverage* theirs = nearest_coverage(file.coverage(), ours.scope, ours.depth, check.id);
    return theirs != nullptr && holds(theirs->scope, ours.scope) && theirs->depth == ours.depth &&
           theirs->must_pass_list >= ours.must_pass_list &&
           theirs->lists_as_not_judged(check.id) == ours.lists_as_not_judged(check.id);
  });
}

std::string without_replaced_coverage(std::string text, const Coverage& ours) {
  JsonEditor editor(std::move(text));
  const Json* records = editor.root().find("coverage");
  if (records == nullptr) {
    editor.append(editor.root(), {R"("coverage": [])"}, 2);
    return editor.result();
  }
  const Expectations file(editor.root());
  std::set<const Json*> replaced;
  for (std::size_t index = 0; index < records->items.size(); ++index) {
    const Coverage& theirs = file.coverage()[index];
    if (theirs.scope == ours.scope && theirs.depth == ours.depth &&
        (ours.filters.empty() || theirs.filters == ours.filters) &&
        (ours.excludes.empty() || theirs.excludes == ours.excludes)) {
      replaced.insert(&records->items[index]);
    }
  }
  editor.remove(*records, replaced);
  return editor.result();
}

// Only a run that gave each selected check its chance shows what can be judged.
std::string with_coverage_recorded(std::string text, const Report& report) {
  const RunSettings& settings = report.settings;
  const bool complete =
      !report.interrupted && !settings.compile_only && !settings.screen &&
      settings.shard.count == 1 &&
      std::ranges::all_of(report.checks, [](auto& c) { return c.slice.count == 1; });
  const Coverage ours = coverage_of(report);
  const Expectations file = parse_expectations(text);
  if (!complete || is_recorded(ours, file, report)) return text;
  JsonEditor editor(without_replaced_coverage(std::move(text), ours));
  editor.append(editor.root().at("coverage"), {coverage_text(ours, file.file_scope())}, 4);
  return editor.result();
}

}  // namespace

std::string updated_expectations(std::string text, const Report& report,
                                 const Expectations& lower) {
  const Update update{report, lower};
  if (text.empty()) text = new_file(report);
  const std::string before = text;
  text = with_own_entries_corrected(std::move(text), update);
  text = with_arch_shared(std::move(text), update);
  text = with_entries_added(std::move(text), update);
  text = with_coverage_recorded(std::move(text), report);
  return text == before ? text : in_current_version(std::move(text));
}

void update_expectations(const std::filesystem::path& path, const Report& report,
                         const Expectations& lower) {
  std::error_code ignored;
  const bool exists = std::filesystem::exists(path, ignored);
  const std::string before = exists ? read_file(path, expectations_max_bytes) : "";
  if (!before.empty()) parse_expectations(before, path.string());
  const std::string after = updated_expectations(before, report, lower);
  parse_expectations(after, path.string() + " as updated");
  if (after != before) write_file_atomically(path, after);
}

}  // namespace hipconform
