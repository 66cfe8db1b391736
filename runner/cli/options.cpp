#include "runner/cli/options.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <cmath>
#include <map>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "reports/model/describe.hpp"

namespace hipconform {

// CLI11 would take -1 for a huge number, and 010 for eight.
std::uint64_t whole_number(std::string_view text, std::string_view option, std::uint64_t lowest,
                           std::uint64_t highest) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || value < lowest ||
      value > highest) {
    throw InputError(fmt::format("{} takes a whole number from {} to {}, not \"{}\"", option,
                                 lowest, highest, text));
  }
  return value;
}

std::uint64_t seconds_in(std::string_view text, std::string_view option) {
  constexpr double max_seconds = 30 * 86400;
  static const std::map<std::string_view, double> units{
      {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86400}};
  double seconds = 0;
  for (std::string_view rest = text; !rest.empty() && seconds >= 0;) {
    double number = -1;
    const char* end =
        std::from_chars(rest.data(), rest.data() + rest.size(), number, std::chars_format::fixed)
            .ptr;
    const bool alone = rest.size() == text.size() && end == text.data() + text.size();
    rest.remove_prefix(end - rest.data());
    const auto unit = units.find(alone ? "s" : rest.substr(0, rest.find_first_of("0123456789")));
    if (!(number >= 0) || unit == units.end()) {
      seconds = -1;
    } else {
      seconds += number * unit->second;
      rest.remove_prefix(alone ? 0 : unit->first.size());
    }
  }
  if (std::isnan(seconds) || seconds < 1 || seconds > max_seconds) {
    throw InputError(fmt::format(
        R"({} takes a time from 1s to 30d, such as 90s, 10m or 1h30m, not "{}")", option, text));
  }
  return std::llround(seconds);
}

void Options::value(const OptionText& text, Store store, Presence presence) {
  const auto checked = [name = text.name, store = std::move(store)](const std::string& given) {
    if (given.empty()) throw InputError(name + " needs a value that is not empty");
    store(given);
  };
  command_->add_option_function<std::string>(text.name, checked, text.help)
      ->type_name(text.value_name)
      ->required(presence == Presence::required);
}

void Options::value(const OptionText& text, std::string& value, Presence presence) {
  this->value(text, [&value](const std::string& given) { value = given; }, presence);
}

void Options::values(const OptionText& text, std::vector<std::string>& values, Presence presence) {
  if (text.name.starts_with('-')) {
    each_value(text, [&values](const std::string& given) { values.push_back(given); });
  } else {
    command_->add_option(text.name, values, text.help)->type_name(text.value_name);
  }
  command_->get_option(text.name)->required(presence == Presence::required);
}

void Options::each_value(const OptionText& text, const Store& store) {
  command_->add_option_function<std::string>(text.name, store, text.help)
      ->type_name(text.value_name)
      ->trigger_on_parse();
}

void Options::number(const OptionText& text, std::uint64_t lowest, std::uint64_t highest,
                     std::function<void(std::uint64_t)> store) {
  value(text, [=, name = text.name, store = std::move(store)](const std::string& given) {
    store(whole_number(given, name, lowest, highest));
  });
}

void Options::choice(const std::string& name, const std::vector<std::string>& names,
                     const std::string& help, std::function<void(std::size_t)> store) {
  value({name, joined(names, "|"), help}, [=, store = std::move(store)](const std::string& given) {
    const auto found = std::ranges::find(names, given);
    if (found == names.end()) {
      throw InputError(fmt::format("{} takes {}, not \"{}\"", name, joined(names, " or "), given));
    }
    store(found - names.begin());
  });
}

void Options::flag(const std::string& name, const std::string& help, bool& value, bool if_given) {
  command_->add_flag_callback(name, [&value, if_given] { value = if_given; }, help);
}

void Options::require_with(const std::string& name, const std::string& needed) {
  command_->get_option(name)->needs(command_->get_option(needed));
}

void Options::describe(const std::string& name, const std::string& help) {
  command_->get_option(name)->description(help);
}

void Options::hide(const std::vector<std::string>& names) {
  for (const std::string& name : names) command_->get_option(name)->group("");
}

void Options::remove(const std::vector<std::string>& names) {
  for (const std::string& name : names) command_->remove_option(command_->get_option(name));
}

void Options::set_footer(const std::string& text) { command_->footer(text); }

CommandLineParser::CommandLineParser(const std::string& program, const std::string& summary)
    : app_(std::make_unique<CLI::App>(summary, program)) {}

CommandLineParser::~CommandLineParser() = default;

void CommandLineParser::set_version(const std::string& text) {
  app_->set_version_flag("--version", text);
}

Options CommandLineParser::add_command(const std::string& name, const std::string& summary) {
  app_->require_subcommand(1);
  return Options(*app_->add_subcommand(name, summary)->footer(""));
}

bool CommandLineParser::parse(const std::vector<std::string>& arguments) {
  try {
    // CLI11 takes the arguments last to first.
    app_->parse(std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::Success& help) {
    app_->exit(help);
    return false;
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{} (see --help)", error.what()));
  }
  return true;
}

std::string CommandLineParser::chosen_command() const {
  return app_->get_subcommands().front()->get_name();
}

std::vector<CommandHelp> CommandLineParser::help_of_commands() const {
  std::vector<CommandHelp> all;
  for (const CLI::App* command : std::as_const(*app_).get_subcommands({})) {
    CommandHelp& help =
        all.emplace_back(command->get_name(), command->get_description(), command->get_footer());
    for (const CLI::Option* option : command->get_options()) {
      if (option == command->get_help_ptr() || option->get_group().empty()) continue;
      const std::string value = option->get_positional() ? "" : option->get_type_name();
      help.options.push_back({option->get_name(), value, option->get_description()});
      const std::string text = option->get_name() + (value.empty() ? "" : " " + value) +
                               (option->get_expected_max() > 1 ? "..." : "");
      if (option->get_required()) {
        help.usage += " " + text;
      } else if (option->get_positional()) {
        help.usage += " [" + text + "]";
      }
    }
  }
  return all;
}

}  // namespace hipconform
