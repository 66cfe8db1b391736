#include "base/text_template.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "base/text.hpp"

namespace hipconform {
namespace {

constexpr std::string_view heading_start = "\n// [";

}  // namespace

std::string substitute(std::string_view text, const Substitutions& values) {
  std::string result;
  bool is_placeholder = false;
  for (const std::string_view piece : split(text, "$")) {
    if (!is_placeholder) {
      result += piece;
    } else if (const auto value = values.find(piece); value != values.end()) {
      result += value->second;
    } else {
      throw std::logic_error(fmt::format("a template's placeholder ${}$ has no value", piece));
    }
    is_placeholder = !is_placeholder;
  }
  return result;
}

std::string TextTemplate::head(const Substitutions& values) const {
  return substitute(text_.substr(0, text_.find(heading_start)), values);
}

std::string TextTemplate::section(std::string_view name, const Substitutions& values) const {
  const std::string heading = fmt::format("{}{}]\n", heading_start, name);
  const std::size_t start = text_.find(heading);
  if (start == std::string_view::npos) {
    throw std::logic_error(fmt::format("a template has no section named {}", name));
  }
  return TextTemplate(text_.substr(start + heading.size())).head(values);
}

}  // namespace hipconform
