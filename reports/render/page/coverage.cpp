#include <algorithm>
#include <array>

#include "reports/model/names.hpp"
#include "reports/render/page/parts.hpp"

namespace hipconform {
namespace {

// A name takes the last of these that any of its checks has.
constexpr std::array by_weight{Status::skip, Status::pass, Status::inconclusive, Status::error,
                               Status::fail};

using StatusById =
    std::multimap<std::string, Status>;  // A shard lists a check once for each slice.

std::optional<Status> status_of(const std::set<std::string>& ids, const StatusById& statuses) {
  const auto weight = [](Status status) { return std::ranges::find(by_weight, status); };
  std::optional<Status> worst;
  for (const std::string& id : ids) {
    for (auto [entry, end] = statuses.equal_range(id); entry != end; ++entry) {
      worst = std::ranges::max(worst.value_or(entry->second), entry->second, {}, weight);
    }
  }
  return worst;
}

// Such as those of code generation, and of functions beyond the listed API.
ChecksByName checks_of_no_header(const Report& report, const ApiCoverage& api) {
  std::set<std::string> listed;
  for (const auto& [header, names] : api) {
    for (const auto& [name, ids] : names) listed.insert(ids.begin(), ids.end());
  }
  ChecksByName others;
  for (const CheckResult& check : report.checks) {
    if (!listed.contains(check.id)) others[check.id] = {check.id};
  }
  return others;
}

Markup row_of(const std::string& header, const ChecksByName& names, const StatusById& statuses) {
  std::map<Status, std::size_t> counts;
  std::size_t not_run = 0;
  for (const auto& [name, ids] : names) {
    const std::optional<Status> status = status_of(ids, statuses);
    ++(status ? counts[*status] : not_run);
  }
  Markup bar;
  Markup cells;
  for (const Status status : all_statuses) {
    bar += Markup(R"(<i class="{}" style="flex:{}"></i>)", name_of(status), counts[status]);
    cells +=
        Markup(R"(<td class="n{}">{}</td>)", counts[status] > 0 ? "" : " zero", counts[status]);
  }
  return Markup(R"(<tr><th><code>{}</code></th><td class="wide"><span class="stack">{})"
                R"(<i style="flex:{}"></i></span></td><td class="n">{}</td>{})"
                "<td class=\"n{}\">{}</td></tr>\n",
                header, bar, not_run, names.size(), cells, not_run > 0 ? "" : " zero", not_run);
}

}  // namespace

Markup coverage_table(const Report& report, const ApiCoverage& api) {
  StatusById statuses;
  for (const CheckResult& check : report.checks) statuses.emplace(check.id, check.status);
  Markup heads;
  for (const Status status : all_statuses) {
    heads += Markup(R"(<th class="n"><i class="key {0}"></i>{0}</th>)", name_of(status));
  }
  Markup rows;
  for (const auto& [header, names] : api) rows += row_of(header, names, statuses);
  if (const auto others = checks_of_no_header(report, api); !others.empty())
    rows += row_of("other checks", others, statuses);
  return Markup(R"(<p class="aside">Each name of the API counts once, and passes only if none of its
checks failed, ended in error or was inconclusive. A check of no listed name counts under "other checks".</p>
<div class="scroll"><table><thead><tr><th>header</th><th></th><th class="n">names</th>{}
<th class="n">not run</th></tr></thead><tbody>{}</tbody></table></div>)",
                heads, rows);
}

}  // namespace hipconform
