#include "reports/render/terminal_findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <span>

#include "base/text.hpp"
#include "reports/render/terminal.hpp"

namespace hipconform::terminal {
namespace {

using Kind = Finding::Kind;
using Findings = std::span<const Finding>;

Ink ink_of(Kind kind) {
  if (kind <= Kind::newer_failure) return Ink::red;
  if (kind == Kind::fixed) return Ink::green;
  return kind == Kind::on_every_unit || kind == Kind::inconclusive ? Ink::yellow : Ink::bold;
}

void append(Lines& lines, const Lines& more) {
  lines.insert(lines.end(), more.begin(), more.end());
}

// As many as fit in `width`, and the number of the others.
std::string listed(const std::vector<std::string>& names, std::size_t width) {
  constexpr std::size_t room_for_more = 14;
  std::string text = names.front();
  for (std::size_t index = 1; index < names.size(); ++index) {
    const std::size_t reserve = index + 1 < names.size() ? room_for_more : 0;
    if (text.size() + 1 + names[index].size() + reserve > width)
      return fmt::format("{} and {} more", text, names.size() - index);
    text += " " + names[index];
  }
  return text;
}

// A check that has two causes counts once.
std::vector<const CheckResult*> checks_in(Findings findings) {
  std::vector<const CheckResult*> checks;
  std::set<const CheckResult*> seen;
  for (const Finding& finding : findings) {
    std::ranges::copy_if(finding.checks, std::back_inserter(checks),
                         [&](const CheckResult* check) { return seen.insert(check).second; });
  }
  return checks;
}

// The runs of neighbours that `key` gives the same value.
std::vector<Findings> runs_of(Findings findings, auto key) {
  std::vector<Findings> runs;
  while (!findings.empty()) {
    const auto end = std::ranges::find_if(
        findings, [&](const Finding& finding) { return key(finding) != key(findings.front()); });
    runs.emplace_back(findings.begin(), end);
    findings = {end, findings.end()};
  }
  return runs;
}

std::vector<Findings> by_kind(Findings findings) {
  return runs_of(findings, [](const Finding& finding) { return finding.kind; });
}

std::string lead_of(Findings findings) {
  return fmt::format("{} {}", name_of(findings.front().kind),
                     with_separators(checks_in(findings).size()));
}

// ---- Findings that no known issue explains

// How much of each finding is shown.
struct Layout {
  bool wraps;  // A long cause gets a second line.
  std::size_t symptoms;
  bool ids;
};

// The first that fits the screen is taken.
constexpr std::array<Layout, 7> layouts{{{true, 8, true},
                                         {true, 3, true},
                                         {true, 3, false},
                                         {true, 2, false},
                                         {true, 1, true},
                                         {true, 1, false},
                                         {false, 1, false}}};

Lines in_full(const Finding& finding, const Layout& layout) {
  const std::string lead = lead_of({&finding, 1});
  const std::string cause = "  " + clipped(finding.cause);
  Lines lines{{lead, ink_of(finding.kind), cause}};
  const std::size_t gap = cause.rfind(' ', terminal_columns - lead.size());
  if (layout.wraps && lead.size() + cause.size() > terminal_columns && gap > 1) {
    lines.front().rest.resize(gap);
    lines.push_back({.rest = std::string(lead.size() + 1, ' ') + cause.substr(gap)});
  }
  for (std::size_t k = 0; k < std::min(layout.symptoms, finding.symptoms.size()); ++k) {
    const Symptom& symptom = finding.symptoms[k];
    const std::string example = fmt::format("{:4}x {}", symptom.checks, symptom.evidence);
    const std::string classes = "  [" + symptom.classes + "]";
    const bool fits =
        !symptom.classes.empty() && example.size() + classes.size() <= terminal_columns;
    lines.push_back({.rest = fits ? example + classes : example});
  }
  if (finding.symptoms.empty() || (layout.ids && finding.checks.size() > 1)) {
    lines.push_back({.rest = "      " + ids_of(finding.checks, terminal_columns - 6)});
  }
  return lines;
}

// The first `shown` findings in full, and one line for the rest of each kind.
Lines first_in_full(Findings findings, std::size_t shown, const Layout& layout) {
  Lines lines;
  for (const Finding& finding : findings.first(shown)) append(lines, in_full(finding, layout));
  for (const Findings others : by_kind(findings.subspan(shown))) {
    const std::string lead = lead_of(others);
    lines.push_back({lead, ink_of(others.front().kind),
                     "  " + ids_of(checks_in(others), terminal_columns - 2 - lead.size())});
  }
  return lines;
}

Lines fitted(Findings findings, std::size_t room) {
  // The reasons for many skips must not crowd out the examples of failures.
  constexpr std::size_t max_skips = 4;
  const std::size_t skips = std::ranges::count(findings, Kind::skip, &Finding::kind);
  std::size_t shown = std::min(findings.size() - (skips > max_skips ? skips : 0), room);
  Lines lines;
  for (const Layout& layout : layouts) {
    lines = first_in_full(findings, shown, layout);
    if (lines.size() <= room) break;
  }
  while (lines.size() > room && shown > 0) lines = first_in_full(findings, --shown, layouts.back());
  return lines;
}

// ---- Known issues

Lines with_workaround(const Finding& finding) {
  const KnownIssue& issue = *finding.issue;
  return {{.rest = fmt::format("{:5}x {}: {}", finding.checks.size(), issue.id, issue.title)},
          {.rest = "       " + finding.symptoms.front().evidence},
          {.rest = "       Workaround: " + issue.workaround}};
}

// Each severity has a heading. The worst issues then get a line each, as long as there is room.
Lines issue_lines(const std::vector<Findings>& severities, std::size_t room) {
  std::size_t issues = 0;
  for (const Findings group : severities) issues += group.size();
  std::size_t spare = room - std::min(room, severities.size());
  const bool is_roomy = 3 * issues <= spare;
  Lines lines;
  for (const Findings group : severities) {
    const std::size_t shown = group.size() <= spare ? group.size() : spare - (spare > 0 ? 1 : 0);
    const bool names_others = shown < group.size() && spare > 0;
    spare -= shown + (names_others ? 1 : 0);
    lines.push_back({lead_of(group), ink_of(group.front().kind),
                     fmt::format("  {}, from {}", describe(group.front().issue->severity),
                                 counted(group.size(), "known issue"))});
    std::vector<std::string> others;
    for (const Finding& finding : group.subspan(shown)) others.push_back(finding.issue->id);
    for (const Finding& finding : group.first(shown)) {
      append(lines, is_roomy
                        ? with_workaround(finding)
                        : Lines{{.rest = fmt::format("{:5}x {}: {}", finding.checks.size(),
                                                     finding.issue->id, finding.issue->example)}});
    }
    if (names_others) lines.push_back({.rest = "       " + listed(others, terminal_columns - 7)});
  }
  return lines;
}

}  // namespace

std::string ids_of(const std::vector<const CheckResult*>& checks, std::size_t width) {
  std::vector<std::string> labels;
  labels.reserve(checks.size());
  for (const CheckResult* check : checks) labels.push_back(label_of(*check));
  return listed(labels, width);
}

Lines lines_of(const std::vector<Finding>& findings, std::size_t room, bool hides_known) {
  std::vector<Finding> urgent;
  std::vector<Finding> explained;
  std::vector<Finding> hidden;
  std::vector<Finding> others;
  for (const Finding& finding : findings) {
    if (hides_known && finding.kind == Kind::known) {
      hidden.push_back(finding);
    } else if (finding.issue != nullptr) {
      explained.push_back(finding);
    } else {
      (finding.kind < Kind::explained ? urgent : others).push_back(finding);
    }
  }
  const std::vector<Findings> severities = runs_of(explained, [](const Finding& finding) {
    return std::pair(finding.kind, finding.issue->severity);
  });
  const auto less = [&](std::size_t taken) { return room - std::min(room, taken); };
  const std::size_t last_lines = by_kind(others).size() + (hidden.empty() ? 0 : 1);

  Lines lines = fitted(urgent, less(severities.size() + last_lines));
  append(lines, issue_lines(severities, less(lines.size() + last_lines)));
  if (!hidden.empty())
    lines.push_back(
        {lead_of(hidden), Ink::bold, "  as expected, so not listed; --html FILE has them"});
  // Beside what broke, the checks that gave no result are a detail.
  append(lines, fitted(others, hides_known ? std::min(less(lines.size()), last_lines + 2)
                                           : less(lines.size())));
  return lines;
}

}  // namespace hipconform::terminal
