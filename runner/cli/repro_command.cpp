#include <CLI/CLI.hpp>
#include <iostream>
#include <memory>

#include "runner/cli/commands.hpp"
#include "runner/cli/value_checks.hpp"
#include "runner/repro/repro.hpp"

namespace hipconform {
namespace {

struct ReproOptions {
  std::string id;
  std::vector<std::string> bits;
};

ExitStatus print_program(const ReproOptions& options) {
  const Check& check = value_check(options.id);
  std::optional<Operands> operands;
  if (!options.bits.empty())
    operands = parse_operands(check.sweeps.front().signature, options.bits);
  if (!(std::cout << repro_program(check, operands)).flush()) {
    throw std::runtime_error("cannot write to standard output");
  }
  return ExitStatus::conforms;
}

}  // namespace

Action declare_repro(CLI::App& command) {
  const auto options = std::make_shared<ReproOptions>();
  command.add_option("ID", options->id, "Such as fp16/__half2int_rn")->required();
  command.add_option("BITS", options->bits,
                     "Each operand as hex bits, as a report's examples give them (a few cases)");
  command.footer("Example: hip-conform repro fp16/__half2int_rn 3e00 > repro.hip");
  return [options] { return print_program(*options); };
}

}  // namespace hipconform
