#include <memory>

#include "reports/json/report_json.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/file_options.hpp"
#include "runner/cli/suggested_arguments.hpp"

namespace hipconform {
namespace {

struct RenderOptions {
  std::string report;
  ExpectOptions expect;
  RenderedFiles files;
};

ExitStatus render(const Catalogue& catalogue, const RenderOptions& options) {
  std::vector<std::string> outputs = options.files.paths();
  std::erase(outputs, "-");
  std::vector<std::string> inputs = options.expect.layers;
  inputs.push_back(options.report);
  claim_outputs(outputs, inputs);

  const Report report = read_report(options.report);
  const Verdict verdict = judge(report, options.expect.read(catalogue, report));
  options.files.write(report, verdict, catalogue);
  if (options.files.paths().empty())
    print(stdout, summary_for_stdout(report, verdict, report_arguments(options.report)));
  return ExitStatus::conforms;
}

}  // namespace

Action declare_render(Options& command) {
  const auto options = std::make_shared<RenderOptions>();
  command.value({"REPORT", "FILE", "The report; with no format option, its summary is printed"},
                options->report, Presence::required);
  options->files.declare(command);
  options->expect.declare(command);
  command.set_footer("A FILE of - is standard output.");
  return [options](const Catalogue& catalogue) { return render(catalogue, *options); };
}

}  // namespace hipconform
