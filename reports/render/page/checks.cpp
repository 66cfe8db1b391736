#include <array>

#include "base/text.hpp"
#include "reports/model/describe.hpp"
#include "reports/model/names.hpp"
#include "reports/render/page/parts.hpp"

namespace hipconform {
namespace {

constexpr std::array by_urgency{Status::error, Status::fail, Status::inconclusive, Status::skip,
                                Status::pass};

Markup classes_table(const CheckResult& check) {
  std::map<std::string, Markup> examples;
  for (const auto& [name, count] : check.classes) examples[name];
  for (const Example& example : check.examples) {
    examples[example.mismatch_class] +=
        Markup(R"(<p><code>{}</code> <span class="bits">{}: got {}, expected {}</span></p>)",
               describe(example), joined(example.inputs, " "), example.actual, example.expected);
  }
  Markup rows;
  for (const auto& [name, list] : examples) {
    const auto count = check.classes.find(name);
    rows += Markup(R"(<tr><th>{}</th><td class="n">{}</td><td>{}</td></tr>)", name,
                   count == check.classes.end() ? "" : with_separators(count->second), list);
  }
  if (rows.empty()) return {};
  return Markup(R"(<table class="examples"><thead><tr><th>class</th><th class="n">cases</th>)"
                "<th>examples</th></tr></thead><tbody>{}</tbody></table>",
                rows);
}

Markup facts_of(const CheckResult& check, const Judgement& judgement,
                std::string_view known_label) {
  Markup facts;
  const auto add = [&](std::string_view name, const std::string& value) {
    if (!value.empty()) facts += Markup("<dt>{}</dt><dd>{}</dd>", name, value);
  };
  add(check.skip_kind ? describe(*check.skip_kind) : "result", check.reason);
  add(known_label, judgement.known_reason);
  if (const std::string cause = as_reason(judgement.issues); cause != judgement.known_reason)
    add("cause", cause);
  add(name_of(judgement.gate_status), judgement.detail);
  add("rule", check.rule.text);
  add("basis", check.rule.basis);
  add("covers", joined(check.covers, ", "));
  if (const auto& worst = check.worst_error) {
    add("worst error", describe_ulps(worst->ulps) + ": " + describe(worst->example));
  }
  if (check.accuracy && check.accuracy->outside_cuda_bound != 0)
    add("outside CUDA's bound", counted(check.accuracy->outside_cuda_bound, "result"));
  if (const auto& units = check.units) {
    add("screened", fmt::format("on {}, in {}{}", counted(units->tested, "unit"),
                                counted(units->rounds, "round"),
                                units->agreement_only ? ", for agreement only" : ""));
  }
  if (check.approximate)
    add("approximate", "The emulator ran an instruction not specified to the bit.");
  if (check.plain_call) add("wrong in the plain call too", check.plain_call->example);
  for (const std::string& note : check.notes) add("note", note);
  return Markup("<dl>{}</dl>", facts);
}

Markup tag_of(const Judgement& judgement, std::string_view known_label) {
  const GateStatus gate_status = judgement.gate_status;
  if (gate_status == GateStatus::unremarkable || gate_status == GateStatus::new_failure) return {};
  return Markup(R"( <span class="tag">{}</span>)",
                gate_status == GateStatus::known_failure ? known_label : name_of(gate_status));
}

Markup entry_of(const CheckResult& check, const Judgement& judgement,
                std::string_view known_label) {
  const bool open = check.status == Status::error ||
                    (fails_gate(judgement.gate_status) && judgement.issues.empty());
  return Markup(R"(<details class="check" id="{0}" data-status="{1}"{2}><summary>)"
                R"(<span class="pill {1}">{1}</span><span class="id"><code>{3}</code>{4}</span>)"
                R"(<span class="cases">{5}{6}</span></summary>)"
                "<div class=\"body\"><div>{7}{8}</div>{9}</div></details>\n",
                label_of(check), name_of(check.status), open ? " open" : "", label_of(check),
                tag_of(judgement, known_label), check.exhaustive ? "all " : "",
                counted(check.compared, "case"), facts_of(check, judgement, known_label),
                classes_table(check), failure_map_figure(check));
}

}  // namespace

Markup link_to(const CheckResult& check) {
  const std::string label = label_of(check);
  // In a link, % begins an escape.
  return Markup(R"(<a href="#{}"><code>{}</code></a>)", replaced(label, "%", "%25"), label);
}

Markup check_list(const Report& report, const Verdict& verdict, std::string_view known_label) {
  Markup entries;
  Markup options;
  for (const Status status : by_urgency) {
    if (count_of(report, status) > 0) options += Markup("<option>{}</option>", name_of(status));
    for (std::size_t index = 0; index < report.checks.size(); ++index) {
      if (report.checks[index].status != status) continue;
      entries += entry_of(report.checks[index], verdict.checks.at(index), known_label);
    }
  }
  return Markup(R"(<div id="tools" hidden><input id="search" type="search" aria-label="Search"
placeholder="Search ids, names, rules and examples"><select id="status" aria-label="Status">
<option value="">any status</option>{}</select><select id="suite" aria-label="Suite">
<option value="">any suite</option></select><output id="shown"></output></div>
<div id="list">{}</div>)",
                options, entries);
}

}  // namespace hipconform
