#include "reports/gate/known_failures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <set>
#include <sstream>

#include "embedded/measured_release_files.hpp"
#include "reports/model/describe.hpp"
#include "reports/model/units.hpp"

namespace hipconform {
namespace {

std::pair<unsigned, unsigned> major_and_minor(const std::string& version) {
  std::pair<unsigned, unsigned> numbers;
  char dot = 0;
  std::istringstream(version) >> numbers.first >> dot >> numbers.second;
  return numbers;
}

// `order` compares a release's version with that of the run's toolchain.
const MeasuredRelease* newest_release_that_is(auto order, const Report& report) {
  const ToolchainIdentity& toolchain = report.environment.toolchain;
  const MeasuredRelease* newest = nullptr;
  for (const MeasuredRelease& release : measured_releases()) {
    if (release.toolchain == toolchain.name &&
        order(major_and_minor(release.name), major_and_minor(toolchain.version)))
      newest = &release;
  }
  return newest;
}

// One way in which a check was seen to fail.
struct KnownFailure {
  const ExpectationEntry* entry;
  const Pin* pin;
};

bool fits_in(const std::string& key, const ExpectationEntry& entry, const Scope& run) {
  return !entry.scope.contains(key) || holds({{key, entry.scope.at(key)}}, run);
}

// Those that were seen in the runs most like this one come first.
std::vector<KnownFailure> known_failures_of(const std::string& id, const Report& report) {
  const Scope run = scope_of(report);
  std::vector<KnownFailure> failures;
  for (const MeasuredRelease& release : measured_releases()) {
    if (release.toolchain != report.environment.toolchain.name) continue;
    for (const ExpectationEntry& entry : release.failures.entries()) {
      const auto pin = entry.checks.find(id);
      // The hip profile has some of the portable one's cases, and not the reverse.
      const bool has_our_cases =
          report.settings.profile == Profile::hip || fits_in("profile", entry, run);
      if (pin != entry.checks.end() && !entry.issues.empty() && has_our_cases)
        failures.insert(failures.begin(), {&entry, &pin->second});
    }
  }
  std::ranges::stable_sort(failures, {}, [&](const KnownFailure& failure) {
    return misfits(failure.entry->scope, run).size();
  });
  return failures;
}

// Any two build failures have the same class and count, so the message must tell them apart.
bool has_messages_of(const ExpectationEntry& entry, const CheckResult& check) {
  return std::ranges::all_of(entry.issues, [&](const KnownIssue* issue) {
    const auto says = [&](const std::string& text) {
      return text.find(issue->message) != std::string::npos;
    };
    return check.examples.empty() ? says(check.reason)
                                  : std::ranges::all_of(check.examples, says, &Example::text);
  });
}

// An example is given only if its class is new. Any other may well be the known issue's.
std::string difference_from(const KnownFailure& nearest, const CheckResult& check,
                            const std::string& detail) {
  const auto fresh = std::ranges::find_if(check.examples, [&](const Example& example) {
    return !nearest.pin->classes.contains(example.mismatch_class) &&
           std::ranges::none_of(nearest.pin->counts, [&](const auto& sample) {
             return sample.second.contains(example.mismatch_class);
           });
  });
  const std::string& id = nearest.entry->issues.front()->id;
  if (fresh != check.examples.end())
    return fmt::format("{}, which its known issue {} does not explain", describe(*fresh), id);
  return fmt::format("it fails in another way than its known issue {} ({})", id, detail);
}

bool has_all_cases_of(const KnownFailure& failure, const CheckResult& check, const Report& report) {
  return report.settings.relaxations.empty() && check.slice.count == 1 &&
         fits_in("profile", *failure.entry, scope_of(report));
}

// For a run with other cases than were measured.
IssueMatch match_by_class(const CheckResult& check, const Report& report,
                          const std::vector<KnownFailure>& failures) {
  IssueMatch match;
  for (const KnownFailure& failure : failures) {
    const Share share = has_all_cases_of(failure, check, report) ? Share::all : Share::some;
    const Comparison comparison = compare(check, report.settings, *failure.pin, share);
    const bool is_alike = comparison.gate_status == GateStatus::known_failure;
    if (is_alike && has_messages_of(*failure.entry, check))
      return {failure.entry->issues, comparison.counts_compared};
    if (match.difference.empty()) {
      match.difference = difference_from(
          failure, check, is_alike ? "the compiler gives another message" : comparison.detail);
    }
  }
  return match;
}

}  // namespace

const std::vector<MeasuredRelease>& measured_releases() {
  static const std::vector<MeasuredRelease> releases = [] {
    std::vector<MeasuredRelease> all;
    for (const EmbeddedFile& file : measured_release_files()) {
      const std::string stem = std::filesystem::path(file.name).stem();
      all.push_back({stem.substr(0, stem.find('-')), stem.substr(stem.find('-') + 1),
                     parse_expectations(file.text, file.name)});
    }
    std::ranges::sort(all, {}, [](const MeasuredRelease& release) {
      return std::pair(release.toolchain, major_and_minor(release.name));
    });
    return all;
  }();
  return releases;
}

const MeasuredRelease* nearest_release(const Report& report) {
  if (const MeasuredRelease* release = newest_release_that_is(std::less_equal(), report))
    return release;
  const auto oldest = std::ranges::find(measured_releases(), report.environment.toolchain.name,
                                        &MeasuredRelease::toolchain);
  return oldest == measured_releases().end() ? nullptr : &*oldest;
}

const MeasuredRelease* previous_release(const Report& report) {
  return newest_release_that_is(std::less(), report);
}

IssueMatch match_known_issues(const CheckResult& check, const Report& report) {
  if (check.status != Status::fail || has_faulty_unit(check)) return {};
  const Scope run = scope_of(report);
  const RunSettings& settings = report.settings;
  std::vector<KnownFailure> failures = known_failures_of(check.id, report);

  IssueMatch match;
  // Where the counts are known for these very cases, the classes alone do not explain a failure.
  std::set<std::vector<const KnownIssue*>> ruled_out;
  for (const KnownFailure& failure : failures) {
    if (!has_counts_for(check, settings, *failure.pin)) continue;
    const Comparison comparison = compare(check, settings, *failure.pin);
    if (comparison.gate_status == GateStatus::known_failure &&
        has_messages_of(*failure.entry, check))
      return {failure.entry->issues, comparison.counts_compared};
    if (!has_all_cases_of(failure, check, report)) continue;
    if (match.difference.empty())
      match.difference = difference_from(failure, check, comparison.detail);
    if (fits_in("arch", *failure.entry, run)) ruled_out.insert(failure.entry->issues);
  }
  // Another seed generates other expressions, which may go wrong for any reason.
  if (!check.examples.empty() && !check.examples.front().expression.empty()) return match;

  std::erase_if(failures, [&](const KnownFailure& failure) {
    return ruled_out.contains(failure.entry->issues);
  });
  const IssueMatch by_class = match_by_class(check, report, failures);
  return by_class.issues.empty() && !match.difference.empty() ? match : by_class;
}

void name_known_issues(Report& report) {
  for (CheckResult& check : report.checks) {
    check.known_issues.clear();
    for (const KnownIssue* issue : match_known_issues(check, report).issues)
      check.known_issues.push_back(issue->id);
  }
}

std::vector<const KnownIssue*> issues_seen_in(const std::string& id) {
  std::set<const KnownIssue*> issues;
  for (const MeasuredRelease& release : measured_releases()) {
    for (const ExpectationEntry& entry : release.failures.entries()) {
      if (entry.checks.contains(id)) issues.insert(entry.issues.begin(), entry.issues.end());
    }
  }
  return {issues.begin(), issues.end()};
}

std::vector<const KnownIssue*> fixed_issues(const Report& report, const MeasuredRelease& earlier) {
  const auto entries = earlier.failures.in_force_apart_from({"version"}, report);
  std::set<const KnownIssue*> fixed;
  std::set<const KnownIssue*> present;
  for (const CheckResult& check : report.checks) {
    const IssueMatch match = match_known_issues(check, report);
    present.insert(match.issues.begin(), match.issues.end());
    const auto entry = entries.find(check.id);
    if (entry == entries.end()) continue;
    const std::vector<const KnownIssue*>& issues = entry->second->issues;
    const Pin& pin = entry->second->checks.at(check.id);
    if (check.status == Status::fail && match.issues.empty())
      present.insert(issues.begin(), issues.end());
    if (compare(check, report.settings, pin).gate_status == GateStatus::unexpected_pass)
      fixed.insert(issues.begin(), issues.end());
  }
  std::erase_if(fixed, [&](const KnownIssue* issue) { return present.contains(issue); });
  return {fixed.begin(), fixed.end()};
}

}  // namespace hipconform
