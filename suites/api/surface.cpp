#include "suites/api/surface.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "embedded/api_files.hpp"

namespace hipconform {

const std::vector<ApiItem>& api_surface() {
  static const std::vector<ApiItem> items = [] {
    std::vector<ApiItem> rows;
    for (const std::string_view line : split(api_files().front().text, "\n")) {
      const std::vector<std::string_view> fields = split(line, "\t");
      if (fields.size() == 4) rows.push_back({fields[0], fields[1], fields[2], fields[3]});
    }
    rows.erase(rows.begin());  // The columns' titles.
    return rows;
  }();
  return items;
}

bool Covered::is(const ApiItem& item) const {
  const auto has_my_name = [this](const ApiItem& row) {
    return row.name == name && row.is_in(*header);
  };
  if (!has_my_name(item)) return false;
  return signature.empty() ? std::ranges::count_if(api_surface(), has_my_name) == 1
                           : signature == item.signature;
}

}  // namespace hipconform
