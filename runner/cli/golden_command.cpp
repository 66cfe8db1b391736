#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <iostream>
#include <memory>
#include <sstream>

#include "base/text.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/run_options.hpp"
#include "runner/cli/value_checks.hpp"

namespace hipconform {
namespace {

constexpr std::size_t longest_line = 1024;

std::vector<std::string> fields_of(std::string line) {
  std::ranges::replace(line, ',', ' ');
  std::istringstream stream(line.substr(0, line.find('#')));
  return {std::istream_iterator<std::string>(stream), {}};
}

ExitStatus print_golden_values(const Catalogue& catalogue, const std::string& id) {
  const Check& check = value_check(catalogue, id);
  std::ios::sync_with_stdio(false);
  std::array<char, longest_line + 1> line{};
  std::uint64_t number = 1;
  for (; std::cin.getline(line.data(), line.size()); ++number) {
    const std::vector<std::string> fields = fields_of(std::string(without_bom(line.data())));
    if (fields.empty()) continue;
    const Sweep& sweep = sweep_taking(check, fields.size());
    try {
      const PackedValues results = parse_case(sweep, fields).results;
      std::cout << joined(hex_values(sweep.signature.results, results), " ") << '\n';
    } catch (const InputError& error) {
      std::cout.flush();
      throw InputError(fmt::format("line {}: {}", number, error.what()));
    }
  }
  if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
  if (!std::cin.eof()) {
    throw InputError(fmt::format("line {} is longer than {} bytes", number, longest_line));
  }
  return ExitStatus::conforms;
}

}  // namespace

Action declare_golden(Options& command) {
  const auto id = std::make_shared<std::string>();
  command.value({"ID", "TEXT", "Such as fp16/__hadd"}, *id, Presence::required);
  const auto checks = std::make_shared<std::vector<std::string>>();
  declare_checks_option(command, *checks);
  command.set_footer(
      "Reads one case a line, operands as hex bits, and prints each correctly rounded result.\n"
      "Example: echo 3c00 3c00 | hip-conform golden fp16/__hadd");
  return [id, checks](Catalogue shipped) {
    return print_golden_values(with_checks_in(*checks, std::move(shipped)), *id);
  };
}

}  // namespace hipconform
