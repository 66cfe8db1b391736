#include <fmt/core.h>

#include <memory>

#include "base/text.hpp"
#include "reports/certify/bundle.hpp"
#include "reports/model/names.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/suggested_arguments.hpp"

namespace hipconform {
namespace {

struct VerifyOptions {
  std::string bundle;
  std::string key;
};

ExitStatus verify(const VerifyOptions& options) {
  const Key key = Key::read_public(options.key);
  const Verification result = verify_bundle(std::filesystem::path(options.bundle), key);
  if (!result.faults.empty()) {
    for (const std::string& fault : result.faults)
      print(stdout, "NOT VALID: " + clipped(fault) + "\n");
    return ExitStatus::deviates;
  }
  const Report& report = result.report;
  print(stdout,
        fmt::format("The signature and the sums are good. Key: {}\n"
                    "Stated by \"{}\" for a run of {}.\n"
                    "It holds all of must-pass list {}, at {} depth and the {} profile.\n{}\n",
                    key.fingerprint(), clipped(result.vendor, 200), clipped(report.started, 40),
                    result.must_pass_version, name_of(report.settings.depth),
                    name_of(report.settings.profile), feature_lines(result.features)));
  print(stdout,
        summary_for_stdout(report, result.verdict, bundle_report_arguments(options.bundle)));
  return result.verdict.status;
}

}  // namespace

Action declare_verify(Options& command) {
  const auto options = std::make_shared<VerifyOptions>();
  command.value({"BUNDLE", "DIR", "The folder that `certify` wrote"}, options->bundle,
                Presence::required);
  command.value({"--key", "FILE", "The vendor's public key, from a source that you trust"},
                options->key, Presence::required);
  command.set_footer("A signature shows who made the statement, not that the run took place.");
  return [options](const Catalogue&) { return verify(*options); };
}

}  // namespace hipconform
