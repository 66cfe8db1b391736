#include "reports/gate/expectations.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/spelling.hpp"
#include "reports/gate/must_pass.hpp"

namespace hipconform {
namespace {

// A typo in any other id shows, since the check that was meant then fails the gate.
void require_known(const Json& check, const KnownIds& known) {
  if (!known || std::ranges::count(*known, check.key) > 0) return;
  check.refuse("is pinned to pass, but there is no such check" + did_you_mean(check.key, *known));
}

std::vector<const KnownIssue*> read_issues(const Json& ids) {
  std::vector<const KnownIssue*> issues;
  for (const std::string& id : ids.as_strings()) {
    if (issues.emplace_back(find_known_issue(id)) == nullptr)
      ids.refuse("has " + id + ", which is no known issue" + did_you_mean(id, known_issue_ids()));
  }
  std::ranges::sort(issues);
  return issues;
}

ExpectationEntry read_entry(const Json& json, const Scope& file_scope, const KnownIds& known) {
  json.allow_only({"reason", "known_issues", "scope", "checks"});
  ExpectationEntry entry{.scope = scope_in(json, file_scope)};
  if (const Json* ids = json.find("known_issues")) entry.issues = read_issues(*ids);
  const bool has_own_reason = entry.issues.empty() || json.find("reason") != nullptr;
  entry.reason = has_own_reason ? json.at("reason").as_string() : as_reason(entry.issues);
  if (entry.reason.find_first_not_of(" \t\r\n") == std::string::npos) {
    json.at("reason").refuse("is empty: say why these checks fail");
  }
  for (const Json& check : json.at("checks").members()) {
    const bool is_glob = check.key.find('*') != std::string::npos &&
                         check.key.find("operator*") == std::string::npos;
    if (check.key.find('/') == std::string::npos || is_glob) {
      check.refuse("is not the id of one check, such as fp16/__hadd");
    }
    const Pin& pin = entry.checks[check.key] = read_pin(check);
    if (pin.must_pass) require_known(check, known);
  }
  return entry;
}

}  // namespace

Expectations::Expectations(const Json& file, const KnownIds& known) {
  if (file.kind != Json::Kind::object || !file.find("expectations_version")) {
    throw JsonError(file.begin, "not an expectation file: it has no \"expectations_version\"");
  }
  const Json& version = file.at("expectations_version");
  if (version.as_count() < 1 || version.count > expectations_version) {
    version.refuse("must be 1 or 2: this release reads no other version");
  }
  file.allow_only({"expectations_version", "must_pass_list", "scope", "entries", "coverage"});
  file_scope_ = scope_in(file, {});
  if (version.count == 1) must_pass_list_ = 1;
  if (const Json* list = file.find("must_pass_list")) must_pass_list_ = read_list_version(*list);
  for (const Json& entry : file.at("entries").elements()) {
    entries_.push_back(read_entry(entry, file_scope_, known));
  }
  if (const Json* records = file.find("coverage")) {
    for (const Json& record : records->elements())
      coverage_.push_back(read_coverage(record, file_scope_));
  }
}

Expectations Expectations::of_known_issues() {
  Expectations known;
  known.accepts_known_issues_ = true;
  return known;
}

Expectations Expectations::under(const Expectations& upper) const {
  Expectations both = upper;
  both.entries_.insert(both.entries_.begin(), entries_.begin(), entries_.end());
  both.coverage_.insert(both.coverage_.begin(), coverage_.begin(), coverage_.end());
  both.must_pass_list_ = std::max(must_pass_list_, upper.must_pass_list_);
  both.accepts_known_issues_ |= accepts_known_issues_;
  return both;
}

Expectations Expectations::entries_alone() const {
  Expectations alone;
  alone.file_scope_ = file_scope_;
  alone.entries_ = entries_;
  return alone;
}

bool Expectations::predates(const std::string& id, const Coverage* coverage) const {
  if (accepts_known_issues_) return false;
  if (coverage != nullptr) return is_newer_than_list(id, coverage->must_pass_list);
  return must_pass_list_ && is_newer_than_list(id, *must_pass_list_);
}

Expectations::EntriesById Expectations::in_force_apart_from(const std::vector<std::string>& keys,
                                                            const Report& report) const {
  const Scope run = scope_of(report);
  EntriesById by_id;
  for (const ExpectationEntry& entry : entries_) {
    Scope scope = entry.scope;
    for (const std::string& key : keys) scope.erase(key);
    if (!holds(scope, run)) continue;
    for (const auto& [id, pin] : entry.checks) by_id[id] = &entry;
  }
  return by_id;
}

Expectations parse_expectations(std::string_view text, std::string_view source,
                                const KnownIds& known) try {
  return Expectations(parse_json(text, JsonComments::allowed), known);
} catch (const JsonError& error) {
  refuse_json(source, text, error);
}

Expectations read_expectations(const std::filesystem::path& path, const KnownIds& known) {
  return parse_expectations(read_file(path, expectations_max_bytes), path.string(), known);
}

}  // namespace hipconform
