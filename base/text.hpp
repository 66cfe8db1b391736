#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hipconform {

// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, std::string_view separator);

std::string joined(const std::vector<std::string>& parts, std::string_view separator);

// Some editors begin a text file with a byte order mark.
std::string_view without_bom(std::string_view text);

// Valid UTF-8 that cannot steer a terminal or reorder a line, and that XML allows: bad bytes,
// control characters and direction overrides become U+FFFD. Line feeds and tabs stay.
std::string printable(std::string_view text);

// printable(), on one line and at most `width` characters long. A cut is marked with "...".
std::string clipped(std::string_view text, std::size_t width = std::string::npos);

// Each `original` in `text` becomes `replacement`.
std::string replaced(std::string_view text, std::string_view original,
                     std::string_view replacement);

std::string first_line_of(std::string_view text);

// A tool's log from the first line that says "error", or all of it if none does.
std::string_view from_first_error(std::string_view log);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// A letter, a digit or an underscore.
bool is_name_character(char c);

// `word` on one line, in quotes if a shell would not take it as it is.
std::string as_shell_word(std::string_view word);

// `text` broken at spaces into lines of at most `width` bytes, unless one word is longer.
std::vector<std::string> wrapped_lines(std::string_view text, std::size_t width);

// 65536 -> "65,536"
std::string with_separators(std::uint64_t count);

// "1 check", "1,024 checks"
std::string counted(std::uint64_t count, std::string_view noun);

// "0x" and as many digits as `width` bits need.
std::string hex_bits(std::uint64_t bits, unsigned width);

}  // namespace hipconform
