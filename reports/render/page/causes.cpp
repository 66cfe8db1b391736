// The findings: in brief for the certificate, and in full below it.
#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "reports/model/names.hpp"
#include "reports/render/page/parts.hpp"

namespace hipconform {
namespace {

constexpr std::size_t longest_cause = 700;

// The style sheet has a colour for each status.
std::string_view tone_of(Finding::Kind kind) {
  using enum Finding::Kind;
  if (kind == error) return name_of(Status::error);
  if (kind == skip) return name_of(Status::skip);
  if (kind == fixed) return name_of(Status::pass);
  return name_of(kind <= newer_failure ? Status::fail : Status::inconclusive);
}

Markup pill_of(const Finding& finding, std::size_t checks, bool certified) {
  return Markup(
      R"(<span class="pill {}">{} {}</span>)", tone_of(finding.kind),
      certified && finding.kind == Finding::Kind::known ? "WAIVED" : name_of(finding.kind), checks);
}

bool is_unjudged(const Finding& finding) { return finding.kind >= Finding::Kind::inconclusive; }

// An issue may be expected in some checks and not in others, and then has two places.
std::string anchor_of(const Finding& finding, const std::vector<Finding>& findings) {
  const auto first = std::ranges::find(findings, finding.issue, &Finding::issue);
  return finding.issue->id +
         (&*first == &finding ? "" : fmt::format(".{}", &finding - findings.data()));
}

Markup links_to_checks(const Finding& finding) {
  constexpr std::size_t max_unfolded = 8;
  Markup links;
  for (const CheckResult* check : finding.checks) links += Markup("{} ", link_to(*check));
  if (finding.checks.size() <= max_unfolded) return Markup(R"(<p class="ids">{}</p>)", links);
  return Markup(R"(<details class="ids"><summary>{}</summary>{}</details>)",
                counted(finding.checks.size(), "check"), links);
}

Markup issue_item(const Finding& finding, const std::string& anchor) {
  const KnownIssue& issue = *finding.issue;
  return Markup(R"(<p class="cause" id="{}">{} <span class="aside">{} &middot; {}</span></p>
<p><code>{}</code></p><p>{}</p><p><b>Workaround:</b> {}</p><p class="aside releases">{}. {}</p>)",
                anchor, issue.title, issue.id, describe(issue.severity), issue.example,
                with_code(issue.cause), with_code(issue.workaround), describe_releases(issue),
                issue.targets);
}

// What went wrong comes first, and then the rule or the reason.
Markup urgent_item(const Finding& finding) {
  const std::string cause = clipped(finding.cause, longest_cause);
  if (finding.symptoms.empty()) return Markup(R"(<p class="cause">{}</p>)", cause);
  return Markup(R"(<p class="cause">{}</p><p class="aside">{}</p>)",
                clipped(finding.symptoms.front().evidence, longest_cause), cause);
}

Markup symptoms_item(const Finding& finding) {
  Markup item(R"(<p class="cause">{}</p>)", clipped(finding.cause, longest_cause));
  for (const Symptom& symptom : finding.symptoms) {
    item += Markup(R"(<p><code>{}</code> <span class="aside">{}{}{}</span></p>)",
                   clipped(symptom.evidence, longest_cause), counted(symptom.checks, "check"),
                   symptom.classes.empty() ? "" : ", with mismatches of class ", symptom.classes);
  }
  return item;
}

Markup list_of(const std::vector<Finding>& findings, bool unjudged, bool certified) {
  Markup items;
  for (const Finding& finding : findings) {
    if (is_unjudged(finding) != unjudged) continue;
    items += Markup(
        "<li>{}<div>{}{}</div></li>\n", pill_of(finding, finding.checks.size(), certified),
        finding.issue ? issue_item(finding, anchor_of(finding, findings)) : symptoms_item(finding),
        links_to_checks(finding));
  }
  return items.empty() ? items : Markup(R"(<ul class="causes">{}</ul>)", items);
}

}  // namespace

Markup with_code(std::string_view text) {
  Markup out;
  bool is_code = false;
  for (const std::string_view piece : split(text, "`")) {
    out += is_code ? Markup("<code>{}</code>", piece) : Markup("{}", piece);
    is_code = !is_code;
  }
  return out;
}

Markup urgent_causes(const Verdict& verdict, const std::vector<Finding>& findings) {
  constexpr std::size_t max_shown = 3;
  Markup items;
  std::size_t count = 0;
  for (const Finding& finding : findings) {
    if (!needs_attention(finding, verdict) || ++count > max_shown) continue;
    const std::size_t more = finding.checks.size() - 1;
    items +=
        Markup(R"(<li>{}<div>{}<p class="ids">{}{}</p></div></li>)",
               pill_of(finding, finding.checks.size(), false), urgent_item(finding),
               link_to(*finding.checks.front()), more > 0 ? fmt::format(" and {} more", more) : "");
  }
  if (items.empty()) return items;
  return Markup(R"(<ul class="causes urgent">{}</ul>{})", items,
                count > max_shown
                    ? Markup(R"(<p><a href="#causes">{} more</a></p>)", count - max_shown)
                    : Markup());
}

Markup causes_by_severity(const Verdict& verdict, const std::vector<Finding>& findings,
                          bool certified) {
  struct Row {
    const Finding* first = nullptr;
    std::set<const CheckResult*> checks;
    std::size_t causes = 0;
    Markup links;
  };
  constexpr std::size_t max_links = 8;
  std::map<std::pair<Finding::Kind, std::optional<Severity>>, Row> rows;
  for (const Finding& finding : findings) {
    if (is_unjudged(finding) || (finding.issue == nullptr && needs_attention(finding, verdict)))
      continue;
    Row& row =
        rows[{finding.kind, finding.issue ? std::optional(finding.issue->severity) : std::nullopt}];
    if (row.first == nullptr) row.first = &finding;
    row.checks.insert(finding.checks.begin(), finding.checks.end());
    if (++row.causes > max_links) continue;
    row.links += finding.issue
                     ? Markup(R"(<a href="#{}" title="{}">{}</a> )", anchor_of(finding, findings),
                              finding.issue->title, finding.issue->id)
                     : Markup(R"(<a href="#causes">{}</a> )", clipped(finding.cause, 50));
  }
  Markup items;
  std::multiset<const CheckResult*> listed;
  for (const auto& [key, row] : rows) {
    listed.insert(row.checks.begin(), row.checks.end());
    items += Markup(R"(<li>{}<p class="ids"><b>{}:</b> {}{}</p></li>)",
                    pill_of(*row.first, row.checks.size(), certified),
                    key.second ? describe(*key.second) : "other causes", row.links,
                    row.causes > max_links
                        ? Markup(R"(<a href="#causes">and {} more</a>)", row.causes - max_links)
                        : Markup());
  }
  if (items.empty()) return items;
  const bool follows_urgent = std::ranges::any_of(findings, [&](const Finding& finding) {
    return finding.issue == nullptr && needs_attention(finding, verdict);
  });
  return Markup(
      R"(<h2>{} by severity</h2><ul class="causes">{}</ul>{})",
      follows_urgent ? "The other causes," : "Causes", items,
      std::ranges::adjacent_find(listed) == listed.end()
          ? Markup()
          : Markup(
                R"(<p class="aside">A check with several causes counts in each of their rows.</p>)"));
}

Markup cause_list(const std::vector<Finding>& findings, bool certified) {
  return list_of(findings, false, certified);
}

Markup unjudged_list(const std::vector<Finding>& findings) {
  return list_of(findings, true, false);
}

}  // namespace hipconform
