#include "suites/procedure/source.hpp"

#include <fmt/core.h>

#include <stdexcept>

namespace hipconform {
namespace {

constexpr std::string_view marker = "\n// [";

void substitute(std::string& text, const Substitution& substitution) {
  for (std::size_t at = 0; (at = text.find(substitution.placeholder, at)) != std::string::npos;
       at += substitution.text.size()) {
    text.replace(at, substitution.placeholder.size(), substitution.text);
  }
}

}  // namespace

std::string head_of(std::string_view source) {
  return std::string(source.substr(0, source.find(marker))) + "\n";
}

std::string section_of(std::string_view source, std::string_view name,
                       std::initializer_list<Substitution> substitutions) {
  const std::string heading = fmt::format("{}{}]", marker, name);
  const std::size_t start = source.find(heading);
  if (start == std::string_view::npos) {
    throw std::logic_error(fmt::format("the device code has no section named {}", name));
  }
  std::string text = head_of(source.substr(start + heading.size()));
  for (const Substitution& substitution : substitutions) substitute(text, substitution);
  return text;
}

}  // namespace hipconform
