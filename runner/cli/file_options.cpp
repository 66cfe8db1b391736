#include "runner/cli/file_options.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "reports/io/files.hpp"
#include "suites/api/surface.hpp"

namespace hipconform {
namespace {

namespace fs = std::filesystem;

bool is_same_file(const fs::path& one, const fs::path& other) {
  std::error_code ignored;
  if (fs::exists(one, ignored)) {
    return fs::is_regular_file(one, ignored) && fs::equivalent(one, other, ignored);
  }
  return fs::absolute(one).lexically_normal() == fs::absolute(other).lexically_normal();
}

}  // namespace

void declare_value(CLI::App& command, const OptionText& text, std::string& value, Need need) {
  const auto store = [&value, name = text.name](const std::string& given) {
    if (given.empty()) throw InputError(name + " needs a value that is not empty");
    value = given;
  };
  command.add_option_function<std::string>(text.name, store, text.help)
      ->type_name(text.value_name)
      ->required(need == Need::required);
}

void declare_values(CLI::App& command, const OptionText& text, std::vector<std::string>& values,
                    Need need) {
  command.add_option(text.name, values, text.help)
      ->type_name(text.value_name)
      ->required(need == Need::required);
}

void declare_switch(CLI::App& command, const OptionText& text, bool& value) {
  command.add_flag(text.name, value, text.help);
}

void hide_options(CLI::App& command, const std::vector<std::string>& names) {
  for (const std::string& name : names) command.get_option(name)->group("");
}

Expectations expectations_in(const std::string& path) {
  return path.empty() ? Expectations() : read_expectations(path);
}

void require_separate_outputs(const std::vector<std::string>& outputs,
                              std::vector<std::string> inputs) {
  std::erase(inputs, "");
  for (const std::string& output : outputs) {
    if (output.empty()) continue;
    for (const std::string& input : inputs) {
      if (!is_same_file(output, input)) continue;
      throw InputError(fmt::format("writing {} would overwrite {}", output, input));
    }
    require_writable(output);
    inputs.push_back(output);
  }
}

ApiNames api_names() {
  ApiNames names;
  for (const ApiItem& item : api_surface()) names[std::string(item.header)].emplace(item.name);
  return names;
}

}  // namespace hipconform
