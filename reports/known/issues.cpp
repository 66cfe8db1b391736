#include "reports/known/issues.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "embedded/known_issue_files.hpp"
#include "reports/json/json.hpp"

namespace hipconform {
namespace {

Severity read_severity(const Json& json) {
  for (const Severity severity : all_severities) {
    if (name_of(severity) == json.as_string()) return severity;
  }
  json.refuse("is no severity");
}

KnownIssue read_issue(const Json& json) {
  json.allow_only({"id", "title", "severity", "toolchain", "affects", "fixed_in", "targets",
                   "hiprtc_only", "header", "example", "rule", "basis", "cause", "workaround",
                   "check", "depth", "message", "repro_limit"});
  const auto required = [&](std::string_view key) { return json.at(key).as_string(); };
  const auto optional = [&](std::string_view key) { return json.find(key) ? required(key) : ""; };
  return {.id = required("id"),
          .title = required("title"),
          .severity = read_severity(json.at("severity")),
          .toolchain = required("toolchain"),
          .affects = json.at("affects").as_strings(),
          .fixed_in = optional("fixed_in"),
          .targets = optional("targets"),
          .hiprtc_only = json.find("hiprtc_only") && json.at("hiprtc_only").as_bool(),
          .header = optional("header"),
          .example = required("example"),
          .rule = required("rule"),
          .basis = required("basis"),
          .cause = required("cause"),
          .workaround = required("workaround"),
          .check = required("check"),
          .depth = optional("depth"),
          .message = optional("message")};
}

}  // namespace

const std::vector<KnownIssue>& known_issues() {
  static const std::vector<KnownIssue> issues = [] {
    const Json records =
        parse_json(embedded_text(known_issue_files(), "known/issues.jsonc"), JsonComments::allowed);
    std::vector<KnownIssue> all;
    for (const Json& record : records.elements()) all.push_back(read_issue(record));
    std::ranges::stable_sort(all, {}, &KnownIssue::severity);
    return all;
  }();
  return issues;
}

const KnownIssue* find_known_issue(std::string_view id) {
  const auto found = std::ranges::find(known_issues(), id, &KnownIssue::id);
  return found == known_issues().end() ? nullptr : &*found;
}

std::vector<std::string> known_issue_ids() {
  std::vector<std::string> ids;
  for (const KnownIssue& issue : known_issues()) ids.push_back(issue.id);
  return ids;
}

std::string_view name_of(Severity severity) {
  constexpr std::array names{"ordinary_values", "special_values", "cuda_only", "does_not_build"};
  return names.at(static_cast<std::size_t>(severity));
}

std::string_view describe(Severity severity) {
  constexpr std::array texts{"wrong on ordinary values", "wrong on special values",
                             "differs from CUDA only", "does not build"};
  return texts.at(static_cast<std::size_t>(severity));
}

std::string describe_releases(const KnownIssue& issue) {
  return fmt::format("{} {}{}{}", issue.toolchain == "rocm" ? "ROCm" : "CUDA",
                     joined(issue.affects, ", "), issue.hiprtc_only ? ", under hipRTC only" : "",
                     issue.fixed_in.empty() ? "" : "; fixed in " + issue.fixed_in);
}

std::string as_reason(const std::vector<const KnownIssue*>& issues) {
  std::vector<std::string> sentences;
  sentences.reserve(issues.size());
  for (const KnownIssue* issue : issues)
    sentences.push_back(fmt::format("{} (known issue {}).", issue->title, issue->id));
  return joined(sentences, " ");
}

}  // namespace hipconform
