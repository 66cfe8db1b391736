#include "reports/gate/expectations.hpp"

#include "base/files.hpp"

namespace hipconform {
namespace {

Scope scope_in(const Json& object, const Scope& inherited) {
  const Json* scope = object.find("scope");
  return scope ? read_scope(*scope, inherited) : inherited;
}

ExpectationEntry read_entry(const Json& json, const Scope& file_scope) {
  json.allow_only({"reason", "scope", "checks"});
  ExpectationEntry entry{json.at("reason").as_string(), scope_in(json, file_scope)};
  if (entry.reason.find_first_not_of(" \t\r\n") == std::string::npos) {
    json.at("reason").refuse("is empty: say why these checks fail");
  }
  for (const Json& check : json.at("checks").members()) {
    if (check.key.find('/') == std::string::npos || check.key.find('*') != std::string::npos) {
      check.refuse("is not the id of one check, such as fp16/__hadd");
    }
    entry.checks[check.key] = read_pin(check);
  }
  return entry;
}

}  // namespace

Expectations::Expectations(const Json& file) {
  if (file.kind != Json::Kind::object || !file.find("expectations_version")) {
    throw JsonError(file.begin, "not an expectation file: it has no \"expectations_version\"");
  }
  const Json& version = file.at("expectations_version");
  if (version.as_count() != 1) version.refuse("must be 1: this release reads no other version");
  file.allow_only({"expectations_version", "scope", "entries"});
  file_scope_ = scope_in(file, {});
  for (const Json& entry : file.at("entries").elements()) {
    entries_.push_back(read_entry(entry, file_scope_));
  }
}

std::map<std::string, const ExpectationEntry*> Expectations::in_force(const Report& report) const {
  const Scope run = scope_of(report);
  std::map<std::string, const ExpectationEntry*> by_id;
  for (const ExpectationEntry& entry : entries_) {
    if (!holds(entry.scope, run)) continue;
    for (const auto& [id, pin] : entry.checks) by_id[id] = &entry;
  }
  return by_id;
}

Expectations parse_expectations(std::string_view text, std::string_view source) try {
  return Expectations(parse_json(text, JsonComments::allowed));
} catch (const JsonError& error) {
  refuse_json(source, text, error);
}

Expectations read_expectations(const std::filesystem::path& path) {
  return parse_expectations(read_file(path, expectations_max_bytes), path.string());
}

}  // namespace hipconform
