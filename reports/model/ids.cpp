#include "reports/model/ids.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "base/sha256.hpp"

namespace hipconform {

std::string suite_of(const std::string& id) { return id.substr(0, id.find('/')); }

bool matches_filter(const std::string& filter, const std::string& id) {
  return id == filter || id.starts_with(filter + "/") ||
         ::fnmatch(filter.c_str(), id.c_str(), 0) == 0;
}

bool matches_any_filter(const std::vector<std::string>& filters, const std::string& id) {
  return std::ranges::any_of(filters,
                             [&](const std::string& filter) { return matches_filter(filter, id); });
}

std::string selection_sha256(const std::vector<std::string>& ids) {
  Sha256 hash;
  for (const std::string& id : ids) hash.add_field(id);
  return hash.finish();
}

}  // namespace hipconform
