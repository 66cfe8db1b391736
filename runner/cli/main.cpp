#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <map>

#include "reports/render/plain_text.hpp"
#include "runner/cli/commands.hpp"
#include "runner/system/spelling.hpp"
#include "runner/worker/serve.hpp"

namespace hipconform {
namespace {

struct Command {
  const char* name;
  const char* summary;
  Declaration* declare;
};

const std::vector<Command> commands{
    {"run", "Run checks on a GPU or the emulator (the default command)", declare_run},
    {"list", "List every check, with what it covers and its rule", declare_list},
    {"golden", "Print a check's golden values for cases on standard input", declare_golden},
    {"repro", "Write a stand-alone HIP program that shows one case", declare_repro},
    {"mutate", "Plant faults in the reference headers, and see that checks catch them",
     declare_mutate},
    {"doctor", "Show devices, libraries, permissions and overrides, and what to fix",
     declare_doctor},
    {"merge", "Join the reports of a run's shards, and give its verdict", declare_merge},
    {"diff", "Show what regressed, was fixed or changed between two reports", declare_diff},
    {"render", "Write a report as HTML, JUnit XML or Markdown", declare_render},
    {"certify", "Run the must-pass list on a GPU, and write a signed bundle", declare_certify},
    {"verify", "Check a bundle's signature, sums, completeness and verdict", declare_verify},
};

// CLI11 wants the arguments last to first, and has no default command.
std::vector<std::string> arguments_for_parser(int argc, char** argv) {
  std::vector<std::string> arguments(argv + 1, argv + argc);
  const std::string first = arguments.empty() ? "-" : arguments.front();
  std::vector<std::string> names;
  names.reserve(commands.size());
  for (const Command& command : commands) names.emplace_back(command.name);
  if (!first.starts_with('-') && std::ranges::count(names, first) == 0) {
    throw InputError(fmt::format("unknown command \"{}\" (see hip-conform --help){}", first,
                                 did_you_mean(first, names)));
  }
  if (first.starts_with('-') && first != "--help" && first != "-h" && first != "--version") {
    arguments.insert(arguments.begin(), "run");
  }
  return {arguments.rbegin(), arguments.rend()};
}

ExitStatus parse_and_run(int argc, char** argv) {
  CLI::App app("Checks that a GPU, a HIP compiler and its headers compute what they promise.",
               "hip-conform");
  app.set_version_flag("--version", "hip-conform " HIP_CONFORM_VERSION);
  app.require_subcommand(1);
  app.footer(
      "Example: hip-conform --arch gfx1100\n"
      "For the options of a command: hip-conform run --help\n"
      "Exit status: 0 conforms, 1 does not, 2 wrong usage or bad input, 3 no verdict.");
  std::map<const CLI::App*, Action> actions;
  for (const Command& command : commands) {
    CLI::App* parser = app.add_subcommand(command.name, command.summary);
    parser->footer("");
    actions[parser] = command.declare(*parser);
  }
  try {
    app.parse(arguments_for_parser(argc, argv));
  } catch (const CLI::Success& help) {
    app.exit(help);
    return ExitStatus::conforms;
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{} (see --help)", error.what()));
  }
  const ExitStatus status = actions.at(app.get_subcommands().front())();
  if (std::ferror(stdout) != 0) throw std::runtime_error("cannot write to standard output");
  return status;
}

int complain(const std::exception& error, ExitStatus status) {
  std::fflush(stdout);
  std::fputs(("hip-conform: " + printable(error.what()) + "\n").c_str(), stderr);
  return static_cast<int>(status);
}

}  // namespace
}  // namespace hipconform

int main(int argc, char** argv) {
  using hipconform::ExitStatus;
  try {
    hipconform::serve_if_worker(argc, argv);
    return static_cast<int>(hipconform::parse_and_run(argc, argv));
  } catch (const hipconform::InputError& error) {
    return hipconform::complain(error, ExitStatus::bad_input);
  } catch (const std::exception& error) {
    return hipconform::complain(error, ExitStatus::no_verdict);
  }
}
