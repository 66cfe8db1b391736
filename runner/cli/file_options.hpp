#pragma once

// Options for the commands that work on files. Their sources need not include CLI11, which is slow
// to compile. A name without dashes is a positional argument.

#include <string>
#include <vector>

#include "reports/gate/expectations.hpp"
#include "reports/render/html.hpp"
#include "runner/cli/command.hpp"

namespace hipconform {

enum class Need { optional, required };

struct OptionText {
  std::string name;
  std::string value_name;
  std::string help;
};

// An empty value is refused, so `value` is empty only if the option is not given.
void declare_value(CLI::App& command, const OptionText& text, std::string& value, Need need);
void declare_values(CLI::App& command, const OptionText& text, std::vector<std::string>& values,
                    Need need = Need::required);
void declare_switch(CLI::App& command, const OptionText& text, bool& value);

// Accepts these options of the command, but leaves them out of its --help.
void hide_options(CLI::App& command, const std::vector<std::string>& names);

// None if `path` is empty.
Expectations expectations_in(const std::string& path);

// Throws InputError if an output cannot be written, or is an input or another output. Empty names
// are passed over.
void require_separate_outputs(const std::vector<std::string>& outputs,
                              std::vector<std::string> inputs);

ApiNames api_names();

}  // namespace hipconform
