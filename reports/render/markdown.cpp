#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "reports/compare/identity.hpp"
#include "reports/model/describe.hpp"
#include "reports/model/ids.hpp"
#include "reports/model/names.hpp"
#include "reports/render/findings.hpp"
#include "reports/render/formats.hpp"

namespace hipconform {
namespace {

constexpr std::size_t max_findings = 100;
constexpr std::size_t max_symptoms = 4;
constexpr std::size_t max_ids = 12;

// Inline text that can start no markup, link or mention. It must not begin a line.
std::string text(std::string_view foreign) {
  constexpr std::string_view special = "\\`*_[]<>&|~#!$:";
  std::string out;
  for (const char c : clipped(foreign, 500)) {
    if (special.find(c) != std::string_view::npos || (c == '.' && out.ends_with("www")))
      out += '\\';
    out += c;
    if (c == '@') out += "&#8288;";  // A word joiner: mentions are found after escapes are undone.
  }
  return out;
}

std::string suite_table(const Report& report) {
  std::map<std::string, std::map<Status, std::uint64_t>> suites;
  for (const CheckResult& check : report.checks) ++suites[suite_of(check.id)][check.status];
  std::string out = "| suite |";
  for (const Status status : all_statuses) out += fmt::format(" {} |", name_of(status));
  out += "\n|---|--:|--:|--:|--:|--:|\n";
  for (auto& [suite, counts] : suites) {
    out += "| " + text(suite) + " |";
    for (const Status status : all_statuses) out += fmt::format(" {} |", counts[status]);
    out += "\n";
  }
  return out;
}

std::string item_of(const Finding& finding) {
  std::vector<std::string> ids;
  for (const CheckResult* check : finding.checks) {
    if (ids.size() < max_ids) ids.push_back(text(label_of(*check)));
  }
  const std::size_t more = finding.checks.size() - ids.size();
  std::string out = fmt::format("- **{} {}** {}\n  - Checks: {}{}\n", name_of(finding.kind),
                                finding.checks.size(), text(finding.cause), joined(ids, ", "),
                                more > 0 ? fmt::format(" and {} more", more) : "");
  if (const KnownIssue* issue = finding.issue) {
    return out + fmt::format("  - Known issue {}, {}: {}\n  - Workaround: {}\n", text(issue->id),
                             describe(issue->severity), text(issue->example),
                             text(issue->workaround));
  }
  for (std::size_t k = 0; k < std::min(finding.symptoms.size(), max_symptoms); ++k) {
    const Symptom& symptom = finding.symptoms[k];
    out += fmt::format("  - {} like {}\n", symptom.checks, text(symptom.evidence));
  }
  return out;
}

}  // namespace

std::string markdown_summary(const Report& report, const Verdict& verdict) {
  std::string out =
      fmt::format("## hip-conform: {}\n\nVerdict: {}.\n\nTested: {}.\n\n", verdict.headline,
                  text(verdict.explanation), text(describe_setup(report)));
  if (const std::string unjudged = describe_unjudged(report); !unjudged.empty()) {
    out += "Not judged: " + unjudged + ".\n\n";
  }
  for (const std::string& caveat : caveats_of(report)) out += "> " + text(caveat) + "\n\n";
  for (const std::string& remark : verdict.remarks) out += "Note: " + text(remark) + "\n\n";

  const std::vector<Finding> findings = findings_of(report, verdict);
  for (std::string step : next_steps_for(report, findings, verdict)) {
    std::erase(step, '`');
    out += "Next: " + text(step) + "\n\n";
  }
  if (!findings.empty()) out += "### By cause\n\n";
  for (std::size_t index = 0; index < std::min(findings.size(), max_findings); ++index) {
    out += item_of(findings[index]);
  }
  if (findings.size() > max_findings) {
    out += fmt::format("- The report has {} more.\n", findings.size() - max_findings);
  }

  out += "\n### By suite\n\n" + suite_table(report);
  out += "\n### Environment\n\n| what | value |\n|---|---|\n";
  for (const Trait& trait : traits_of(report)) {
    out += fmt::format("| {} | {} |\n", text(trait.name), text(trait.value));
  }
  return out;
}

}  // namespace hipconform
