#include "suites/harness/reproduction.hpp"

#include <fmt/core.h>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "suites/harness/sweep/operands.hpp"

namespace hipconform {

std::uint64_t bits_in(const std::string& hex) {
  return bits_at(parse_value(type::u64, hex), 0, 64);
}

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char c : clipped(text)) {
    if (c == '"' || c == '\\') literal += '\\';
    literal += c;
  }
  return literal + '"';
}

void refuse_example(const Example* example) {
  throw InputError(
      fmt::format("this release's check has no such case as the report's \"{}\"; run it again",
                  example != nullptr ? clipped(example->text, 200) : ""));
}

}  // namespace hipconform
