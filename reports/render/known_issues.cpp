#include "reports/render/known_issues.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "reports/gate/known_failures.hpp"
#include "reports/render/terminal.hpp"

namespace hipconform {
namespace {

// What is in backquotes is code already. In the rest, names such as __hadd must not start markup.
std::string as_markdown(std::string_view prose) {
  std::string out;
  bool in_code = false;
  for (const char c : prose) {
    in_code ^= c == '`';
    if (!in_code && std::string_view("_*<[|").find(c) != std::string_view::npos) out += '\\';
    out += c;
  }
  return out;
}

std::string_view status_in(const MeasuredRelease& release, const KnownIssue& issue) {
  if (std::ranges::count(issue.affects, release.name) > 0) return "yes";
  const auto fix = std::ranges::find(measured_releases(), issue.fixed_in, &MeasuredRelease::name);
  return fix != measured_releases().end() && &*fix <= &release ? "fixed" : "-";
}

std::string table_of(std::string_view toolchain, Severity severity) {
  std::vector<const MeasuredRelease*> releases;
  std::string heads = "| id | example |";
  for (const MeasuredRelease& release : measured_releases()) {
    if (release.toolchain != toolchain) continue;
    releases.push_back(&release);
    heads += " " + release.name + " |";
  }
  std::string rows;
  for (const KnownIssue& issue : known_issues()) {
    if (issue.toolchain != toolchain || issue.severity != severity) continue;
    rows += fmt::format("| [{0}](#{0}) | {1} |", issue.id, as_markdown(issue.example));
    for (const MeasuredRelease* release : releases)
      rows += fmt::format(" {} |", status_in(*release, issue));
    rows += '\n';
  }
  if (rows.empty()) return rows;
  std::string title(describe(severity));
  title.front() = static_cast<char>(std::toupper(title.front()));
  return fmt::format("\n### {}\n\n{}\n|---|---|{}\n{}", title, heads,
                     joined(std::vector<std::string>(releases.size(), "---|"), ""), rows);
}

std::string section_of(const KnownIssue& issue) {
  std::string where = describe_releases(issue) + ".";
  if (!issue.targets.empty()) where += " " + issue.targets;
  return fmt::format("\n### {}\n\n{}. {}\n\n- Rule ({}): {}\n- Cause{}: {}\n- Workaround: {}\n",
                     issue.id, as_markdown(issue.title), as_markdown(where),
                     as_markdown(issue.basis), as_markdown(issue.rule),
                     issue.header.empty() ? "" : ", in " + as_markdown(issue.header),
                     as_markdown(issue.cause), as_markdown(issue.workaround));
}

}  // namespace

std::string field_lines(std::string_view name, std::string_view text) {
  constexpr std::size_t indent = 14;
  std::string out;
  if (text.empty()) return out;
  for (const std::string& line : wrapped_lines(clipped(text), terminal_columns - indent))
    out += fmt::format("  {:<{}}{}\n", out.empty() ? name : "", indent - 2, line);
  return out;
}

std::string issue_text(const KnownIssue& issue) {
  return fmt::format("Known issue {}: {}\n", issue.id, issue.title) +
         field_lines("severity", describe(issue.severity)) + field_lines("example", issue.example) +
         field_lines("rule", fmt::format("{} ({})", issue.rule, issue.basis)) +
         field_lines("cause", issue.cause) + field_lines("header", issue.header) +
         field_lines("affects", describe_releases(issue)) + field_lines("targets", issue.targets) +
         field_lines("workaround", issue.workaround);
}

std::string issue_list() {
  std::string out;
  for (const KnownIssue& issue : known_issues()) {
    out += fmt::format("{:<27} {} [{}; {}]\n", issue.id, issue.title, describe(issue.severity),
                       describe_releases(issue));
  }
  return out;
}

std::string issue_markdown() {
  std::string out = "## Causes by release of ROCm\n";
  for (const Severity severity : all_severities) out += table_of("rocm", severity);
  out += "\n## Causes by release of CUDA\n";
  for (const Severity severity : all_severities) out += table_of("cuda", severity);
  out += "\n## Each cause\n";
  for (const KnownIssue& issue : known_issues()) out += section_of(issue);
  return out;
}

}  // namespace hipconform
