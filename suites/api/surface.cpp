#include "suites/api/surface.hpp"

#include "reports/io/embedded.hpp"
#include "reports/io/split.hpp"

namespace hipconform {

std::span<const EmbeddedFile> api_files();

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

}  // namespace hipconform
