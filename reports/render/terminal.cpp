#include "reports/render/terminal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>

#include "base/text.hpp"
#include "reports/model/describe.hpp"
#include "reports/render/terminal_findings.hpp"

namespace hipconform {
namespace terminal {
namespace {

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
    std::string error = describe_ulps(ulps, 3);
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

// A long list of failures leaves no room for the reasons of skips, yet the user can remove this
// kind.
Lines commonest_obstacle(const Report& report) {
  constexpr std::uint64_t worth_a_line = 50;
  std::map<std::string_view, std::uint64_t> counts;
  for (const CheckResult& check : report.checks) {
    if (check.skip_kind == SkipKind::environment) ++counts[check.reason];
  }
  const auto most =
      std::ranges::max_element(counts, {}, [](const auto& one) { return one.second; });
  if (most == counts.end() || most->second < worth_a_line) return {};
  return {{.rest = fmt::format("{} skipped, since {}.", counted(most->second, "check"),
                               clipped(most->first, 300)),
           .may_be_cut = false}};
}

Lines facts_of_run(const Report& report, const Verdict& verdict) {
  const auto total = report.seconds.find("total");
  Lines lines = worst_errors_of_users_checks(report);
  lines.push_back({.rest = describe_setup(report)});
  lines.push_back(
      {tally_of(report), Ink::bold,
       fmt::format(
           "; {} compared{}", counted(cases_compared(report), "case"),
           total == report.seconds.end() ? "" : fmt::format(" in {:.1f} s", total->second))});
  if (const std::string unjudged = describe_unjudged(report); !unjudged.empty()) {
    lines.push_back({.rest = "Not judged: " + unjudged + "."});
  }
  std::ranges::move(commonest_obstacle(report), std::back_inserter(lines));
  for (const std::string& remark : verdict.remarks) lines.push_back({.rest = remark});
  for (const std::string& caveat : caveats_of(report)) lines.push_back({caveat, Ink::yellow});
  return lines;
}

// Whoever opens a red log reads it from the end.
Lines what_broke(const std::vector<Finding>& findings, const Verdict& verdict) {
  constexpr std::size_t max_examples = 3;
  Lines lines;
  std::vector<const CheckResult*> others;
  for (const Finding& finding : findings) {
    if (!needs_attention(finding, verdict)) continue;
    std::span checks = finding.checks;
    if (verdict.is_gated && lines.size() < max_examples) {
      const std::string evidence = finding.symptoms.empty()
                                       ? label_of(*checks.front()) + ": " + finding.cause
                                       : finding.symptoms.front().evidence;
      const Line line{"Broke:", Ink::red, " " + evidence};
      if (std::ranges::count(lines, line.rest, &Line::rest) == 0) lines.push_back(line);
      const auto named = std::ranges::find_if(checks, [&](const CheckResult* check) {
        return evidence.starts_with(label_of(*check) + ":");
      });
      std::ranges::copy_if(checks, std::back_inserter(others), [&](const CheckResult* check) {
        return named == checks.end() || check != *named;
      });
    } else {
      others.insert(others.end(), checks.begin(), checks.end());
    }
  }
  if (!others.empty() && (verdict.is_gated || findings.size() > 1)) {
    lines.push_back({verdict.is_gated ? "Broke too:" : "Unexplained:", Ink::red,
                     " " + ids_of(others, terminal_columns - 13)});
  }
  return lines;
}

Lines next_steps(const Report& report, const std::vector<Finding>& findings, const Verdict& verdict,
                 const TerminalStyle& style) {
  Lines lines;
  for (std::string step : next_steps_for(report, findings, verdict, style.explain_arguments)) {
    if (step.starts_with('`')) step = step.substr(1, step.size() - 2);  // The line can be pasted.
    lines.push_back({lines.empty() ? "Next:" : "Then:", Ink::bold, " " + step, false});
  }
  return lines;
}

std::string painted(const Line& line, const TerminalStyle& style) {
  std::string text =
      clipped(line.lead + line.rest, line.may_be_cut ? style.columns : std::string::npos);
  if (!style.colour || line.ink == Ink::plain) return text;
  text.insert(line.rest.empty() ? text.size() : line.lead.size(), "\x1b[0m");
  return fmt::format("\x1b[1;{}m{}", static_cast<int>(line.ink), text);
}

}  // namespace
}  // namespace terminal

std::string terminal_summary(const Report& report, const Verdict& verdict,
                             const TerminalStyle& style) {
  using namespace terminal;
  const std::vector<Finding> findings = findings_of(report, verdict);
  Lines closing = facts_of_run(report, verdict);
  std::ranges::move(what_broke(findings, verdict), std::back_inserter(closing));
  std::ranges::move(next_steps(report, findings, verdict, style), std::back_inserter(closing));
  closing.push_back({verdict.headline,
                     verdict.status == ExitStatus::conforms ? Ink::green : Ink::red,
                     ": " + verdict.explanation, false});

  Lines lines = lines_of(findings, terminal_lines - std::min(terminal_lines, closing.size() + 1),
                         verdict.is_gated && verdict.status == ExitStatus::deviates);
  if (!lines.empty()) lines.emplace_back();
  lines.insert(lines.end(), closing.begin(), closing.end());
  std::string out;
  for (const Line& line : lines) out += painted(line, style) + '\n';
  return out;
}

}  // namespace hipconform
