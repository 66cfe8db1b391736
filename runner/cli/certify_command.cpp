#include <memory>

#include "base/files.hpp"
#include "base/text.hpp"
#include "reports/certify/bundle.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/file_options.hpp"
#include "runner/cli/run_options.hpp"
#include "runner/cli/suggested_arguments.hpp"
#include "runner/supervisor/interrupt.hpp"
#include "runner/supervisor/run.hpp"
#include "runner/toolchain/arch.hpp"
#include "runner/toolchain/variables.hpp"

namespace hipconform {
namespace {

struct CertifyOptions {
  RunRequest request;
  std::string key;
  std::string passphrase_file;
  std::string vendor;
  std::string bundle;
  std::string waivers;
  std::vector<std::string> checks;
};

// Refuses a run once its GPU is known, before the first check.
class CertifyObserver : public Console {
 public:
  explicit CertifyObserver(std::string asked_arch) : asked_arch_(std::move(asked_arch)) {}

  void started(const Report& header, std::string_view fallback_reason) override {
    if (header.environment.target.is_virtual_gpu()) {
      refuse_to_certify({"the runtime's device is emulated: no GPU kernel driver is behind it"});
    }
    const std::string& own_arch = header.environment.target.arch;
    if (!asked_arch_.empty() &&
        parse_arch(asked_arch_).processor != parse_arch(own_arch).processor) {
      refuse_to_certify({"--arch overrides the GPU's own arch, " + own_arch});
    }
    Console::started(header, fallback_reason);
  }

 private:
  std::string asked_arch_;
};

RunRequest certifiable(const Catalogue& catalogue, const CertifyOptions& options) {
  RunRequest request = options.request;
  for (const std::string& path : options.checks) request.settings.user_files[path] = "";
  request.settings.caches = false;
  request.settings.depth = request.depth.value_or(Depth::exhaustive);
  const bool emulator = request.target == TargetChoice::emulator;
  const Report planned{
      .environment = {.target = {emulator ? TargetKind::emulator : TargetKind::gpu},
                      .toolchain = {.offline_compiler =
                                        request.compiler == CompilerChoice::hipcc ? "hipcc" : ""},
                      .header_set = request.headers,
                      .variables = variables_that_alter_results()},
      .settings = request.settings};
  refuse_to_certify(objections_to_setup(planned));
  if (request.device == "all") throw InputError("a bundle is for one GPU, not for all");
  for (const std::string& id : newest_must_pass_list().ids()) {
    if (!catalogue.find(id)) throw std::runtime_error("this build lacks the must-pass check " + id);
  }
  request.target = TargetChoice::gpu;
  return request;
}

Key private_key(const CertifyOptions& options) {
  constexpr std::size_t longest_passphrase_file = 1024;
  if (options.passphrase_file.empty()) return Key::read_private(options.key);
  const std::string text = read_file(options.passphrase_file, longest_passphrase_file);
  return Key::read_private(options.key, text.substr(0, text.find_first_of("\r\n")));
}

ExitStatus certify(const Catalogue& catalogue, const CertifyOptions& options) {
  const RunRequest request = certifiable(catalogue, options);
  const Key key = private_key(options);
  Submission submission{.vendor = options.vendor, .api = api_coverage(catalogue)};
  if (!options.waivers.empty()) {
    submission.waivers = read_file(options.waivers, expectations_max_bytes);
    parse_waivers(*submission.waivers, options.waivers, newest_must_pass_list());
  }
  require_room_for_bundle(options.bundle);

  catch_interrupts();
  CertifyObserver console(request.arch);
  const Report report = run_checks(catalogue, request, console);
  console.clear_progress();
  const Bundle bundle = make_bundle(report, submission, key);
  write_bundle(options.bundle, bundle.files);
  print(stdout,
        "Bundle: " + clipped(options.bundle) + "\n" + feature_lines(bundle.features) +
            summary_for_stdout(report, bundle.verdict, bundle_report_arguments(options.bundle)));
  return bundle.verdict.status;
}

}  // namespace

Action declare_certify(Options& command) {
  const auto options = std::make_shared<CertifyOptions>();
  command.value({"--key", "FILE", "Your private key, from: openssl genpkey -algorithm ed25519"},
                options->key, Presence::required);
  command.value(
      {"--passphrase-file", "FILE", "The file that holds the passphrase of an encrypted key"},
      options->passphrase_file);
  command.value({"--vendor", "NAME", "The name of whoever signs the result"}, options->vendor,
                Presence::required);
  command.value({"--bundle", "DIR", "The folder to write, which must be new"}, options->bundle,
                Presence::required);
  command.value({"--waivers", "FILE",
                 "An expectation file of the failures that you admit, each with a reason"},
                options->waivers);
  declare_request_options(command, options->request);
  declare_checks_option(command, options->checks);
  command.describe("--device", "The one GPU to certify (default: the first)");
  command.describe("--depth", "exhaustive, the default, or full; quick is refused");
  // These are parsed only to be refused with a reason.
  command.hide({"--target", "--headers", "--compiler", "--option", "--checks", "--filter",
                "--exclude", "--seed", "--shard", "--no-cache"});
  return [options](const Catalogue& catalogue) { return certify(catalogue, *options); };
}

}  // namespace hipconform
