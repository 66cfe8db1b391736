#include "reports/render/html.hpp"

#include "base/text.hpp"
#include "reports/compare/identity.hpp"
#include "reports/model/describe.hpp"
#include "reports/model/names.hpp"
#include "reports/render/findings.hpp"
#include "reports/render/page/parts.hpp"

namespace hipconform {
namespace {

using Kind = Finding::Kind;

// The style sheet has a colour for each status.
Status colour_of(Kind kind) {
  if (kind == Kind::error) return Status::error;
  if (kind == Kind::skip) return Status::skip;
  return kind == Kind::inconclusive || kind == Kind::on_every_unit ? Status::inconclusive
                                                                   : Status::fail;
}

Status colour_of(const Verdict& verdict, const Report& report) {
  if (verdict.status == ExitStatus::no_verdict) return Status::error;
  if (verdict.status == ExitStatus::deviates) return Status::fail;
  return count_of(report, Status::fail) > 0 ? Status::inconclusive : Status::pass;
}

Markup tiles_of(const Report& report) {
  Markup tiles;
  for (const Status status : all_statuses) {
    const std::uint64_t count = count_of(report, status);
    tiles += Markup(R"(<li class="{}"><b>{}</b>{}</li>)", count > 0 ? name_of(status) : "zero",
                    with_separators(count), name_of(status));
  }
  return Markup(R"(<ul class="tiles">{}<li><b>{}</b>cases compared</li></ul>)", tiles,
                with_separators(cases_compared(report)));
}

std::string_view kind_of_page(const Report& report, bool certified) {
  if (report.settings.screen) return "Compute unit screening";
  return certified ? "HIP conformance statement" : "HIP conformance report";
}

Markup head_of(const Report& report, const Verdict& verdict,
               const std::optional<Attestation>& attestation) {
  const Environment& environment = report.environment;
  const TargetIdentity& target = environment.target;
  Markup notes;
  Markup card;
  for (const std::string& part : {environment.host_name, target.uuid}) {
    if (!part.empty()) card += Markup(" &middot; {}", part);
  }
  for (const std::string& caveat : caveats_of(report)) {
    notes += Markup(R"(<p class="caveat">{}</p>)", caveat);
  }
  if (const std::string unjudged = describe_unjudged(report); !unjudged.empty()) {
    notes += Markup("<p>Not judged: {}.</p>", unjudged);
  }
  for (const std::string& remark : verdict.remarks) notes += Markup("<p>{}</p>", remark);
  if (attestation) {
    notes +=
        Markup(R"(<p class="aside">Stated by <b>{}</b> against must-pass list {}, and signed with
the key whose SHA-256 is <code>{}</code>. This page alone proves nothing: check its bundle with
<code>hip-conform verify</code>.</p>)",
               attestation->vendor, attestation->must_pass_version, attestation->key_sha256);
  }
  return Markup(R"(<header><p class="kicker">{}</p><h1>{} <span>{}</span></h1>
<p class="aside">{} {} &middot; {} headers &middot; {} depth &middot; {} profile &middot; {}{}</p>
<p class="verdict {}"><b>{}</b> {}</p>{}{}</header>)",
                kind_of_page(report, attestation.has_value()),
                target.kind == TargetKind::gpu ? target.device_name : "Emulated", target.arch,
                environment.toolchain.name, environment.toolchain.version, environment.header_set,
                name_of(report.settings.depth), name_of(report.settings.profile), report.started,
                card, name_of(colour_of(verdict, report)), verdict.headline, verdict.explanation,
                tiles_of(report), notes);
}

// Names every check that did not pass.
Markup causes_of(const Report& report, const Verdict& verdict, bool certified) {
  constexpr std::size_t longest_cause = 700;
  Markup items;
  for (const Finding& finding : findings_of(report, verdict)) {
    Markup links;
    for (const CheckResult* check : finding.checks) links += Markup("{} ", link_to(report, *check));
    Markup evidence;
    for (const Symptom& symptom : finding.symptoms) {
      evidence += Markup(R"(<p><code>{}</code> <span class="aside">{}{}{}</span></p>)",
                         clipped(symptom.evidence, longest_cause), counted(symptom.checks, "check"),
                         symptom.classes.empty() ? "" : ": ", symptom.classes);
    }
    items += Markup(R"(<li><span class="pill {}">{} {}</span><div><p class="cause">{}</p>{})"
                    "<p class=\"ids\">{}</p></div></li>\n",
                    name_of(colour_of(finding.kind)),
                    certified && finding.kind == Kind::known ? "WAIVED" : name_of(finding.kind),
                    finding.checks.size(), clipped(finding.cause, longest_cause), evidence, links);
  }
  if (items.empty()) return certified ? Markup("<p>None: every check passed.</p>") : Markup();
  return Markup(R"(<ul class="causes">{}</ul>)", items);
}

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
  Markup links;
  Markup sections;
  const auto add = [&](std::string_view id, std::string_view title, const Markup& content) {
    if (content.empty()) return;
    links += Markup(R"(<a href="#{}">{}</a>)", id, title);
    sections += Markup("<section id=\"{}\"><h2>{}</h2>\n{}</section>\n", id, title, content);
  };
  add("units", "Compute units", unit_map(report));
  add("causes", attestation ? "Waivers and checks that did not pass" : "What did not pass",
      causes_of(report, verdict, attestation.has_value()));
  if (attestation) add("features", "Optional features", features_list(*attestation));
  if (!report.settings.screen) add("coverage", "Coverage by header", coverage_table(report, api));
  add("tested", "What was tested", traits_list(report));
  add("accuracy", "Accuracy", accuracy_plot(report));
  add("ordering", "Memory ordering", litmus_plots(report));
  add("checks", "Every check", check_list(report, verdict, attestation ? "waived" : "known"));

  return whole_page(verdict.headline + ": " + describe(report.environment),
                    Markup(R"({}
<nav>{}</nav>
<main>{}</main>
<footer>Measured by hip-conform {}.</footer>
<script>{}</script>)",
                           head_of(report, verdict, attestation), links, sections,
                           report.tool_version, page_file("page.js")));
}

}  // namespace hipconform
