#include "reports/model/counts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "reports/model/names.hpp"

namespace hipconform {

std::uint64_t count_of(const Report& report, Status status) {
  return std::ranges::count(report.checks, status, &CheckResult::status);
}

std::map<std::string, std::uint64_t> counts_by_status(const Report& report) {
  std::map<std::string, std::uint64_t> counts;
  for (const Status status : all_statuses)
    counts.emplace(name_of(status), count_of(report, status));
  return counts;
}

std::uint64_t cases_compared(const Report& report) {
  std::uint64_t cases = 0;
  for (const CheckResult& check : report.checks) cases += check.compared;
  return cases;
}

std::uint64_t not_correctly_rounded(const Accuracy& accuracy) {
  return std::reduce(accuracy.results_off_by.begin(), accuracy.results_off_by.end());
}

bool is_judged(const CheckResult& check) {
  return check.status == Status::pass || check.status == Status::fail;
}

bool has_silent_control(const CheckResult& check) {
  return check.status == Status::inconclusive &&
         std::ranges::count(check.litmus, 0.0, &LitmusRun::confidence) > 0;
}

std::string label_of(const CheckResult& check) {
  if (check.slice.count == 1) return check.id;
  return fmt::format("{}[{}/{}]", check.id, check.slice.index, check.slice.count);
}

bool is_far_more(std::uint64_t found, std::uint64_t known) { return found / 4 > known + 64; }

ClassCounts failure_kind(const CheckResult& check) {
  ClassCounts kind = check.classes;
  std::erase_if(kind, [](const auto& entry) { return entry.second == 0; });
  if (check.intermittent) kind.emplace("intermittent", 1);
  if (kind.empty() && check.status == Status::fail) {
    kind.emplace("unclassified", std::max<std::uint64_t>(check.mismatches, 1));
  }
  return kind;
}

std::vector<std::string> names_in(const ClassCounts& classes) {
  std::vector<std::string> names;
  for (const auto& [name, count] : classes) names.push_back(name);
  return names;
}

}  // namespace hipconform
