#include "suites/harness/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/errors.hpp"
#include "base/spelling.hpp"
#include "reports/model/counts.hpp"

namespace hipconform {

Catalogue::Catalogue(std::vector<Check> checks) : checks_(std::move(checks)) {
  std::set<std::string_view> ids;
  for (const Check& check : checks_) {
    if (!ids.insert(check.id).second) throw std::logic_error("two checks have the id " + check.id);
  }
}

const Check* Catalogue::find(std::string_view id) const {
  const auto found = std::ranges::find(checks_, id, &Check::id);
  return found == checks_.end() ? nullptr : &*found;
}

const Check& Catalogue::at(std::string_view id) const {
  const Check* check = find(id);
  if (check == nullptr) throw std::logic_error(fmt::format("there is no check {}", id));
  return *check;
}

std::vector<const Check*> Catalogue::select(const std::vector<std::string>& filters) const {
  std::set<const Check*> selected;
  for (const std::string& filter : filters.empty() ? std::vector<std::string>{"*"} : filters) {
    if (const Check* exact = find(filter)) {
      selected.insert(exact);
      continue;
    }
    bool any = false;
    for (const Check& check : checks_) {
      if (!matches_filter(filter, check.id)) continue;
      selected.insert(&check);
      any = true;
    }
    if (!any) refuse_filter(filter);
  }
  return {selected.begin(), selected.end()};
}

std::vector<std::string> ids_of(const std::vector<const Check*>& checks) {
  std::vector<std::string> ids;
  ids.reserve(checks.size());
  for (const Check* check : checks) ids.push_back(check->id);
  return ids;
}

void Catalogue::refuse_filter(const std::string& filter) const {
  const std::vector<std::string> ids = ids_of(select({}));
  const auto named =
      std::ranges::find_if(ids, [&](const auto& id) { return id.ends_with("/" + filter); });
  throw InputError(fmt::format(
      "the filter \"{}\" matches no check (`hip-conform list` shows them){}", filter,
      named != ids.end() ? "; did you mean " + *named + "?" : did_you_mean(filter, ids)));
}

}  // namespace hipconform
