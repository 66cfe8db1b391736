#include "runner/supervisor/run.hpp"

#include <algorithm>
#include <map>

#include "base/errors.hpp"
#include "base/host.hpp"
#include "base/sha256.hpp"
#include "base/text.hpp"
#include "reports/compare/merge.hpp"
#include "reports/gate/known_failures.hpp"
#include "reports/json/report_json.hpp"
#include "reports/model/conclude.hpp"
#include "reports/model/ids.hpp"
#include "runner/supervisor/burn_in.hpp"
#include "runner/supervisor/interrupt.hpp"
#include "runner/supervisor/journal.hpp"

namespace hipconform {
namespace {

// By id and slice, so that nothing can be counted twice.
using Results = std::map<std::pair<std::string, unsigned>, CheckResult>;

Results::key_type key_of(const WorkItem& item) { return {item.check->id, item.slice.index}; }

void record(Results& results, CheckResult result) {
  Results::key_type key(result.id, result.slice.index);
  results.insert_or_assign(std::move(key), std::move(result));
}

RunRequest with_selection(RunRequest request, const Catalogue& catalogue,
                          const std::vector<const Check*>& checks) {
  request.settings.selection_sha256 = selection_sha256(ids_of(checks));
  request.settings.selected = checks.size();
  for (const ChecksFile& file : catalogue.checks_files()) {
    request.settings.user_files[file.path] = sha256(file.text);
    request.settings.user_files[file.source_path] = sha256(file.source);
  }
  return request;
}

// A shard keeps its slices apart for `merge`; any other run joins them.
std::vector<CheckResult> listed(const Results& results, bool sharded) {
  std::vector<CheckResult> checks;
  std::vector<const CheckResult*> slices;
  for (const auto& [key, result] : results) {
    slices.push_back(&result);
    if (!sharded && slices.size() < result.slice.count) continue;
    checks.push_back(slices.size() == 1 ? result : joined_slices(slices));
    slices.clear();
  }
  if (!sharded) fail_unreported_plain_calls(checks);
  return checks;
}

}  // namespace

Report run_checks(const Catalogue& catalogue, const RunRequest& request, RunObserver& observer) {
  const Stopwatch clock;
  Report report{
      .tool_version = HIP_CONFORM_VERSION, .tool_build = build_id(), .started = utc_now()};
  if (!request.report.empty()) claim_output(request.report);
  const std::vector<const Check*> checks =
      catalogue.select(request.settings.filters, request.settings.excludes);
  TemporaryFolder::remove_abandoned();

  WorkerLauncher launcher(request.timeout_seconds);
  Cache cache(request.settings.caches ? Cache::default_folder() : std::filesystem::path());
  Setup setup =
      set_up(with_selection(request, catalogue, checks), launcher, cache, catalogue.checks_files());
  const Platform& platform = setup.worker_config.platform;
  report.environment = platform.environment;
  report.settings = platform.settings;
  const std::vector<WorkItem> items = plan_work(checks, platform, setup.worker_config.threads);
  observer.started(report, setup.fallback_reason);

  Journal journal(request.report, report, request.resume);
  Results results;
  for (const CheckResult& result : journal.earlier_results()) record(results, result);
  if (!results.empty()) observer.remarked("resuming after " + counted(results.size(), "result"));
  std::vector<WorkItem> to_do;
  std::ranges::copy_if(items, std::back_inserter(to_do),
                       [&](const WorkItem& item) { return !results.contains(key_of(item)); });
  const double start_up = clock.seconds();

  BurnInProgress progress(observer, clock, report.settings.duration_seconds);
  Dispatcher dispatcher(setup, launcher, cache, progress);
  dispatcher.run(to_do, [&](CheckResult result) {
    journal.append(result);
    observer.finished(result, results.size() + 1, items.size());
    record(results, std::move(result));
  });
  for (const WorkItem& item : to_do) {
    if (results.contains(key_of(item))) continue;
    record(results, error_in(item, "interrupted before it finished"));
    report.interrupted = true;
  }
  if (report.settings.screen) {
    std::vector<ScreenedItem> screened;
    screened.reserve(items.size());
    for (const WorkItem& item : items) screened.push_back({item, &results.at(key_of(item))});
    burn_in(screened, dispatcher, progress, [&](const CheckResult& result) {
      journal.append(result);
      observer.finished(result, items.size(), items.size());
    });
    report.interrupted |= is_interrupted() && progress.has_time_left();
    report.environment.target.units = dispatcher.units();
    report.environment.target.wave_size = platform.wave_size;
  }
  if (const unsigned damaged = cache.take_damaged() + dispatcher.damaged_cache_entries()) {
    observer.remarked("the cache in " + cache.folder().string() + " was corrupt: rebuilt " +
                      counted(damaged, "file"));
  }
  cache.trim();

  report.checks = listed(results, report.settings.shard.count > 1);
  name_known_issues(report);
  report.seconds = dispatcher.seconds();
  report.seconds["start_up"] = start_up;
  report.seconds["total"] = clock.seconds();
  if (!request.report.empty()) write_file_atomically(request.report, to_json_text(report));
  if (!report.interrupted) {
    journal.remove();
    remove_set_aside(request.report);
  }
  return report;
}

}  // namespace hipconform
