// The errors of the functions that have a bound.
#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "reports/model/describe.hpp"
#include "reports/model/names.hpp"
#include "reports/render/page/parts.hpp"

namespace hipconform {
namespace {

// Where the bound is marked, on a scale from 0 to 1.
constexpr double place_of_bound = 0.8;

// How many results lie 0, 1, 2, ... values away from the correctly rounded one.
Markup distance_histogram(const CheckResult& check) {
  constexpr std::size_t most_distances = 12;
  std::vector<std::uint64_t> counts = check.accuracy->results_off_by;
  counts.insert(counts.begin(),
                check.compared - std::min(check.compared, not_correctly_rounded(*check.accuracy)));
  counts.resize(std::clamp<std::size_t>(counts.size(), 5, most_distances));
  Markup columns;
  for (std::size_t distance = 0; distance < counts.size(); ++distance) {
    columns += Markup(R"(<i style="height:{:.0f}%" title="{} off by {}"></i>)",
                      100 * log_share(counts[distance], check.compared),
                      with_separators(counts[distance]), distance);
  }
  return Markup(R"(<span class="columns">{}</span>)", columns);
}

// Each plot has its own scale: the bound's where that is a few ULP, and otherwise the errors'.
Markup binade_plot(const Accuracy& accuracy) {
  if (!accuracy.by_binade || accuracy.by_binade->ulps.empty()) return {};
  const auto& [bias, first, ulps] = *accuracy.by_binade;
  constexpr std::size_t width = 256;
  constexpr double height = 24;
  constexpr double max_top = 20;
  const double largest = std::ranges::max(ulps);
  const double top = std::min(accuracy.bound_ulps <= max_top * place_of_bound
                                  ? accuracy.bound_ulps / place_of_bound
                                  : std::max(largest, 1.0),
                              max_top);
  std::vector<double> columns(width);
  for (std::size_t k = 0; k < ulps.size(); ++k) {
    const std::size_t column = (first + k) * width / (2 * std::size_t{bias} + 2);
    if (column < width) columns[column] = std::max(columns[column], ulps[k]);
  }
  std::string outline = "M0 24";
  for (const double error : columns)
    outline += fmt::format("V{:.0f}h1", height * (1 - (error < top ? error / top : 1)));
  const std::ptrdiff_t exponent = std::ranges::find(ulps, largest) - ulps.begin() + first - bias;
  return Markup(
      R"(<svg class="binades" viewBox="0 0 256 24" preserveAspectRatio="none" role="img">)"
      "<title>From 0 to {:.3g} ULP. The largest error is {:g}, in the binade of 2^{}.</title>"
      R"(<path d="{}V24z"/><path class="one" d="M128 0v24"/></svg>)",
      top, largest, exponent, outline);
}

// Of the first bound that the row's bar can show.
const BoundResult* plotted_bound(const Accuracy& accuracy) {
  const auto found = std::ranges::find_if(
      accuracy.bounds, [](const BoundResult& bound) { return bound.limit.has_value(); });
  return found == accuracy.bounds.end() ? nullptr : &*found;
}

Markup accuracy_row(const CheckResult& check) {
  const Accuracy& accuracy = *check.accuracy;
  const double worst = check.worst_error ? check.worst_error->ulps : 0;
  Markup track;
  const BoundResult* const plotted = plotted_bound(accuracy);
  if (plotted != nullptr || accuracy.bounds.empty()) {
    const double share =
        plotted != nullptr ? plotted->worst / *plotted->limit : worst / accuracy.bound_ulps;
    track = Markup(R"(<span class="track" title="{}">{}<b style="left:{:.0f}%"></b></span>)",
                   check.worst_error ? describe(check.worst_error->example) : "",
                   bar(share * place_of_bound, name_of(check.status)), 100 * place_of_bound);
  }
  Markup bounds;
  if (accuracy.bounds.empty()) bounds = Markup("{:.4g} ({:g} ULP)", worst, accuracy.bound_ulps);
  for (const BoundResult& bound : accuracy.bounds) {
    if (bound.results == 0) continue;
    bounds += Markup(R"(<div title="{}: {}">{:.4g} ({})</div>)", bound.source,
                     counted(bound.results, "result"), bound.worst, bound.text);
  }
  return Markup(R"(<tr><th>{}</th><td class="share">{}</td><td class="bounds">{}</td>)"
                R"(<td class="n">{:.4g}</td><td>{}</td><td>{}</td><td class="n">{}</td></tr>)"
                "\n",
                link_to(check), track, bounds, worst, binade_plot(accuracy),
                distance_histogram(check), with_separators(not_correctly_rounded(accuracy)));
}

}  // namespace

Markup accuracy_plot(const Report& report) {
  Markup rows;
  for (const CheckResult& check : report.checks) {
    if (check.accuracy) rows += accuracy_row(check);
  }
  if (rows.empty()) return {};
  return Markup(
      R"(<p class="aside">The bar is the largest error, and the mark is the bound. A bound is in units in
the last place (ULP) of the true value, in steps from the correctly rounded result, or absolute. "Half
the bits" and "any result" apply where no bound is documented, and their errors are in ULP. The plot by binade runs from
the smallest operands to the largest, with a line at 1. The columns count the results that are 0, 1,
2, ... values from the correctly rounded one, on a log scale.</p>
<div class="scroll"><table class="accuracy"><thead><tr><th>check</th><th></th>
<th>largest error (bound)</th><th class="n">in ULP</th><th>by binade</th><th>distance</th>
<th class="n">not correctly rounded</th></tr></thead><tbody>{}</tbody></table></div>)",
      rows);
}

}  // namespace hipconform
