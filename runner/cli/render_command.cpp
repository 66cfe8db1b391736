#include <memory>

#include "reports/json/report_json.hpp"
#include "reports/render/formats.hpp"
#include "reports/render/terminal.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/file_options.hpp"

namespace hipconform {
namespace {

struct RenderOptions {
  std::string report;
  std::string expect;
  std::string html;
  std::string junit;
  std::string markdown;
};

ExitStatus render(const Catalogue& catalogue, const RenderOptions& options) {
  std::vector<std::string> outputs{options.html, options.junit, options.markdown};
  std::erase(outputs, "");
  const bool summary_only = outputs.empty();
  std::erase(outputs, "-");
  claim_outputs(outputs, {options.report, options.expect});

  const Report report = read_report(options.report);
  const Verdict verdict = judge(report, expectations_in(options.expect, catalogue, report));
  if (!options.html.empty())
    write_output(options.html, html_page(report, verdict, api_coverage(catalogue)));
  if (!options.junit.empty()) write_output(options.junit, junit_xml(report, verdict));
  if (!options.markdown.empty()) write_output(options.markdown, markdown_summary(report, verdict));
  if (summary_only) print(stdout, terminal_summary(report, verdict, wants_colour(stdout)));
  return ExitStatus::conforms;
}

}  // namespace

Action declare_render(Options& command) {
  const auto options = std::make_shared<RenderOptions>();
  command.value({"REPORT", "FILE", "With no format, its summary is printed"}, options->report,
                Presence::required);
  command.value({"--html", "FILE", "One self-contained page; - is standard output"}, options->html);
  command.value({"--junit", "FILE", "JUnit XML, for a CI system's test view"}, options->junit);
  command.value({"--markdown", "FILE", "A summary for a CI job or a pull request"},
                options->markdown);
  command.value({"--expect", "FILE", "Tell known failures from new ones"}, options->expect);
  return [options](const Catalogue& catalogue) { return render(catalogue, *options); };
}

}  // namespace hipconform
