#include <CLI/CLI.hpp>
#include <memory>

#include "reports/io/files.hpp"
#include "reports/render/plain_text.hpp"
#include "reports/render/terminal.hpp"
#include "runner/cli/all_devices.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/run_options.hpp"
#include "runner/supervisor/interrupt.hpp"
#include "runner/supervisor/run.hpp"

namespace hipconform {
namespace {

struct RunOptions {
  RunRequest request;
  std::string report = "hip-conform-report.json";
  std::optional<std::string> expect;
  bool update_expect = false;
};

Expectations expectations_of(const RunOptions& options) {
  if (!options.expect) return {};
  if (!options.update_expect) return read_expectations(*options.expect);
  require_writable(*options.expect);
  return std::filesystem::exists(*options.expect) ? read_expectations(*options.expect)
                                                  : Expectations();
}

ExitStatus run(RunOptions options) {
  if (options.report.empty()) throw InputError("--report needs a value that is not empty");
  if (options.report == "-")
    throw InputError("standard output has the summary, so --report needs a file, or /dev/fd/3");
  std::error_code ignored;
  if (options.expect && std::filesystem::equivalent(*options.expect, options.report, ignored)) {
    throw InputError("the report would overwrite the expectation file " + *options.expect);
  }
  options.request.report = options.report;
  Expectations expectations = expectations_of(options);
  catch_interrupts();
  if (options.request.device == "all") {
    if (options.update_expect) throw InputError("--update-expect takes one device, not all");
    return run_on_all_devices(options.request, expectations);
  }

  Console console;
  const Report report = run_checks(options.request, console);
  console.clear_progress();
  std::string written = "Report: " + clipped(options.report);
  if (options.update_expect) {
    update_expectations(*options.expect, report);
    expectations = read_expectations(*options.expect);
    written += "; expectations updated: " + clipped(*options.expect);
  }
  if (report.interrupted) written += " (partial; the same command with --resume goes on)";
  const Verdict verdict = judge(report, expectations);
  print(stdout, written + "\n" + terminal_summary(report, verdict, wants_colour(stdout)));
  return verdict.status;
}

}  // namespace

Action declare_run(CLI::App& command) {
  const auto options = std::make_shared<RunOptions>();
  declare_request_options(command, options->request);
  CLI::Option* expect =
      command
          .add_option_function<std::string>(
              "--expect", [options](const std::string& path) { options->expect = path; },
              "Known failures; exit with 0 if the run deviates exactly as they say")
          ->type_name("FILE");
  command
      .add_flag("--update-expect", options->update_expect, "Make the --expect file match this run")
      ->needs(expect);
  command.add_option("--report", options->report, "Where to write it (hip-conform-report.json)")
      ->type_name("FILE");
  command.add_flag("--resume", options->request.resume, "Go on with a run that was cut short");
  command.add_flag("--compile-only", options->request.settings.compile_only,
                   "Build the checks for --arch, but run none; needs no GPU and gives no verdict");
  return [options] { return run(*options); };
}

}  // namespace hipconform
