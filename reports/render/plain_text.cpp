#include "reports/render/plain_text.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "reports/model/text.hpp"

namespace hipconform {
namespace {

struct Character {
  char32_t code = 0;  // 0 stands for a bad byte too.
  std::size_t bytes = 1;
};

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
  if (bytes == 0) return {lead, 1};
  if (bytes == 1 || bytes > 4 || bytes > text.size()) return {};
  char32_t code = lead & (0x7fU >> bytes);
  for (const char byte : text.substr(1, bytes - 1)) {
    if (!is_continuation(byte)) return {};
    code = code << 6 | (static_cast<unsigned char>(byte) & 0x3fU);
  }
  constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
  return code < least.at(bytes) ? Character{} : Character{code, bytes};
}

bool is_printable(char32_t code) {
  constexpr std::array<std::pair<char32_t, char32_t>, 7> banned{{
      {0x00, 0x1f},
      {0x7f, 0x9f},
      {0x2028, 0x202e},  // Line separators and direction overrides.
      {0x2066, 0x2069},
      {0xd800, 0xdfff},
      {0xfffe, 0xffff},
      {0x110000, 0x1fffff},
  }};
  return code == '\n' || code == '\t' || std::ranges::none_of(banned, [&](const auto& range) {
           return range.first <= code && code <= range.second;
         });
}

}  // namespace

std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    if (text.starts_with("\r\n")) text.remove_prefix(1);
    const Character character = first_character(text);
    out += is_printable(character.code) ? text.substr(0, character.bytes) : "\ufffd";
    text.remove_prefix(character.bytes);
  }
  return out;
}

std::string clipped(std::string_view text, std::size_t width) {
  std::string line = printable(text);
  std::ranges::replace_if(line, [](char c) { return c == '\n' || c == '\t'; }, ' ');
  std::size_t characters = 0;
  std::size_t cut = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (is_continuation(line[at])) continue;
    if (characters + 3 <= width) cut = at;
    if (++characters > width) return line.substr(0, cut) + "...";
  }
  return line;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string out;
  for (const std::string& part : parts) {
    if (&part != parts.data()) out += separator;
    out += part;
  }
  return out;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return with_separators(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

}  // namespace hipconform
