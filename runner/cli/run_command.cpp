#include <algorithm>
#include <memory>

#include "base/files.hpp"
#include "base/text.hpp"
#include "runner/cli/all_devices.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/file_options.hpp"
#include "runner/cli/run_options.hpp"
#include "runner/cli/suggested_arguments.hpp"
#include "runner/supervisor/interrupt.hpp"
#include "runner/supervisor/run.hpp"
#include "runner/user/checks_file.hpp"

namespace hipconform {
namespace {

struct RunOptions {
  RunRequest request;
  std::string report{default_report};
  ExpectOptions expect;
  RenderedFiles files;
  std::vector<std::string> checks;
  bool quiet = false;
};

// The earlier outputs are set aside even if a file of checks then turns out to be wrong.
void claim_outputs_of(const RunOptions& options) {
  std::vector<std::string> outputs = options.files.paths();
  outputs.push_back(options.report);
  if (std::ranges::count(outputs, "-") > 0) {
    throw InputError(
        "standard output has the summary, so --report, --html, --junit and --markdown need a file, "
        "or /dev/fd/3");
  }
  std::vector<std::string> inputs = options.expect.layers;
  std::ranges::copy(options.checks, std::back_inserter(inputs));
  std::ranges::copy(sources_named_by(options.checks), std::back_inserter(inputs));
  if (options.request.device != "all") {
    claim_outputs(outputs, inputs);
  } else {
    for (const std::string& output : outputs) claim_outputs_of_all_devices(output);
  }
}

ExitStatus run(Catalogue shipped, RunOptions options) {
  options.request.report = options.report;
  claim_outputs_of(options);
  if (options.expect.update) require_writable(options.expect.file_to_update());
  const Catalogue catalogue = with_checks_in(options.checks, std::move(shipped));
  Expectations expectations = options.expect.read(catalogue);
  const std::optional<Catalogue> screened =
      options.request.settings.screen ? std::optional(catalogue.for_screening()) : std::nullopt;
  const Catalogue& checks = screened ? *screened : catalogue;
  const Verbosity verbosity = options.quiet ? Verbosity::quiet : Verbosity::normal;
  catch_interrupts();
  if (options.request.device == "all") {
    if (options.expect.update) throw InputError("--update-expect takes one device, not all");
    return run_on_all_devices(checks, options.request,
                              {expectations, options.files, verbosity, options.checks});
  }

  Console console(expectations, verbosity);
  const Report report = run_checks(checks, options.request, console);
  console.clear_progress();
  std::string written = "Report: " + clipped(options.report);
  if (options.expect.update) {
    options.expect.update_file(catalogue, report);
    expectations = options.expect.read(catalogue, report);
    written += "; expectations updated: " + clipped(options.expect.file_to_update());
  }
  if (report.interrupted) written += " (partial; the same command with --resume goes on)";
  const Verdict verdict = judge(report, expectations);
  options.files.write(report, verdict, catalogue);
  for (const std::string& path : options.files.paths()) written += "; " + clipped(path);
  print(stdout, written + "\n" +
                    summary_for_stdout(report, verdict,
                                       explain_arguments(options.request, options.checks)));
  return verdict.status;
}

std::shared_ptr<RunOptions> declare_run_options(Options& command) {
  auto options = std::make_shared<RunOptions>();
  declare_request_options(command, options->request);
  declare_checks_option(command, options->checks);
  options->expect.declare(command);
  options->expect.declare_update(command);
  command.value(
      {"--report", "FILE", fmt::format("Where to write the report (default: {})", default_report)},
      options->report);
  options->files.declare(command);
  command.value(
      {"--save-temps", "DIR", "Keep the sources, the built-in header and the code objects"},
      [options](const std::string& folder) { options->request.save_temps = folder; });
  command.flag("--quiet", "Show no progress, only the summary", options->quiet);
  command.flag("--resume", "Continue an interrupted run from the journal beside its report",
               options->request.resume);
  command.flag(
      "--compile-only",
      "Build the checks for --arch and judge only machine code; needs no GPU, never exits with 0",
      options->request.settings.compile_only);
  return options;
}

}  // namespace

Action declare_run(Options& command) {
  return [options = declare_run_options(command)](Catalogue shipped) {
    return run(std::move(shipped), *options);
  };
}

Action declare_screen(Options& command) {
  const auto options = declare_run_options(command);
  RunSettings& settings = options->request.settings;
  settings.screen = true;
  command.value(
      {"--duration", "TIME",
       "Repeat rounds for this long, such as 90s, 10m or 1h30m (default: one round)"},
      [&](const std::string& text) { settings.duration_seconds = seconds_in(text, "--duration"); });
  command.describe(
      "--filter",
      "Select sweeps by id, suite or glob; repeatable (default: those of list --screen)");
  command.describe("--expect", "Name the causes of the failures that all units share");
  command.set_footer(
      "Exit status: 0 no faulty unit, 1 faulty card, 2 wrong usage or bad input, 3 no verdict.");
  return [options](Catalogue shipped) { return run(std::move(shipped), *options); };
}

}  // namespace hipconform
