#pragma once

// The one wrapper of CLI11, which is slow to compile and so is included by one source alone.

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

// NOLINTNEXTLINE(readability-identifier-naming): CLI11's own name.
namespace CLI {
class App;
}

namespace hipconform {

// A name without dashes is a positional argument.
struct OptionText {
  std::string name;
  std::string value_name;
  std::string help;

  bool operator==(const OptionText&) const = default;
};

enum class Presence { optional, required };

// All that --help says of one command.
struct CommandHelp {
  std::string name;
  std::string summary;
  std::string details;
  std::vector<OptionText> options;
  std::string usage;  // What follows its name.
};

// Throws InputError, which names `option`, unless `text` is a decimal number in that range.
std::uint64_t whole_number(std::string_view text, std::string_view option, std::uint64_t lowest,
                           std::uint64_t highest);

// "90s", "10m", "1h30m", "2d", or a bare number of seconds. Throws InputError, which names
// `option`.
std::uint64_t seconds_in(std::string_view text, std::string_view option);

// Declares the options of one command. What they are stored in must outlive the parsing.
class Options {
 public:
  using Store = std::function<void(const std::string&)>;

  explicit Options(CLI::App& command) : command_(&command) {}

  // An empty value, as from an unset shell variable, is refused and does not mean the default.
  void value(const OptionText& text, Store store, Presence presence = Presence::optional);
  void value(const OptionText& text, std::string& value, Presence presence = Presence::optional);
  // An option that may be repeated, or all remaining positional arguments.
  void values(const OptionText& text, std::vector<std::string>& values,
              Presence presence = Presence::optional);
  // `store` gets each value of an option that may be repeated.
  void each_value(const OptionText& text, const Store& store);
  void number(const OptionText& text, std::uint64_t lowest, std::uint64_t highest,
              std::function<void(std::uint64_t)> store);
  // One of `names`. `store` gets its index.
  void choice(const std::string& name, const std::vector<std::string>& names,
              const std::string& help, std::function<void(std::size_t)> store);
  // Sets `value` to `if_given`.
  void flag(const std::string& name, const std::string& help, bool& value, bool if_given = true);

  // These amend options that are already declared.
  void require_with(const std::string& name, const std::string& needed);
  void describe(const std::string& name, const std::string& help);
  void hide(const std::vector<std::string>& names);  // Accepted, but left out of --help.
  void remove(const std::vector<std::string>& names);

  void set_footer(const std::string& text);

 private:
  CLI::App* command_;
};

// A program's whole command line.
class CommandLineParser {
 public:
  CommandLineParser(const std::string& program, const std::string& summary);
  ~CommandLineParser();
  CommandLineParser(const CommandLineParser&) = delete;
  CommandLineParser& operator=(const CommandLineParser&) = delete;

  Options options() { return Options(*app_); }
  void set_version(const std::string& text);
  // Once there are commands, exactly one must be given.
  Options add_command(const std::string& name, const std::string& summary);

  // False if the user asked for the help or the version, which is then printed. Throws InputError.
  bool parse(const std::vector<std::string>& arguments);
  std::string chosen_command() const;
  std::vector<CommandHelp> help_of_commands() const;

 private:
  std::unique_ptr<CLI::App> app_;
};

}  // namespace hipconform
