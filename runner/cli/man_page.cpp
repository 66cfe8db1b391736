#include "runner/cli/man_page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/text_template.hpp"
#include "embedded/cli_files.hpp"

namespace hipconform {
namespace {

// "\&" keeps a line that starts with a dot or a quote from being taken for a request.
std::string roff_text(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text) {
    if (c == '\\' || c == '-') escaped += '\\';
    escaped += c == '\n' ? "\n.br\n\\&" : std::string(1, c);
  }
  return escaped;
}

std::string section_of(const CommandHelp& command, const CommandHelp& first) {
  std::string text = fmt::format(".SS {}\n{}.\n", command.name, roff_text(command.summary));
  if (!command.details.empty()) text += ".PP\n" + roff_text(command.details) + "\n";
  std::vector<std::string> shared;
  for (const OptionText& option : command.options) {
    if (&command != &first && std::ranges::count(first.options, option) != 0) {
      shared.push_back(option.name);
      continue;
    }
    text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff_text(option.name),
                        roff_text(option.value_name), roff_text(option.help));
  }
  if (shared.empty()) return text;
  return text +
         fmt::format(".PP\nAs for \\fB{}\\fR: {}.\n", first.name, roff_text(joined(shared, ", ")));
}

}  // namespace

std::string man_page_of(const std::vector<CommandHelp>& commands) {
  Substitutions values{{"VERSION", HIP_CONFORM_VERSION}};
  for (const CommandHelp& command : commands) {
    values["SYNOPSIS"] +=
        fmt::format("\\fBhip-conform {}\\fR{}{}\n", command.name,
                    command.options.empty() ? "" : " [OPTION]...", roff_text(command.usage));
    values["COMMANDS"] += section_of(command, commands.front());
  }
  return substitute(embedded_text(cli_files(), "man_page.1.in"), values);
}

}  // namespace hipconform
