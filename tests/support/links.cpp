#include "tests/support/links.hpp"

#include <algorithm>
#include <cctype>

#include "base/files.hpp"
#include "base/text.hpp"

namespace hipconform::testing {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t largest_page = 1 << 20;

bool has_heading(const fs::path& page, std::string_view anchor) {
  const std::string text = read_file(page, largest_page);
  return std::ranges::any_of(split(text, "\n"), [&](std::string_view line) {
    if (!line.starts_with('#')) return false;
    std::string own;
    for (const char c : line.substr(line.find(' ') + 1)) {
      if (c == ' ' || c == '-') own += '-';
      if (is_name_character(c)) own += static_cast<char>(std::tolower(c));
    }
    return own == anchor;
  });
}

}  // namespace

std::vector<std::string> dead_links_in(const fs::path& folder) {
  std::vector<std::string> dead;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const fs::path& page = entry.path();
    if (page.extension() != ".md") continue;
    const std::string text = read_file(page, largest_page);
    const std::vector<std::string_view> pieces = split(text, "](");
    for (std::size_t k = 1; k < pieces.size(); ++k) {
      const std::string_view link = pieces[k].substr(0, pieces[k].find(')'));
      if (link.starts_with("http") || link.find(' ') != std::string_view::npos) continue;
      const std::vector<std::string_view> parts = split(link, "#");
      const fs::path target = parts[0].empty() ? page : page.parent_path() / parts[0];
      if (!fs::exists(target) || (parts.size() > 1 && !has_heading(target, parts[1])))
        dead.push_back(page.filename().string().append(": ").append(link));
    }
  }
  return dead;
}

}  // namespace hipconform::testing
