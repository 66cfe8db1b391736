#include "suites/harness/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/errors.hpp"
#include "base/spelling.hpp"
#include "reports/model/ids.hpp"

namespace hipconform {

Catalogue::Catalogue(std::vector<Check> checks, ScreeningSet screening)
    : checks_(std::move(checks)), screening_(std::move(screening)) {
  std::set<std::string_view> ids;
  for (const Check& check : checks_) {
    if (!ids.insert(check.id).second) throw std::logic_error("two checks have the id " + check.id);
  }
}

Catalogue Catalogue::for_screening() const {
  std::vector<Check> sweeps;
  std::vector<std::string> procedures;
  for (const Check& check : checks_) {
    if (check.procedure) {
      procedures.push_back(check.id);
    } else {
      sweeps.push_back(check);
    }
  }
  sweeps.insert(sweeps.end(), screening_.checks.begin(), screening_.checks.end());
  Catalogue result(std::move(sweeps));
  if (!screening_.defaults.empty()) result.default_filters_ = screening_.defaults;
  result.procedures_left_out_ = std::move(procedures);
  result.checks_files_ = checks_files_;
  return result;
}

Catalogue Catalogue::after(std::vector<Check> users_checks, std::vector<ChecksFile> files) const {
  ScreeningSet screening = screening_;
  if (!screening.defaults.empty()) {
    for (const Check& check : users_checks) screening.defaults.push_back(check.id);
  }
  users_checks.insert(users_checks.end(), checks_.begin(), checks_.end());
  Catalogue result(std::move(users_checks), std::move(screening));
  result.checks_files_ = std::move(files);
  return result;
}

const Check* Catalogue::find(std::string_view id) const {
  const auto found = std::ranges::find(checks_, id, &Check::id);
  return found == checks_.end() ? nullptr : &*found;
}

const Check& Catalogue::at(std::string_view id) const {
  if (const Check* check = find(id)) return *check;
  const auto own = std::ranges::find(screening_.checks, id, &Check::id);
  if (own == screening_.checks.end())
    throw std::logic_error(fmt::format("there is no check {}", id));
  return *own;
}

std::vector<const Check*> Catalogue::select(const std::vector<std::string>& filters,
                                            const std::vector<std::string>& excludes) const {
  std::set<const Check*> selected;
  for (const std::string& filter : filters.empty() ? default_filters_ : filters) {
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
  if (!excludes.empty()) {
    for (const Check* check : select(excludes)) selected.erase(check);
    if (selected.empty()) throw InputError("--exclude leaves no check to run");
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
  const auto matches = [&](const std::string& id) { return matches_filter(filter, id); };
  if (std::ranges::any_of(screening_.checks, matches, &Check::id)) {
    throw InputError(
        fmt::format("the filter \"{}\" matches only checks of `hip-conform screen`", filter));
  }
  if (std::ranges::any_of(procedures_left_out_, matches)) {
    throw InputError(fmt::format(
        "the filter \"{}\" matches no sweep, and only sweeps can be screened (`hip-conform list "
        "--screen --filter '*'` shows them)",
        filter));
  }
  if (checks_files_.empty() && (filter == "user" || filter.starts_with("user/")))
    throw InputError(
        fmt::format("the filter \"{}\" is for your own checks, which need --checks FILE", filter));
  std::vector<std::string> ids;
  ids.reserve(checks_.size());
  for (const Check& check : checks_) ids.push_back(check.id);
  const auto named =
      std::ranges::find_if(ids, [&](const auto& id) { return id.ends_with("/" + filter); });
  throw InputError(fmt::format(
      "the filter \"{}\" matches no check (`hip-conform list` shows them){}", filter,
      named != ids.end() ? "; did you mean " + *named + "?" : did_you_mean(filter, ids)));
}

}  // namespace hipconform
