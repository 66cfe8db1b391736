#pragma once

#include <string_view>
#include <vector>

namespace hipconform {

// The pieces between separators, empty ones included.
inline std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + separator.size());
  }
  pieces.push_back(text);
  return pieces;
}

// Some editors begin a text file with a byte order mark.
inline std::string_view without_bom(std::string_view text) {
  constexpr std::string_view bom = "\xef\xbb\xbf";
  return text.substr(text.starts_with(bom) ? bom.size() : 0);
}

}  // namespace hipconform
