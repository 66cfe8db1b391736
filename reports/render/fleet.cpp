#include "reports/render/fleet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "reports/model/units.hpp"
#include "reports/render/findings.hpp"
#include "reports/render/page/parts.hpp"

namespace hipconform {
namespace {

constexpr std::size_t max_cell_width = 60;

bool is_odd(const FleetComparison& comparison, std::size_t member) {
  return std::ranges::count(comparison.odd_ones, member) > 0;
}

// The odd ones, and then the others as they were given.
std::vector<std::size_t> in_order_shown(const FleetComparison& comparison) {
  std::vector<std::size_t> order = comparison.odd_ones;
  for (std::size_t member = 0; member < comparison.members.size(); ++member) {
    if (!is_odd(comparison, member)) order.push_back(member);
  }
  return order;
}

// "node17 (n17.json)"
std::string title_of(const FleetMember& member) {
  return member.host.empty() ? member.source : fmt::format("{} ({})", member.host, member.source);
}

std::string titles_of(const FleetComparison& comparison, const std::vector<std::size_t>& members) {
  constexpr std::size_t max_named = 3;
  std::vector<std::string> titles(std::min(members.size(), max_named));
  for (std::size_t k = 0; k < titles.size(); ++k)
    titles[k] = title_of(comparison.members[members[k]]);
  return joined(titles, ", ") + (members.size() > max_named
                                     ? fmt::format(" and {} more", members.size() - max_named)
                                     : "");
}

std::string results_of(const FleetMember& member) {
  return tally_of(member.counts) +
         (member.faulty_units.empty() ? "" : "; faulty " + describe_units(member.faulty_units));
}

struct Conclusion {
  std::string headline;
  std::string explanation;
};

Conclusion conclusion_of(const FleetComparison& comparison) {
  const std::vector<std::size_t>& odd = comparison.odd_ones;
  if (!odd.empty())
    return {odd.size() == 1 ? "ODD ONE OUT" : "ODD ONES OUT", titles_of(comparison, odd)};
  if (!comparison.results.empty()) {
    return {"NO MAJORITY", fmt::format("the reports are evenly split on {}",
                                       counted(comparison.results.size(), "check"))};
  }
  return {"ALL ALIKE", fmt::format("{} the same result in {}",
                                   counted(comparison.checks, "check") +
                                       (comparison.checks == 1 ? " has" : " have"),
                                   counted(comparison.members.size(), "report"))};
}

// ---- The terminal

using Row = std::array<std::string, 6>;

std::string aligned(const std::vector<Row>& rows) {
  std::array<std::size_t, Row().size()> widths{};
  for (const Row& row : rows) {
    for (std::size_t k = 0; k < row.size(); ++k) widths[k] = std::max(widths[k], row[k].size());
  }
  std::string out;
  for (const Row& row : rows) {
    for (std::size_t k = 0; k + 1 < row.size(); ++k)
      out += fmt::format("{:{}}  ", row[k], widths[k]);
    out += row.back() + "\n";
  }
  return out;
}

std::string members_text(const FleetComparison& comparison) {
  constexpr std::size_t max_rows = 24;
  const std::vector<std::size_t> order = in_order_shown(comparison);
  const std::size_t shown = std::min(order.size(), std::max(max_rows, comparison.odd_ones.size()));
  std::vector<Row> rows{{"", "report", "host", "device", "started", "results"}};
  for (std::size_t k = 0; k < shown; ++k) {
    const FleetMember& member = comparison.members[order[k]];
    rows.push_back(
        {k < comparison.odd_ones.size() ? "odd" : "", clipped(member.source),
         clipped(member.host, max_cell_width),
         clipped(member.device_id.empty() ? member.device : member.device_id, max_cell_width),
         clipped(member.started, max_cell_width), results_of(member)});
  }
  return aligned(rows) + (shown == order.size() ? ""
                                                : fmt::format("and {} more, of which none is odd\n",
                                                              order.size() - shown));
}

std::string differences_text(const FleetComparison& comparison, std::string_view title,
                             const std::vector<Difference>& differences) {
  constexpr std::size_t max_differences = 30;
  constexpr std::size_t max_variants = 4;
  constexpr std::size_t max_line = 300;
  if (differences.empty()) return "";
  std::string out = fmt::format("\n{}:\n", title);
  for (std::size_t d = 0; d < std::min(differences.size(), max_differences); ++d) {
    const auto& [name, variants, has_usual] = differences[d];
    out += "  " + clipped(name, max_line) + "\n";
    for (std::size_t k = 0; k < std::min(variants.size(), max_variants); ++k) {
      const auto& [value, members] = variants[k];
      const std::string holders =
          k == 0 && has_usual ? "" : "  <- " + titles_of(comparison, members);
      out += clipped(fmt::format("{:7}x {}{}", members.size(), clipped(value, 100), holders),
                     max_line) +
             "\n";
    }
    if (variants.size() > max_variants)
      out += fmt::format("         and {} more\n", variants.size() - max_variants);
  }
  if (differences.size() > max_differences)
    out += fmt::format("  and {} more, which --html shows\n", differences.size() - max_differences);
  return out;
}

// ---- The page

constexpr std::size_t max_columns = 40;

struct Column {
  const Difference* difference;
  std::string_view colour;              // For a value that stands out.
  std::vector<std::size_t> variant_of;  // By member.
};

std::vector<Column> columns_of(const FleetComparison& comparison) {
  std::vector<Column> columns;
  for (const auto* differences : {&comparison.results, &comparison.environment}) {
    for (std::size_t d = 0; d < std::min(differences->size(), max_columns); ++d) {
      const Difference& difference = (*differences)[d];
      Column& column = columns.emplace_back(
          Column{&difference, differences == &comparison.results ? "fail" : "inconclusive"});
      column.variant_of.resize(comparison.members.size());
      for (std::size_t k = 0; k < difference.variants.size(); ++k) {
        for (const std::size_t member : difference.variants[k].members)
          column.variant_of[member] = k;
      }
    }
  }
  return columns;
}

Markup members_table(const FleetComparison& comparison) {
  const std::vector<Column> columns = columns_of(comparison);
  Markup heads;
  for (const Column& column : columns)
    heads += Markup("<th><code>{}</code></th>", clipped(column.difference->name, max_cell_width));
  Markup rows;
  for (const std::size_t index : in_order_shown(comparison)) {
    const FleetMember& member = comparison.members[index];
    Markup cells;
    for (const Column& column : columns) {
      const std::size_t variant = column.variant_of[index];
      const bool usual = variant == 0 && column.difference->has_usual;
      cells += Markup(R"(<td class="{}">{}</td>)", usual ? "aside" : column.colour,
                      clipped(column.difference->variants[variant].value, max_cell_width));
    }
    rows += Markup(
        R"(<tr><td class="{}">{}<br><code>{}</code></td><td>{}<br><span class="bits">{}</span></td><td>{}<br><span class="bits">{}</span></td>{}</tr>)"
        "\n",
        is_odd(comparison, index) ? "fail" : "", member.host, member.source, member.device,
        member.device_id, results_of(member), member.started, cells);
  }
  return Markup(
      R"(<div class="scroll"><table class="fleet"><thead><tr><th>host and report</th><th>device</th><th>results</th>{}</tr></thead><tbody>{}</tbody></table></div>)",
      heads, rows);
}

Markup differences_section(const FleetComparison& comparison, std::string_view title,
                           const std::vector<Difference>& differences) {
  Markup items;
  for (const auto& [name, variants, has_usual] : differences) {
    Markup values;
    for (const auto& [value, members] : variants) {
      const bool usual = has_usual && &value == &variants.front().value;
      values += Markup(R"(<p>{} &times; <code>{}</code> <span class="aside">{}</span></p>)",
                       members.size(), value, usual ? "" : titles_of(comparison, members));
    }
    items += Markup("<dt><code>{}</code></dt><dd>{}</dd>\n", name, values);
  }
  if (items.empty()) return items;
  return Markup(R"(<section><h2>{}</h2><dl class="traits">{}</dl></section>)", title, items);
}

}  // namespace

bool is_uneven(const FleetComparison& comparison) {
  return !comparison.results.empty() || !comparison.odd_ones.empty();
}

std::string comparison_text(const FleetComparison& comparison) {
  const auto [headline, explanation] = conclusion_of(comparison);
  return members_text(comparison) +
         differences_text(comparison, "The environment differs in", comparison.environment) +
         differences_text(comparison, "The results differ in", comparison.results) +
         fmt::format("\n{}: {}\n", headline, clipped(explanation));
}

std::string comparison_page(const FleetComparison& comparison) {
  const auto [headline, explanation] = conclusion_of(comparison);
  return whole_page(
      headline + ": " + counted(comparison.members.size(), "report"),
      Markup(R"(<header><p class="kicker">Comparison</p><h1>{} <span>{}, {} differing</span></h1>
<p class="verdict {}"><b>{}</b> {}</p></header>
<main><section><h2>Side by side</h2><p class="aside">There is a column for each of the first {} results and
facts that differ. A value that stands out from the usual one is coloured.</p>{}</section>{}{}</main>)",
             counted(comparison.members.size(), "report"), counted(comparison.checks, "check"),
             comparison.results.size(), is_uneven(comparison) ? "fail" : "pass", headline,
             explanation, max_columns, members_table(comparison),
             differences_section(comparison, "Results that differ", comparison.results),
             differences_section(comparison, "Differences in the environment",
                                 comparison.environment)));
}

}  // namespace hipconform
