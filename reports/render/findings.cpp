#include "reports/render/findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "reports/model/text.hpp"
#include "reports/render/plain_text.hpp"

namespace hipconform {
namespace {

using Kind = Finding::Kind;

std::string example_of(const CheckResult& check) {
  return check.examples.empty() ? check.reason : describe(check.examples.front());
}

std::string broken_rule(const CheckResult& check) {
  const std::string classes = joined(names_in(failure_kind(check)), ", ");
  if (classes == "does_not_build") return "does not build";
  return fmt::format("{} [{}]", check.rule.text.empty() ? suite_of(check.id) : check.rule.text,
                     classes);
}

std::optional<Finding> finding_of(const CheckResult& check, const Judgement& judgement) {
  const std::string& known = judgement.known_reason;
  switch (judgement.standing) {
    case Standing::changed_failure: return Finding{Kind::changed, known, judgement.detail};
    case Standing::unexpected_pass: return Finding{Kind::unexpected_pass, known, judgement.detail};
    case Standing::known_failure: return Finding{Kind::known, known, example_of(check)};
    case Standing::new_failure:
      return Finding{Kind::failure, broken_rule(check), example_of(check)};
    case Standing::unremarkable:
    case Standing::not_reached: break;
  }
  if (check.status == Status::pass) return std::nullopt;
  if (check.status == Status::inconclusive && check.within_slack > 0) {
    return Finding{Kind::inconclusive, "within the slack of an approximate instruction",
                   example_of(check)};
  }
  if (check.status == Status::inconclusive) return Finding{Kind::inconclusive, check.reason};
  return Finding{check.status == Status::skip ? Kind::skip : Kind::error, check.reason};
}

}  // namespace

std::vector<Finding> findings_of(const Report& report, const Verdict& verdict) {
  std::vector<Finding> findings;
  std::map<std::pair<Kind, std::string>, std::size_t> places;
  for (std::size_t index = 0; index < report.checks.size(); ++index) {
    const CheckResult& check = report.checks[index];
    const auto finding = finding_of(check, verdict.checks.at(index));
    if (!finding) continue;
    const auto [place, is_new] =
        places.try_emplace({finding->kind, finding->cause}, findings.size());
    if (is_new) findings.push_back(*finding);
    findings[place->second].checks.push_back(&check);
  }
  std::ranges::sort(findings, {}, [](const Finding& finding) {
    return std::tuple(finding.kind, -std::ssize(finding.checks), finding.checks.front());
  });
  return findings;
}

std::string_view name_of(Finding::Kind kind) {
  constexpr std::array names{"ERROR", "CHANGED", "UNEXPECTED PASS", "FAIL", "INCONCLUSIVE",
                             "KNOWN", "SKIP"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string tally_of(const Report& report) {
  std::vector<std::string> parts;
  for (const Status status : all_statuses) {
    const std::uint64_t count = count_of(report, status);
    if (count > 0 || status == Status::pass) {
      parts.push_back(fmt::format("{} {}", with_separators(count), name_of(status)));
    }
  }
  return joined(parts, ", ");
}

}  // namespace hipconform
