#include "reports/model/units.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "reports/model/describe.hpp"
#include "reports/render/page/parts.hpp"

namespace hipconform {
namespace {

// On AMD, the bits of an id above the lowest five are the shader engine and the die.
constexpr unsigned ids_per_engine = 32;
constexpr unsigned engines_per_die = 8;

Markup cells_of(const Report& report, const std::vector<unsigned>& ids,
                const std::vector<FaultyUnit>& faulty) {
  // A unit is green only if the screening came to its end.
  const bool complete = count_of(report, Status::error) == 0;
  Markup cells;
  for (const unsigned id : ids) {
    const auto fault = std::ranges::find(faulty, id, &FaultyUnit::id);
    if (fault != faulty.end()) {
      cells += Markup(R"(<li class="fail" title="{}">{}</li>)",
                      counted(fault->mismatches, "wrong result"), id);
    } else {
      cells += Markup(R"(<li class="{}">{}</li>)", complete ? "pass" : "skip", id);
    }
  }
  return Markup(R"(<ul class="units">{}</ul>)", cells);
}

Markup faults_table(const Report& report) {
  constexpr std::size_t max_rows = 200;
  Markup rows;
  std::size_t count = 0;
  for (const CheckResult& check : report.checks) {
    if (!check.units) continue;
    for (const FaultyUnit& unit : check.units->faulty) {
      if (++count > max_rows) continue;
      rows += Markup(
          R"(<tr><th>{}</th><td>{}</td><td class="n">{}{}</td><td>{}</td><td><code>{}</code></td></tr>)",
          unit.id, link_to(check), unit.at_least ? "at least " : "",
          with_separators(unit.mismatches), describe_retests(unit), describe(unit.example));
    }
  }
  if (rows.empty()) return {};
  if (count > max_rows)
    rows += Markup(R"(<tr><td colspan="5">The report has {} more.</td></tr>)", count - max_rows);
  return Markup(
      R"(<div class="scroll"><table><thead><tr><th>unit</th><th>check</th><th class="n">wrong results</th>)"
      "<th>tested again</th><th>first wrong case</th></tr></thead><tbody>{}</tbody></table></div>",
      rows);
}

}  // namespace

Markup unit_map(const Report& report) {
  const bool by_engine = report.environment.target.arch.starts_with("gfx");
  std::map<unsigned, std::vector<unsigned>> groups;
  for (const unsigned id : report.environment.target.units)
    groups[by_engine ? id / ids_per_engine : 0].push_back(id);
  if (groups.empty()) return faults_table(report);

  const std::vector<FaultyUnit> faulty = faulty_units_of(report);
  const bool has_dies = groups.rbegin()->first >= engines_per_die;
  Markup map;
  for (const auto& [group, ids] : groups) {
    const std::string die = has_dies ? fmt::format("die {}, ", group / engines_per_die) : "";
    const Markup caption = by_engine ? Markup("<figcaption>{}shader engine {}</figcaption>", die,
                                              group % engines_per_die)
                                     : Markup();
    map += Markup("<figure>{}{}</figure>", caption, cells_of(report, ids, faulty));
  }
  return Markup(
      R"(<p class="aside">Each square is a unit, with its id. <span class="key pass"></span>no fault
<span class="key fail"></span>faulty <span class="key skip"></span>not fully screened</p><div class="chip">{}</div>{})",
      map, faults_table(report));
}

}  // namespace hipconform
