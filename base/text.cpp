#include "base/text.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <cctype>

namespace hipconform {
namespace {

bool is_unprintable(char32_t code) {
  constexpr std::array<std::pair<char32_t, char32_t>, 5> banned{{
      {0x00, 0x1f},
      {0x7f, 0x9f},
      {0x2028, 0x202e},  // Line separators and direction overrides.
      {0x2066, 0x2069},
      {0xfffe, 0xffff},
  }};
  return code != '\n' && code != '\t' && std::ranges::any_of(banned, [&](const auto& range) {
           return range.first <= code && code <= range.second;
         });
}

std::u32string printable_characters(std::string_view text) {
  const std::string lines = replaced(text, "\r\n", "\n");
  std::u32string characters = utf8::utf8to32(utf8::replace_invalid(lines));
  std::ranges::replace_if(characters, is_unprintable, U'\ufffd');
  return characters;
}

}  // namespace

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + separator.size());
  }
  pieces.push_back(text);
  return pieces;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::to_string(fmt::join(parts, separator));
}

std::string_view without_bom(std::string_view text) {
  constexpr std::string_view bom = "\xef\xbb\xbf";
  return text.substr(text.starts_with(bom) ? bom.size() : 0);
}

std::string printable(std::string_view text) { return utf8::utf32to8(printable_characters(text)); }

std::string clipped(std::string_view text, std::size_t width) {
  std::u32string line = printable_characters(text);
  std::ranges::replace_if(line, [](char32_t c) { return c == '\n' || c == '\t'; }, U' ');
  constexpr std::u32string_view mark = U"...";
  if (line.size() > width) line = line.substr(0, width - std::min(width, mark.size())).append(mark);
  return utf8::utf32to8(line);
}

std::string replaced(std::string_view text, std::string_view original,
                     std::string_view replacement) {
  return fmt::to_string(fmt::join(split(text, original), replacement));
}

std::string first_line_of(std::string_view text) {
  return std::string(text.substr(0, text.find('\n')));
}

std::string_view from_first_error(std::string_view log) {
  const std::size_t error = log.find("error");
  return error == std::string_view::npos ? log : log.substr(log.rfind('\n', error) + 1);
}

bool is_name_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

std::string as_shell_word(std::string_view word) {
  const auto is_plain = [](char c) {
    return is_name_character(c) || std::string_view("-=+,./:").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  return "'" + replaced(clipped(word), "'", R"('\'')") + "'";
}

std::vector<std::string> wrapped_lines(std::string_view text, std::size_t width) {
  std::vector<std::string> lines;
  for (const std::string_view word : split(text, " ")) {
    if (lines.empty() || lines.back().size() + 1 + word.size() > width) {
      lines.emplace_back(word);
    } else {
      lines.back().append(" ").append(word);
    }
  }
  return lines;
}

std::string with_separators(std::uint64_t count) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return with_separators(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::string hex_bits(std::uint64_t bits, unsigned width) {
  return fmt::format("0x{:0{}x}", bits, (width + 3) / 4);
}

}  // namespace hipconform
