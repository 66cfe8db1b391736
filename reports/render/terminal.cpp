#include "reports/render/terminal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "base/text.hpp"
#include "reports/model/describe.hpp"
#include "reports/render/findings.hpp"

namespace hipconform {
namespace {

using Kind = Finding::Kind;

enum class Ink { plain = 0, bold = 1, red = 31, green = 32, yellow = 33 };

struct Line {
  std::string lead;  // Only this part is coloured.
  Ink ink = Ink::plain;
  std::string rest;
};
using Lines = std::vector<Line>;

Ink ink_of(Kind kind) {
  if (kind <= Kind::newer_failure) return Ink::red;
  return kind <= Kind::inconclusive ? Ink::yellow : Ink::bold;
}

// As many ids as fit in `width`, and the number of the others.
std::string ids_of(const std::vector<const CheckResult*>& checks, std::size_t width) {
  constexpr std::size_t room_for_more = 14;
  std::string ids = label_of(*checks.front());
  for (std::size_t index = 1; index < checks.size(); ++index) {
    const std::string next = " " + label_of(*checks[index]);
    const std::size_t reserve = index + 1 < checks.size() ? room_for_more : 0;
    if (ids.size() + next.size() + reserve > width) {
      return fmt::format("{} and {} more", ids, checks.size() - index);
    }
    ids += next;
  }
  return ids;
}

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

Lines lines_of(const Finding& finding, const Layout& layout) {
  const std::string lead = fmt::format("{} {}", name_of(finding.kind), finding.checks.size());
  const std::string cause = "  " + clipped(finding.cause, 2 * terminal_columns);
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
Lines lines_of(const std::vector<Finding>& findings, std::size_t shown, const Layout& layout) {
  Lines lines;
  std::map<Kind, std::vector<const CheckResult*>> others;
  for (std::size_t index = 0; index < findings.size(); ++index) {
    const Finding& finding = findings[index];
    if (index < shown) {
      std::ranges::move(lines_of(finding, layout), std::back_inserter(lines));
    } else {
      std::ranges::copy(finding.checks, std::back_inserter(others[finding.kind]));
    }
  }
  for (const auto& [kind, checks] : others) {
    const std::string lead = fmt::format("{} {}", name_of(kind), checks.size());
    lines.push_back(
        {lead, ink_of(kind), "  " + ids_of(checks, terminal_columns - 2 - lead.size())});
  }
  return lines;
}

Lines fitted(const std::vector<Finding>& findings, std::size_t room) {
  // The reasons for many skips must not crowd out the examples of failures.
  constexpr std::size_t max_skips = 4;
  const std::size_t skips = std::ranges::count(findings, Kind::skip, &Finding::kind);
  std::size_t shown = std::min(findings.size() - (skips > max_skips ? skips : 0), room);
  Lines lines;
  for (const Layout& layout : layouts) {
    lines = lines_of(findings, shown, layout);
    if (lines.size() <= room) break;
  }
  while (lines.size() > room) lines = lines_of(findings, --shown, layouts.back());
  return lines;
}

// Whoever checks a function of their own wants its largest error, even if it passes.
Lines worst_errors_of_users_checks(const Report& report) {
  constexpr std::size_t max_shown = 3;
  std::vector<const CheckResult*> checks;
  for (const CheckResult& check : report.checks) {
    if (check.id.starts_with("user/") && check.worst_error) checks.push_back(&check);
  }
  std::ranges::stable_sort(checks, std::greater{},
                           [](const CheckResult* check) { return check->worst_error->ulps; });
  Lines lines;
  for (const CheckResult* check : std::span(checks).first(std::min(checks.size(), max_shown))) {
    const auto& [ulps, example] = *check->worst_error;
    std::string error = fmt::format("{:.3g} ULP", ulps);
    const Accuracy accuracy = check->accuracy.value_or(Accuracy());
    for (const BoundResult& bound : accuracy.bounds) {
      if (bound.metric == "absolute") error += fmt::format(", and {:.3g} absolute", bound.worst);
    }
    lines.push_back(
        {"WORST", Ink::bold,
         fmt::format(" {}: {} in {} {}; {} wrong", check->id, error,
                     check->exhaustive ? "all" : "a sample of", counted(check->compared, "case"),
                     with_separators(check->mismatches))});
    lines.push_back({.rest = fmt::format("      {}  [bits {}]", describe(example),
                                         joined(example.inputs, " "))});
  }
  if (!lines.empty()) lines.emplace_back();
  return lines;
}

Lines closing_lines(const Report& report, const Verdict& verdict) {
  const auto total = report.seconds.find("total");
  Lines lines = worst_errors_of_users_checks(report);
  lines.push_back({.rest = describe(report.environment)});
  lines.push_back(
      {tally_of(report), Ink::bold,
       fmt::format(
           "; {} compared{}", counted(cases_compared(report), "case"),
           total == report.seconds.end() ? "" : fmt::format(" in {:.1f} s", total->second))});
  if (const std::string unjudged = describe_unjudged(report); !unjudged.empty()) {
    lines.push_back({.rest = "Not judged: " + unjudged + "."});
  }
  for (const std::string& remark : verdict.remarks) lines.push_back({.rest = remark});
  for (const std::string& caveat : caveats_of(report)) lines.push_back({caveat, Ink::yellow});
  lines.push_back({verdict.headline, verdict.status == ExitStatus::conforms ? Ink::green : Ink::red,
                   ": " + verdict.explanation});
  return lines;
}

std::string painted(const Line& line, bool colour) {
  std::string text = clipped(line.lead + line.rest, terminal_columns);
  if (!colour || line.ink == Ink::plain) return text;
  text.insert(line.rest.empty() ? text.size() : line.lead.size(), "\x1b[0m");
  return fmt::format("\x1b[1;{}m{}", static_cast<int>(line.ink), text);
}

}  // namespace

std::string terminal_summary(const Report& report, const Verdict& verdict, bool colour) {
  const Lines closing = closing_lines(report, verdict);
  Lines lines = fitted(findings_of(report, verdict), terminal_lines - closing.size() - 1);
  if (!lines.empty()) lines.emplace_back();
  lines.insert(lines.end(), closing.begin(), closing.end());
  std::string out;
  for (const Line& line : lines) out += painted(line, colour) + '\n';
  return out;
}

}  // namespace hipconform
