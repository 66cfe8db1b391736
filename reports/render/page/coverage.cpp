#include <algorithm>
#include <array>

#include "reports/model/text.hpp"
#include "reports/render/page/parts.hpp"

namespace hipconform {
namespace {

// A name takes the last of these that any of its checks has.
constexpr std::array by_weight{Status::skip, Status::pass, Status::inconclusive, Status::error,
                               Status::fail};

std::map<std::string, Status> status_by_name(const Report& report) {
  std::map<std::string, Status> statuses;
  for (const Status status : by_weight) {
    for (const CheckResult& check : report.checks) {
      if (check.status != status) continue;
      statuses[check.id] = status;
      for (const std::string& name : check.covers) statuses[name] = status;
    }
  }
  return statuses;
}

// Such as those of code generation, and of functions beyond the listed API.
std::set<std::string> checks_of_no_header(const Report& report, const ApiNames& api) {
  std::set<std::string> listed;
  for (const auto& [header, names] : api) listed.insert(names.begin(), names.end());
  std::set<std::string> ids;
  for (const CheckResult& check : report.checks) {
    if (std::ranges::none_of(check.covers, [&](const auto& name) { return listed.contains(name); }))
      ids.insert(check.id);
  }
  return ids;
}

Markup row_of(const std::string& header, const std::set<std::string>& names,
              const std::map<std::string, Status>& statuses) {
  std::map<Status, std::size_t> counts;
  std::size_t not_run = 0;
  for (const std::string& name : names) {
    const auto status = statuses.find(name);
    ++(status == statuses.end() ? not_run : counts[status->second]);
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

Markup coverage_table(const Report& report, const ApiNames& api) {
  const auto statuses = status_by_name(report);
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
