#include <fmt/core.h>

#include <memory>

#include "reports/json/report_json.hpp"
#include "reports/render/fleet.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/file_options.hpp"

namespace hipconform {
namespace {

struct CompareOptions {
  std::vector<std::string> reports;
  std::string html;
};

ExitStatus compare(const CompareOptions& options) {
  if (options.reports.size() > max_compared_reports) {
    throw InputError(fmt::format("compare takes at most {} reports", max_compared_reports));
  }
  if (options.html != "-") claim_outputs({options.html}, options.reports);
  Fleet fleet;
  for (const std::string& path : options.reports) fleet.add(path, read_report(path));
  const FleetComparison comparison = fleet.compare();
  if (!options.html.empty()) write_output(options.html, comparison_page(comparison));
  if (options.html != "-") print(stdout, comparison_text(comparison));
  return is_uneven(comparison) ? ExitStatus::deviates : ExitStatus::conforms;
}

}  // namespace

Action declare_compare(Options& command) {
  const auto options = std::make_shared<CompareOptions>();
  command.values({"REPORT", "FILE", "The reports of many machines, or of many runs"},
                 options->reports, Presence::required);
  command.value({"--html", "FILE", "Write the comparison as one HTML page; - is standard output"},
                options->html);
  command.set_footer("It exits with 1 if a result differs or a card has a faulty unit.");
  return [options](const Catalogue&) { return compare(*options); };
}

}  // namespace hipconform
