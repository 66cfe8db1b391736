#include "base/spelling.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace hipconform {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t best =
          std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)});
      diagonal = std::exchange(row[j], best);
    }
  }
  return row.back();
}

}  // namespace

std::string did_you_mean(std::string_view typed, const std::vector<std::string>& names) {
  constexpr std::size_t max_shown = 4;
  for (std::size_t slips = 1; slips <= 2 && typed.size() < 200; ++slips) {
    std::string list;
    std::size_t shown = 0;
    for (const std::string& name : names) {
      if (shown == max_shown || edit_distance(typed, name) != slips) continue;
      list += (shown++ == 0 ? "" : " or ") + name;
    }
    if (shown > 0) return "; did you mean " + list + "?";
  }
  return {};
}

}  // namespace hipconform
