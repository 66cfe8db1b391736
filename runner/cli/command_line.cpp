#include "runner/cli/command_line.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <map>

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/man_page.hpp"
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
    {"screen", "Run every case on every compute unit, and name any unit that is faulty",
     declare_screen},
    {"list", "List every check, with what it covers and its rule", declare_list},
    {"golden", "Print a check's golden values for cases on standard input", declare_golden},
    {"explain", "Show one check or known issue in full: rule, examples, cause, instructions",
     declare_explain},
    {"repro", "Write a stand-alone HIP program that shows a fault", declare_repro},
    {"fixes", "Print a header that corrects the functions with known issues", declare_fixes},
    {"mutate", "Plant faults in the code under test, and show which checks catch them",
     declare_mutate},
    {"doctor", "Show devices, libraries, permissions and overrides, and what to fix",
     declare_doctor},
    {"merge", "Join the reports of a run's shards, and give its verdict", declare_merge},
    {"diff", "Show what regressed, was fixed or changed between two reports", declare_diff},
    {"compare", "Show many reports side by side, and name those that differ", declare_compare},
    {"render", "Write a report as HTML, JUnit XML or Markdown", declare_render},
    {"certify", "Run the must-pass list on a GPU, and write a signed bundle", declare_certify},
    {"verify", "Check a bundle's signature, sums, completeness and verdict", declare_verify},
};

// CLI11 has no default command.
std::vector<std::string> with_default_command(int argc, char** argv) {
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
  return arguments;
}

ExitStatus parse_and_run(int argc, char** argv, MakeCatalogue make_catalogue) {
  CommandLineParser parser(
      "hip-conform",
      "Checks that a GPU, a HIP compiler and its headers compute what they promise.");
  parser.set_version("hip-conform " HIP_CONFORM_VERSION);
  parser.options().set_footer(
      "Example: hip-conform --arch gfx1100\n"
      "For the options of a command: hip-conform run --help\n"
      "For the man page: hip-conform --help-man | man -l -\n"
      "Exit status: 0 conforms, 1 does not, 2 wrong usage or bad input, 3 no verdict.");
  std::map<std::string, Action> actions;
  for (const Command& command : commands) {
    Options options = parser.add_command(command.name, command.summary);
    actions[command.name] = command.declare(options);
  }
  if (argc == 2 && std::string_view(argv[1]) == "--help-man") {
    fmt::print("{}", man_page_of(parser.help_of_commands()));
    return ExitStatus::conforms;
  }
  if (!parser.parse(with_default_command(argc, argv))) return ExitStatus::conforms;
  const ExitStatus status = actions.at(parser.chosen_command())(make_catalogue());
  if (std::ferror(stdout) != 0) throw std::runtime_error("cannot write to standard output");
  return status;
}

// Otherwise the first files that are opened would take their numbers, and get their text.
void fill_closed_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDWR);
  }
}

int complain(const std::exception& error, ExitStatus status) {
  std::fflush(stdout);
  std::fputs(("hip-conform: " + printable(error.what()) + "\n").c_str(), stderr);
  return static_cast<int>(status);
}

}  // namespace

int run_command_line(int argc, char** argv, MakeCatalogue make_catalogue) {
  try {
    fill_closed_standard_streams();
    serve_if_worker(argc, argv, make_catalogue);
    return static_cast<int>(parse_and_run(argc, argv, make_catalogue));
  } catch (const InputError& error) {
    return complain(error, ExitStatus::bad_input);
  } catch (const std::exception& error) {
    return complain(error, ExitStatus::no_verdict);
  }
}

}  // namespace hipconform
