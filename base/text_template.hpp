#pragma once

#include <map>
#include <string>
#include <string_view>

namespace hipconform {

// The text for each placeholder, by its name.
using Substitutions = std::map<std::string_view, std::string>;

// `text` with each $NAME$ replaced. What is put in is not searched again. Throws std::logic_error
// for a placeholder that has no value.
std::string substitute(std::string_view text, const Substitutions& values);

// Source code with placeholders. It has a head, and then sections that each begin with a line
// "// [name]". It does not own its text.
class TextTemplate {
 public:
  explicit TextTemplate(std::string_view text) : text_(text) {}

  std::string head(const Substitutions& values = {}) const;
  // Throws std::logic_error if there is no such section.
  std::string section(std::string_view name, const Substitutions& values = {}) const;

 private:
  std::string_view text_;
};

}  // namespace hipconform
