#pragma once

#include <functional>
#include <list>

#include "runner/jit/build_queue.hpp"
#include "runner/supervisor/plan.hpp"
#include "runner/supervisor/worker_process.hpp"

namespace hipconform {

// A work item on its way through the compilers and a device worker. Its programs are given by their
// numbers in the build queue.
struct Job {
  // What it has in the build queue. Either of the first two stages can end it in a skip. The last
  // is for programs that do not build, and shows whether the user's opt-out macros are the cause.
  enum class Stage { probes, prerequisites, own_programs, without_opt_outs };

  WorkItem item;
  std::vector<FeatureProbe> probes;
  Stage stage = Stage::probes;
  std::vector<std::size_t> programs;
  bool plain_call_builds = false;
  std::vector<std::size_t> retried_programs;    // Those of the last stage.
  std::vector<std::size_t> requested_programs;  // Those that the running check waits for.
  // Of an ordinary run of the item, while a screening looks for a unit that explains it.
  std::optional<CheckResult> unexplained;
  WorkerProcess* worker = nullptr;  // While it runs.

  bool is_early() const { return stage < Stage::own_programs; }
};

// Queues the programs of jobs, stage by stage, and says what the outcomes mean for their checks.
class JobBuilder {
 public:
  using OnSkip = std::function<void(const Job&, Skip)>;

  explicit JobBuilder(const Platform& platform);

  BuildQueue& queue() { return queue_; }

  Job queue_probes(const WorkItem& item);
  void queue_next_stage(Job& job);
  // Removes the jobs that end in a skip.
  void advance_stages(std::list<Job>& jobs, const OnSkip& on_skip);
  // Says whether there was anything to queue.
  bool retry_without_opt_outs(Job& job);
  void queue_requested(Job& job, std::vector<Program> programs);

  // Whether all that it has in the queue has an outcome.
  bool is_compiled(const Job& job) const;
  std::vector<BuildOutcome> outcomes_of(const std::vector<std::size_t>& programs) const;
  // Nothing if the check can run.
  std::optional<CheckResult> result_of_builds(const Job& job) const;

 private:
  std::optional<Skip> skip_after_stage(const Job& job) const;

  const Platform& platform_;
  const std::vector<std::string> opt_out_macros_;
  BuildQueue queue_;
};

}  // namespace hipconform
