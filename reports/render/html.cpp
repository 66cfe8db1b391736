#include "reports/render/html.hpp"

#include "reports/compare/identity.hpp"
#include "reports/model/describe.hpp"
#include "reports/render/page/parts.hpp"

namespace hipconform {
namespace {

Markup traits_list(const Report& report) {
  constexpr std::size_t longest_in_a_column = 34;
  Markup brief;
  Markup long_ones;
  for (const Trait& trait : traits_of(report)) {
    (trait.value.size() > longest_in_a_column ? long_ones : brief) +=
        Markup("<dt>{}</dt><dd>{}</dd>", trait.name, trait.value);
  }
  if (const auto total = report.seconds.find("total"); total != report.seconds.end()) {
    brief += Markup("<dt>run time</dt><dd>{:.1f} s</dd>", total->second);
  }
  return Markup(R"(<dl class="traits two">{}</dl><dl class="traits">{}</dl>)", brief, long_ones);
}

Markup features_list(const Attestation& attestation) {
  Markup items;
  for (const auto& [feature, support] : attestation.features) {
    items += Markup("<dt>{}</dt><dd>{}</dd>", feature, support);
  }
  return items.empty() ? items : Markup(R"(<dl class="traits">{}</dl>)", items);
}

}  // namespace

std::string html_page(const Report& report, const Verdict& verdict, const ApiCoverage& api,
                      const std::optional<Attestation>& attestation) {
  const std::vector<Finding> findings = findings_of(report, verdict);
  Markup links;
  Markup sections;
  const auto add = [&](std::string_view id, std::string_view title, const Markup& content,
                       bool folded = false) {
    if (content.empty()) return;
    links += Markup(R"(<a href="#{}">{}</a>)", id, title);
    sections += folded
                    ? Markup(
                          "<details class=\"folded\" id=\"{}\"><summary><h2>{}</h2></summary>"
                          "\n{}</details>\n",
                          id, title, content)
                    : Markup("<section id=\"{}\"><h2>{}</h2>\n{}</section>\n", id, title, content);
  };
  add("units", "Compute units", unit_map(report));
  add("causes", attestation ? "Waivers and failures" : "Failures, by cause",
      cause_list(findings, attestation.has_value()));
  // Whoever relies on a signed statement must see its gaps.
  if (attestation) add("unjudged", "Skipped and inconclusive", unjudged_list(findings));
  if (attestation) add("features", "Optional features", features_list(*attestation));
  if (!report.settings.screen) add("coverage", "Coverage by header", coverage_table(report, api));
  if (!attestation) add("unjudged", "Skipped and inconclusive", unjudged_list(findings), true);
  add("tested", "Environment", traits_list(report), true);
  add("accuracy", "Accuracy", accuracy_plot(report), true);
  add("ordering", "Memory ordering", litmus_plots(report), true);
  add("checks", "Every check", check_list(report, verdict, attestation ? "waived" : "known"), true);

  return whole_page(verdict.headline + ": " + describe_setup(report),
                    Markup(R"({}
<nav>{}</nav>
<main>{}</main>
<footer>Measured by hip-conform {}.</footer>
<script>{}</script>)",
                           certificate(report, verdict, findings, attestation), links, sections,
                           report.tool_version, page_file("page.js")));
}

}  // namespace hipconform
