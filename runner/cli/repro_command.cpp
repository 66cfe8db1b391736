#include <fmt/core.h>

#include <algorithm>
#include <iostream>
#include <memory>

#include "reports/json/report_json.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/run_options.hpp"
#include "runner/cli/value_checks.hpp"
#include "runner/repro/repro.hpp"
#include "suites/harness/sweep/expression_sweep.hpp"
#include "suites/numeric/expression/text.hpp"

namespace hipconform {
namespace {

struct ReproOptions {
  std::string id;
  std::vector<std::string> bits;
  std::vector<std::string> checks;
  std::vector<std::string> flags;
  std::string report = "hip-conform-report.json";
};

// A check of the one expression that the report has for a generated check, with its case.
std::string program_for_generated(const Check& generated, const ReproOptions& options) {
  const Report report = read_report(options.report);
  const auto result = std::ranges::find(report.checks, generated.id, &CheckResult::id);
  if (result == report.checks.end() || result->examples.empty()) {
    throw InputError(
        fmt::format("{} has no wrong result of {}; name a report that has with --report",
                    options.report, generated.id));
  }
  const Example& example = result->examples.front();
  Check check{.id = generated.id, .rule = generated.rule};
  try {
    check.sweeps.push_back(sweep_of(expression::parse_declaration(example.expression)));
  } catch (const expression::Error& error) {
    throw InputError(fmt::format("{}: the expression of {} is wrong: {}", options.report,
                                 generated.id, error.what()));
  }
  const Sweep& sweep = check.sweeps.front();
  return repro_program(check, sweep,
                       parse_operands(sweep, options.bits.empty() ? example.inputs : options.bits),
                       options.flags);
}

std::string program_for(const Catalogue& catalogue, const ReproOptions& options) {
  if (const Check* check = catalogue.find(options.id); check != nullptr && check->is_generated)
    return program_for_generated(*check, options);
  const Check& check = value_check(catalogue, options.id);
  std::optional<PackedValues> operands;
  const Sweep& sweep = sweep_taking(check, options.bits.size());
  if (!options.bits.empty()) operands = parse_operands(sweep, options.bits);
  return repro_program(check, sweep, operands, options.flags);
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
  command.value({"ID", "TEXT", "Such as fp16/__half2int_rn"}, options->id, Presence::required);
  command.values({"BITS", "HEX", "The operands, such as 3e00; with none, a few cases"},
                 options->bits);
  command.value(
      {"--report", "FILE", "Has the expression of a generated check (hip-conform-report.json)"},
      options->report);
  declare_flags_option(command, options->flags);
  declare_checks_option(command, options->checks);
  return [options](Catalogue shipped) {
    return print_program(with_checks_in(options->checks, std::move(shipped)), *options);
  };
}

}  // namespace hipconform
