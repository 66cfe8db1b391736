#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "reports/model/describe.hpp"
#include "reports/model/names.hpp"
#include "reports/render/page/parts.hpp"

namespace hipconform {

double log_share(std::uint64_t count, std::uint64_t max_count) {
  if (count == 0) return 0;
  return (1 + std::log10(static_cast<double>(count))) /
         (1 + std::log10(static_cast<double>(std::max(count, max_count))));
}

Markup bar(double share, std::string_view style) {
  const double percent = std::isnan(share) ? 100 : 100 * std::clamp(share, 0.0, 1.0);
  return Markup(R"(<i class="bar {}" style="width:{:.1f}%"></i>)", style, percent);
}

namespace {

using Histogram = std::map<std::string, std::uint64_t>;

Markup outcome_cell(const Histogram& histogram, const std::string& outcome, std::uint64_t max_count,
                    std::string_view style) {
  const std::uint64_t count = histogram.contains(outcome) ? histogram.at(outcome) : 0;
  return Markup(R"(<td class="half"><span class="track">{}</span></td><td class="n">{}</td>)",
                bar(log_share(count, max_count), style), with_separators(count));
}

Markup litmus_figure(const Markup& link, const LitmusRun& run) {
  const std::set<std::string> forbidden(run.forbidden.begin(), run.forbidden.end());
  std::set<std::string> outcomes = forbidden;
  std::uint64_t max_count = 1;
  for (const Histogram* histogram : {&run.outcomes, &run.control_outcomes}) {
    for (const auto& [outcome, count] : *histogram) {
      outcomes.insert(outcome);
      max_count = std::max(max_count, count);
    }
  }
  Markup rows;
  for (const std::string& outcome : outcomes) {
    const bool weak = forbidden.contains(outcome);
    rows += Markup(
        "<tr{}><th><code>{}</code></th>{}{}</tr>", weak ? Markup(" class=\"weak\"") : Markup(),
        outcome, outcome_cell(run.outcomes, outcome, max_count, weak ? "fail" : "plain"),
        outcome_cell(run.control_outcomes, outcome, max_count, weak ? "inconclusive" : "plain"));
  }
  return Markup(
      R"(<figure class="litmus"><figcaption>{} {} <span class="aside">confidence&nbsp;{:.6g}
</span></figcaption><table><thead><tr><th>outcome</th><th colspan="2">test</th>
<th colspan="2">unfenced control</th></tr></thead><tbody>{}</tbody></table></figure>)",
      link, run.name, run.confidence, rows);
}

}  // namespace

Markup litmus_plots(const Report& report) {
  Markup figures;
  for (const CheckResult& check : report.checks) {
    for (const LitmusRun& run : check.litmus) figures += litmus_figure(link_to(check), run);
  }
  if (figures.empty()) return {};
  return Markup(
      R"(<p class="aside">A shaded outcome is forbidden: the test must never show it, and its
unfenced control, the same test without its fences, must, or the test proves nothing. The confidence,
from 0 to 1, is the chance that the test would have shown a fault as frequent as its control's. Bars are
on a log scale. Where a platform lacks a named fence, its own of that order and scope is tested.</p>
<div class="figures">{}</div>)",
      figures);
}

Markup failure_map_figure(const CheckResult& check) {
  if (!check.failure_map || check.failure_map->cells.empty()) return {};
  const FailureMap& map = *check.failure_map;
  constexpr unsigned side = FailureMap::side;
  std::uint64_t max_count = 1;
  for (const auto& [cell, count] : map.cells) max_count = std::max(max_count, count);

  std::array<std::string, 4> shades;
  for (const auto& [cell, count] : map.cells) {
    if (cell >= side * side || count == 0) continue;
    const auto shade = static_cast<std::size_t>(log_share(count, max_count) * 3.999);
    shades.at(shade) += fmt::format("M{} {}h1v1h-1z", cell % side, cell / side);
  }
  Markup drawing;
  for (std::size_t shade = 0; shade < shades.size(); ++shade) {
    drawing += Markup(R"(<path class="shade{}" d="{}"/>)", shade, shades.at(shade));
  }
  for (unsigned bits = 0; bits < side; bits += 8) {
    drawing += Markup(R"(<text x="{0}" y="-0.8">{0:05b}</text>)"
                      R"(<text x="-0.6" y="{1}.5" text-anchor="end">{0:05b}</text>)",
                      bits, bits + 1);
  }
  return Markup(R"(<figure class="map"><svg viewBox="-7 -3 39.5 35.5" role="img"
aria-label="Where the mismatches lie"><rect width="32" height="32"/>{}
<path class="grid" d="M0 8h32M0 16h32M0 24h32M8 0v32M16 0v32M24 0v32"/></svg>
<figcaption>Down: {}. Across: {}. Darkest: {}.</figcaption></figure>)",
                drawing, map.y_axis, map.x_axis, counted(max_count, "wrong case"));
}

}  // namespace hipconform
