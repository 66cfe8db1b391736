#include <iostream>
#include <memory>

#include "runner/cli/commands.hpp"
#include "runner/cli/file_options.hpp"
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
  declare_value(command, {"ID", "TEXT", "Such as fp16/__half2int_rn"}, options->id, Need::required);
  declare_values(command, {"BITS", "HEX", "The operands, such as 3e00; with none, a few cases"},
                 options->bits, Need::optional);
  return [options] { return print_program(*options); };
}

}  // namespace hipconform
