#include "reports/model/consistency.hpp"

#include <fmt/core.h>

#include <set>

#include "reports/model/counts.hpp"

namespace hipconform {
namespace {

bool is_valid(Slice slice) { return slice.index >= 1 && slice.index <= slice.count; }

}  // namespace

std::optional<std::string> contradiction_in(const CheckResult& check) {
  if (!is_valid(check.slice)) return "there is no such slice";
  if (check.status != Status::pass) return std::nullopt;
  if (check.planned == 0 || check.compared != check.planned) {
    return fmt::format("it passes, yet compared {} of {} cases", check.compared, check.planned);
  }
  if (check.mismatches > 0 || check.intermittent) return "it passes, yet has mismatches";
  return std::nullopt;
}

std::optional<std::string> contradiction_in(const Report& report) {
  if (!is_valid(report.settings.shard)) return "there is no such shard";
  std::set<std::string> labels;
  for (const CheckResult& check : report.checks) {
    const std::string label = label_of(check);
    if (const auto flaw = contradiction_in(check)) return label + ": " + *flaw;
    if (!labels.insert(label).second) return label + " is listed twice";
  }
  return std::nullopt;
}

}  // namespace hipconform
