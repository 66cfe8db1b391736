// The first screen and the first printed page: the verdict, and all that it rests on.
#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "reports/model/describe.hpp"
#include "reports/model/names.hpp"
#include "reports/render/page/parts.hpp"

namespace hipconform {
namespace {

Status colour_of(const Verdict& verdict, const Report& report) {
  if (verdict.status == ExitStatus::no_verdict) return Status::error;
  if (verdict.status == ExitStatus::deviates) return Status::fail;
  return count_of(report, Status::fail) > 0 ? Status::inconclusive : Status::pass;
}

std::string_view kind_of_page(const Report& report, bool certified) {
  if (report.settings.screen) return "Compute unit screening";
  return certified ? "HIP conformance statement" : "HIP conformance report";
}

Markup fact(std::string_view name, const std::string& value) {
  return value.empty() ? Markup() : Markup("<dt>{}</dt><dd>{}</dd>", name, clipped(value, 300));
}

std::string device_of(const Environment& environment) {
  const TargetIdentity& target = environment.target;
  if (target.kind == TargetKind::emulator) return "an emulated " + target.arch + ", not a GPU";
  std::vector<std::string> parts{target.device_name, target.arch, target.uuid, target.driver};
  std::erase(parts, "");
  return joined(parts, ", ");
}

std::string code_of(const Environment& environment) {
  const ToolchainIdentity& toolchain = environment.toolchain;
  const bool is_offline = !toolchain.offline_compiler.empty();
  if (toolchain.name == "cuda")
    return fmt::format("CUDA {}, built with {}", toolchain.version, is_offline ? "nvcc" : "NVRTC");
  return fmt::format("HIP {}, built with {}", toolchain.version, is_offline ? "hipcc" : "hipRTC");
}

Markup what_was_tested(const Report& report) {
  const Environment& environment = report.environment;
  const RunSettings& settings = report.settings;
  const auto whole = std::ranges::count_if(
      report.checks, [](const CheckResult& check) { return is_judged(check) && check.exhaustive; });
  Markup facts = fact("device", device_of(environment));
  facts += fact("toolchain", code_of(environment));
  facts += fact("headers", describe_headers(environment));
  facts += fact("options", joined(settings.options, " "));
  facts += fact("checks", tally_of(report));
  facts +=
      fact("cases",
           fmt::format("{}; every input was tried in {} of {}",
                       with_separators(cases_compared(report)), with_separators(whole),
                       counted(std::ranges::count_if(report.checks, is_judged), "judged check")));
  facts += fact("settings", fmt::format("{} depth, {} profile, seed {}", name_of(settings.depth),
                                        name_of(settings.profile), settings.seed));
  facts += fact("run", report.started +
                           (environment.host_name.empty() ? "" : " on " + environment.host_name));
  return Markup("<div><h2>What was tested</h2><dl>{}</dl></div>", facts);
}

Markup what_was_not_tested(const Report& report) {
  Markup items;
  const auto add = [&](const std::string& text) {
    items += Markup("<li>{}</li>", clipped(text, 300));
  };
  if (report.environment.toolchain.name == "cuda")
    add("HIP's own headers and compiler. On NVIDIA, each of HIP's names runs CUDA's code.");
  for (const std::string& caveat : caveats_of(report)) add(caveat);
  const auto sampled = std::ranges::count_if(report.checks, [](const CheckResult& check) {
    return is_judged(check) && !check.exhaustive;
  });
  if (sampled > 0)
    add("The inputs outside the sample, in " + counted(sampled, "judged check") + ".");
  if (const std::string unjudged = describe_unjudged(report); !unjudged.empty())
    items += Markup(R"(<li><a href="#unjudged">Not judged</a>: {}.</li>)", unjudged);
  if (items.empty()) add("Every check was judged, on every input.");
  return Markup("<div><h2>What was not tested</h2><ul>{}</ul></div>", items);
}

Markup attestation_note(const Attestation& attestation) {
  return Markup(R"(<p class="aside">Stated by <b>{}</b> against must-pass list {}, and signed with
the key whose SHA-256 is <code>{}</code>. This page alone proves nothing: check its bundle with
<code>hip-conform verify</code>.</p>)",
                attestation.vendor, attestation.must_pass_version, attestation.key_sha256);
}

}  // namespace

Markup certificate(const Report& report, const Verdict& verdict,
                   const std::vector<Finding>& findings,
                   const std::optional<Attestation>& attestation) {
  const TargetIdentity& target = report.environment.target;
  Markup notes;
  for (const std::string& step : next_steps_for(report, findings, verdict))
    notes +=
        Markup(R"(<p class="next">{} {}</p>)", notes.empty() ? "Next:" : "Then:", with_code(step));
  for (const std::string& remark : verdict.remarks)
    notes += Markup(R"(<p class="aside">{}</p>)", remark);
  if (attestation) notes += attestation_note(*attestation);
  return Markup(R"(<header class="certificate"><p class="kicker">{}</p><h1>{} <span>{}</span></h1>
<p class="verdict {}"><b>{}</b> {}</p>{}<div class="sides">{}{}</div>{}{}</header>)",
                kind_of_page(report, attestation.has_value()),
                target.kind == TargetKind::gpu ? target.device_name : "Emulated", target.arch,
                name_of(colour_of(verdict, report)), verdict.headline, verdict.explanation,
                urgent_causes(verdict, findings), what_was_tested(report),
                what_was_not_tested(report),
                causes_by_severity(verdict, findings, attestation.has_value()), notes);
}

}  // namespace hipconform
