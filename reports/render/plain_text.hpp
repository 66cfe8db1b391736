#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hipconform {

// Valid UTF-8 that cannot steer a terminal or reorder a line, and that XML allows: bad bytes,
// control characters and direction overrides become U+FFFD. Line feeds and tabs stay.
std::string printable(std::string_view text);

// printable(), on one line and at most `width` characters long. A cut is marked with "...".
std::string clipped(std::string_view text, std::size_t width = std::string::npos);

std::string joined(const std::vector<std::string>& parts, std::string_view separator);

// "1 check", "1,024 checks"
std::string counted(std::uint64_t count, std::string_view noun);

}  // namespace hipconform
