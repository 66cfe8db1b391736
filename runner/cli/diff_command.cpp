#include <memory>

#include "reports/compare/diff.hpp"
#include "reports/json/report_json.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/console.hpp"

namespace hipconform {
namespace {

struct DiffOptions {
  std::string before;
  std::string after;
};

ExitStatus diff(const DiffOptions& options) {
  const Report before = read_report(options.before);
  const Diff changes = diff_reports(before, read_report(options.after));
  print(stdout, diff_text(changes));
  return changes.is_worse() ? ExitStatus::deviates : ExitStatus::conforms;
}

}  // namespace

Action declare_diff(Options& command) {
  const auto options = std::make_shared<DiffOptions>();
  command.value({"OLD", "FILE", "The earlier report"}, options->before, Presence::required);
  command.value({"NEW", "FILE", "The later report"}, options->after, Presence::required);
  command.set_footer(
      "It exits with 1 if a check regressed, is no longer judged or has fewer cases.");
  return [options](const Catalogue&) { return diff(*options); };
}

}  // namespace hipconform
