#include <fmt/core.h>

#include <algorithm>
#include <iostream>
#include <memory>

#include "base/text.hpp"
#include "reports/gate/known_failures.hpp"
#include "reports/model/describe.hpp"
#include "reports/model/mismatch.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/reported_check.hpp"
#include "runner/cli/run_options.hpp"
#include "runner/cli/suggested_arguments.hpp"
#include "runner/cli/value_checks.hpp"
#include "runner/repro/repro.hpp"

namespace hipconform {
namespace {

struct ReproOptions {
  std::string id;
  std::vector<std::string> bits;
  std::vector<std::string> checks;
  std::vector<std::string> flags;
  std::string report;
  std::optional<CompilerChoice> compiler;
};

// hipcc makes the plainer program, but does not show what is wrong in hipRTC alone.
bool needs_hiprtc(const Check& check, const ReportedCheck& reported) {
  if (!reported.report.environment.toolchain.offline_compiler.empty()) return false;
  // hipRTC reads such a file after HIP's headers, and hipcc before them.
  if (std::ranges::count(reported.report.settings.options, "-include") > 0) return true;
  if (reported.result && (failed_to_build(*reported.result) ||
                          reported.result->classes.contains(name_of(Mismatch::rejected))))
    return true;
  return std::ranges::any_of(issues_seen_in(check.id), &KnownIssue::hiprtc_only);
}

std::string remark_on(const ReportedCheck& reported) {
  if (!reported.result || reported.result->status != Status::fail) return "";
  const CheckResult& result = *reported.result;
  return fmt::format(
      "With {}: {}. {}", describe_setup(reported.report),
      result.examples.empty() ? first_line_of(result.reason) : describe(result.examples.front()),
      as_reason(match_known_issues(result, reported.report).issues));
}

// The operands that the user gave, in each sweep that takes such operands.
Reproduction reproduce_operands(const Check& check, const std::vector<std::string>& bits,
                                const Platform& platform) {
  const Sweep& first = sweep_taking(check, bits.size());
  const PackedValues operands = parse_case(first, bits).operands;
  const auto types_of = [](const Sweep& sweep) {
    std::vector<std::string> keys;
    std::ranges::transform(sweep.signature.operands, std::back_inserter(keys), key_of);
    return keys;
  };
  std::vector<SweepCase> cases;
  for (const Sweep& sweep : check.sweeps) {
    if (types_of(sweep) == types_of(first) && sweep.is_defined_for(operands))
      cases.push_back({&sweep, operands});
  }
  return reproduce_values(check, cases, platform);
}

std::string program_for(const Catalogue& catalogue, const ReproOptions& options) {
  const Check& check = check_or_issue(catalogue, options.id);
  const bool has_own_case = !options.bits.empty() && !check.is_generated;
  ReportedCheck reported = has_own_case && options.report.empty()
                               ? ReportedCheck()
                               : reported_check(check.id, options.report);
  if (!options.bits.empty() && reported.result) {
    reported.result->examples.resize(std::min<std::size_t>(reported.result->examples.size(), 1));
    for (Example& example : reported.result->examples) example.inputs = options.bits;
  }

  Platform platform = platform_of(reported.report);
  std::ranges::copy(options.flags, std::back_inserter(platform.settings.options));
  const bool uses_hiprtc =
      options.compiler ? options.compiler == CompilerChoice::hiprtc : needs_hiprtc(check, reported);
  platform.environment.toolchain.offline_compiler = uses_hiprtc ? "" : "hipcc";
  if (platform.environment.header_set.empty()) platform.environment.header_set = "vendor";
  const Reproduction reproduction =
      has_own_case ? reproduce_operands(value_check(catalogue, check.id), options.bits, platform)
                   : reproduce(check, reported.result ? &*reported.result : nullptr, platform);
  return stand_alone_program(check, reproduction, platform,
                             options.bits.empty() ? remark_on(reported) : "");
}

ExitStatus print_program(const Catalogue& catalogue, const ReproOptions& options) {
  if (!(std::cout << program_for(catalogue, options)).flush()) {
    throw std::runtime_error("cannot write to standard output");
  }
  return ExitStatus::conforms;
}

}  // namespace

Action declare_repro(Options& command) {
  const auto options = std::make_shared<ReproOptions>();
  command.value({"ID", "TEXT", "A check such as fp16/__half2int_rn, or a known issue"}, options->id,
                Presence::required);
  command.values(
      {"BITS", "HEX", "The operands of a case, such as 3e00 (default: the report's wrong cases)"},
      options->bits);
  command.value({"--report", "FILE",
                 fmt::format("The report that has the wrong cases (default: {})", default_report)},
                options->report);
  command.choice(
      "--compiler", {"hiprtc", "hipcc"},
      "What builds the program's kernels (default: hipcc, unless the fault needs hipRTC)",
      [options](std::size_t index) {
        options->compiler = index == 0 ? CompilerChoice::hiprtc : CompilerChoice::hipcc;
      });
  declare_flags_option(command, options->flags);
  declare_checks_option(command, options->checks);
  return [options](Catalogue shipped) {
    return print_program(with_checks_in(options->checks, std::move(shipped)), *options);
  };
}

}  // namespace hipconform
