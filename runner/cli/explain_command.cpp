#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "base/text.hpp"
#include "reports/gate/known_failures.hpp"
#include "reports/model/describe.hpp"
#include "reports/model/names.hpp"
#include "reports/render/known_issues.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/explain_code.hpp"
#include "runner/cli/run_options.hpp"
#include "runner/cli/suggested_arguments.hpp"

namespace hipconform {
namespace {

struct ExplainOptions {
  std::string id;
  std::string report;
  std::vector<std::string> checks;
  RunRequest request;
};

std::string call_text(const Sweep& sweep) {
  std::vector<std::string> operands;
  operands.reserve(sweep.signature.operands.size());
  for (const ValueType& type : sweep.signature.operands)
    operands.push_back(fmt::format("{} {}", type.spelling, "abcd"[operands.size()]));
  return fmt::format("{} with {}, which gives {}",
                     sweep.shown.empty() ? sweep.expression : sweep.shown, joined(operands, ", "),
                     spelling_of(sweep.signature.results));
}

std::string check_text(const Check& check) {
  std::string out = check.id + "\n" + field_lines("rule", check.rule.text) +
                    field_lines("basis", check.rule.basis) +
                    field_lines("covers", joined(check.covered_names(), ", "));
  for (const Sweep& sweep : check.sweeps) out += field_lines("call", call_text(sweep));
  return out;
}

std::string example_text(const Example& example) {
  if (example.inputs.empty()) return describe(example);
  return fmt::format("{} [bits {}: got {}, expected {}]", describe(example),
                     joined(example.inputs, " "), example.actual, example.expected);
}

std::string result_text(const ReportedCheck& reported) {
  if (!reported.result) return "";
  const CheckResult& result = *reported.result;
  std::string out =
      fmt::format("\nResult in {}: {}\n", clipped(reported.path), name_of(result.status));
  out += field_lines("tested", describe_setup(reported.report));
  for (const std::string_view line : split(result.reason, "\n")) out += field_lines("reason", line);
  out += field_lines("cases", fmt::format("{}, {}", with_separators(result.compared),
                                          result.exhaustive ? "which are all" : "a sample"));
  for (const auto& [name, count] : result.classes) {
    out += field_lines("class", fmt::format("{}, in {}", name, counted(count, "case")));
    for (const Example& example : result.examples) {
      if (example.mismatch_class == name) out += field_lines("", example_text(example));
    }
  }
  if (const auto& worst = result.worst_error) {
    out += field_lines("worst", describe_ulps(worst->ulps) + ": " + example_text(worst->example));
  }
  for (const std::string& note : result.notes) out += field_lines("note", note);
  return out;
}

std::string issues_text(const Check& check, const ReportedCheck& reported) {
  std::string out;
  std::vector<const KnownIssue*> issues = issues_seen_in(check.id);
  if (reported.result && reported.result->status == Status::fail) {
    const IssueMatch match = match_known_issues(*reported.result, reported.report);
    if (match.issues.empty()) {
      out = "\nUnexplained: no known issue gives these results.\n" +
            field_lines("", match.difference);
      if (!match.difference.empty()) {
        out +=
            field_lines("",
                        "The examples above may all be the known issue's. To see where the new "
                        "ones lie, run hip-conform diff with the last good report and this one.");
      }
    }
    issues = match.issues;
  } else if (!issues.empty()) {
    out = reported.result ? "\nThis run does not show the following.\n" : "";
  }
  for (const KnownIssue* issue : issues) out += "\n" + issue_text(*issue);
  return out;
}

ExitStatus explain(const Catalogue& catalogue, const ExplainOptions& options) {
  if (const KnownIssue* issue = find_known_issue(options.id)) {
    print(stdout, fmt::format("{}\nTo see whether it affects you: hip-conform --filter {}{}\n",
                              issue_text(*issue), as_shell_word(issue->check),
                              issue->depth.empty() ? "" : " --depth " + issue->depth));
    return ExitStatus::conforms;
  }
  const Catalogue screening = catalogue.for_screening();
  const Check& check =
      check_or_issue(screening.find(options.id) ? screening : catalogue, options.id);
  const ReportedCheck reported = reported_check(check.id, options.report);
  print(stdout, check_text(check) + result_text(reported) + issues_text(check, reported));
  print(stdout, code_text(check, reported, options.request));
  if (reported.result && reported.result->status == Status::fail) {
    const std::string files = report_arguments(reported.path) + checks_arguments(options.checks);
    print(stdout, fmt::format("\nFor a bug report: hip-conform repro {}{} > repro.hip\n",
                              as_shell_word(check.id), files));
  }
  return ExitStatus::conforms;
}

}  // namespace

Action declare_explain(Options& command) {
  const auto options = std::make_shared<ExplainOptions>();
  command.value({"ID", "TEXT", "A check such as fp16/__half2int_rn, or a known issue"}, options->id,
                Presence::required);
  command.value(
      {"--report", "FILE",
       fmt::format("The report that has the check's result (default: {})", default_report)},
      options->report);
  command.value({"--arch", "ARCH",
                 "The processor whose instructions to show (default: the report's, or gfx1100)"},
                options->request.arch);
  declare_toolchain_options(command, options->request);
  declare_build_options(command, options->request);
  declare_checks_option(command, options->checks);
  return [options](Catalogue shipped) {
    return explain(with_checks_in(options->checks, std::move(shipped)), *options);
  };
}

}  // namespace hipconform
