#include "reports/gate/scope.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <cctype>

#include "base/target_id.hpp"
#include "base/text.hpp"
#include "reports/model/names.hpp"

namespace hipconform {
namespace {

using Values = std::vector<std::string>;

bool matches(const std::string& pattern, const std::string& value) {
  return pattern == value || ::fnmatch(pattern.c_str(), value.c_str(), 0) == 0;
}

bool key_holds(const std::string& key, const Values& patterns, const Values& run) {
  if (key == "options") return patterns == run;
  const std::string& value = run.front();
  // "gfx90a" stands for the processor with any features, such as "gfx90a:sramecc+:xnack-".
  const std::string plain = key == "arch" ? without_features(value) : value;
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return matches(pattern, value) || matches(pattern, plain);
  });
}

// A typo in one of these would quietly put an entry out of every run's scope.
void require_known(const Json& member, const std::string& pattern) {
  static const Scope known{{"toolchain", {"rocm", "cuda"}},
                           {"compiler", {"hiprtc", "hipcc"}},
                           {"target", {"gpu", "emulator"}},
                           {"profile", {"portable", "hip"}}};
  const auto names = known.find(member.key);
  if (names == known.end()) return;
  if (std::ranges::none_of(names->second,
                           [&](const auto& name) { return matches(pattern, name); })) {
    member.refuse("must be " + joined(names->second, " or "));
  }
}

// Without the spaces around it, and in lower case unless it may be a folder.
std::string normalised(const std::string& key, std::string value) {
  value.erase(0, value.find_first_not_of(" \t"));
  value.erase(value.find_last_not_of(" \t") + 1);
  std::string lower = value;
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return key != "headers" || lower == "vendor" || lower == "reference" ? lower : value;
}

Values read_values(const Json& member) {
  Values values =
      member.kind == Json::Kind::array ? member.as_strings() : Values{member.as_string()};
  if (member.key == "options") return values;
  if (values.empty()) member.refuse("lists nothing; leave it out to match every run");
  for (std::string& value : values) {
    value = normalised(member.key, value);
    require_known(member, value);
  }
  return values;
}

}  // namespace

Scope scope_of(const Report& report) {
  const Environment& environment = report.environment;
  return {{"arch", {environment.target.arch}},
          {"toolchain", {environment.toolchain.name}},
          {"version", {environment.toolchain.version}},
          {"compiler", {environment.toolchain.offline_compiler.empty() ? "hiprtc" : "hipcc"}},
          {"headers", {environment.header_set}},
          {"options", report.settings.options},
          {"target", {std::string(name_of(environment.target.kind))}},
          {"profile", {std::string(name_of(report.settings.profile))}}};
}

std::vector<std::string> misfits(const Scope& scope, const Scope& run) {
  std::vector<std::string> found;
  for (const auto& [key, patterns] : scope) {
    if (key_holds(key, patterns, run.at(key))) continue;
    found.push_back(fmt::format(R"({} is "{}", not "{}")", key, joined(run.at(key), " "),
                                joined(patterns, " ")));
  }
  return found;
}

Scope scope_in(const Json& object, Scope inherited) {
  const Json* json = object.find("scope");
  if (json == nullptr) return inherited;
  json->allow_only(
      {"arch", "toolchain", "version", "compiler", "headers", "options", "target", "profile"});
  for (const Json& member : json->members()) inherited[member.key] = read_values(member);
  return inherited;
}

Json write_scope(const Scope& scope, const Scope& inherited) {
  Json json = Json::object();
  for (const auto& [key, values] : scope) {
    if (inherited.contains(key) && inherited.at(key) == values) continue;
    const bool single = values.size() == 1 && key != "options";
    json.add(key, single ? Json::of_string(values.front()) : Json::of_strings(values));
  }
  return json;
}

}  // namespace hipconform
