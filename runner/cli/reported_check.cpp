#include "runner/cli/reported_check.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/spelling.hpp"
#include "reports/json/report_json.hpp"
#include "reports/known/issues.hpp"
#include "runner/cli/suggested_arguments.hpp"
#include "runner/cli/value_checks.hpp"
#include "runner/toolchain/arch.hpp"

namespace hipconform {

ReportedCheck reported_check(const std::string& id, const std::string& path) {
  std::error_code ignored;
  if (path.empty() && !std::filesystem::exists(default_report, ignored)) return {};
  ReportedCheck found{path.empty() ? std::string(default_report) : path};
  found.report = read_report(found.path);
  // A shard has a result for each slice.
  for (const CheckResult& check : found.report.checks) {
    if (check.id == id && (!found.result || check.mismatches > found.result->mismatches))
      found.result = check;
  }
  if (found.result) return found;
  if (!path.empty()) throw InputError(fmt::format("{} has no result of {}", path, id));
  return {};
}

const Check& check_or_issue(const Catalogue& catalogue, const std::string& id) {
  if (const KnownIssue* issue = find_known_issue(id)) return catalogue.at(issue->check);
  if (const std::string hint = did_you_mean(id, known_issue_ids()); !hint.empty())
    throw InputError(fmt::format("\"{}\" is no check and no known issue{}", id, hint));
  return one_check(catalogue, id);
}

Platform platform_of(const Report& report) {
  const std::string& name = report.environment.target.arch;
  const Arch arch = parse_arch(name.empty() ? default_emulated_arch : name);
  return {.vendor = arch.vendor,
          .processor = arch.processor,
          .wave_size = wave_size_of(arch, report.settings.options),
          .environment = report.environment,
          .settings = report.settings};
}

}  // namespace hipconform
