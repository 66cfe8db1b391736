#include "suites/headers/assertions.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "base/text.hpp"
#include "base/text_template.hpp"

namespace hipconform::headers {

namespace {

constexpr std::string_view repeat_line = "for X in ";

std::string with_value(std::string_view assertion, std::string_view value) {
  std::string text;
  for (const char& c : assertion) text += c == 'X' ? value : std::string_view(&c, 1);
  return text;
}

}  // namespace

std::vector<Assertion> listed_assertions(std::string_view section) {
  const std::string text = suite_file("assertions.txt");
  std::vector<Assertion> assertions;
  std::vector<std::string_view> values;
  bool inside = false;
  for (const std::string_view line : split(text, "\n")) {
    if (line.starts_with('[')) {
      inside = line.substr(1, line.size() - 2) == section;
      values = {"X"};
    } else if (line.empty()) {
      values = {"X"};
    } else if (line.starts_with(repeat_line)) {
      values = split(line.substr(repeat_line.size()), ", ");
    } else if (inside && !line.starts_with('#')) {
      for (const std::string_view value : values) {
        const std::string expression = with_value(line, value);
        assertions.push_back({expression, expression + " is false"});
      }
    }
  }
  if (assertions.empty())
    throw std::logic_error(fmt::format("assertions.txt has no [{}]", section));
  return assertions;
}

Check traits_check(Rule rule, const AssertionGroups& groups) {
  const std::string text = suite_file("traits.hip");
  return assertion_check(std::move(rule), groups, TextTemplate(text).head());
}

}  // namespace hipconform::headers
