#include <memory>

#include "base/files.hpp"
#include "base/text.hpp"
#include "reports/render/terminal.hpp"
#include "runner/cli/all_devices.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/file_options.hpp"
#include "runner/cli/run_options.hpp"
#include "runner/supervisor/interrupt.hpp"
#include "runner/supervisor/run.hpp"

namespace hipconform {
namespace {

struct RunOptions {
  RunRequest request;
  std::string report = "hip-conform-report.json";
  std::optional<std::string> expect;
  std::vector<std::string> checks;
  bool update_expect = false;
};

Expectations expectations_of(const RunOptions& options, const Catalogue& catalogue) {
  if (!options.expect) return {};
  if (options.expect->empty()) throw InputError("--expect needs the name of a file");
  if (options.update_expect) require_writable(*options.expect);
  const bool is_new = options.update_expect && !std::filesystem::exists(*options.expect);
  return is_new ? Expectations() : expectations_in(*options.expect, catalogue);
}

ExitStatus run(Catalogue shipped, RunOptions options) {
  if (options.report == "-")
    throw InputError("standard output has the summary, so --report needs a file, or /dev/fd/3");
  std::error_code ignored;
  if (options.expect && std::filesystem::equivalent(*options.expect, options.report, ignored)) {
    throw InputError("the report would overwrite the expectation file " + *options.expect);
  }
  options.request.report = options.report;
  if (options.request.device == "all") {
    claim_reports_of_all_devices(options.report);
  } else {
    claim_outputs({options.report}, options.checks);
  }
  const Catalogue catalogue = with_checks_in(options.checks, std::move(shipped));
  Expectations expectations = expectations_of(options, catalogue);
  const std::optional<Catalogue> screened =
      options.request.settings.screen ? std::optional(catalogue.for_screening()) : std::nullopt;
  const Catalogue& checks = screened ? *screened : catalogue;
  catch_interrupts();
  if (options.request.device == "all") {
    if (options.update_expect) throw InputError("--update-expect takes one device, not all");
    return run_on_all_devices(checks, options.request, expectations);
  }

  Console console;
  const Report report = run_checks(checks, options.request, console);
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

std::shared_ptr<RunOptions> declare_run_options(Options& command) {
  auto options = std::make_shared<RunOptions>();
  declare_request_options(command, options->request);
  declare_checks_option(command, options->checks);
  command.value(
      {"--expect", "FILE", "Known failures; exit with 0 if the run deviates exactly as they say"},
      [options](const std::string& path) { options->expect = path; });
  command.flag("--update-expect", "Make the --expect file match this run", options->update_expect);
  command.require_with("--update-expect", "--expect");
  command.value({"--report", "FILE", "Where to write it (hip-conform-report.json)"},
                options->report);
  command.flag("--resume", "Go on with a run that was cut short", options->request.resume);
  command.flag("--compile-only",
               "Build the checks for --arch, but run none; needs no GPU and gives no verdict",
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
      {"--duration", "TIME", "Burn in for as long as 90s, 10m or 1h30m (one round)"},
      [&](const std::string& text) { settings.duration_seconds = seconds_in(text, "--duration"); });
  command.describe("--filter", "Any sweeps, by id, suite or glob; repeatable (see list --screen)");
  command.describe("--expect", "Gives the reasons for known failures on every unit");
  command.set_footer(
      "Exit status: 0 no faulty unit, 1 faulty card, 2 wrong usage or bad input, 3 no verdict.");
  return [options](Catalogue shipped) { return run(std::move(shipped), *options); };
}

}  // namespace hipconform
