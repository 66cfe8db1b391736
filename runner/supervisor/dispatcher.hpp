#pragma once

#include <functional>
#include <list>

#include "runner/supervisor/compile_pool.hpp"
#include "runner/supervisor/device_pool.hpp"
#include "runner/supervisor/observer.hpp"
#include "runner/supervisor/plan.hpp"
#include "runner/supervisor/setup.hpp"

namespace hipconform {

// Has work items compiled and run, each as soon as its code is ready. A worker that crashes or
// hangs costs the one item that it held.
class Dispatcher {
 public:
  using Sink = std::function<void(CheckResult)>;

  Dispatcher(Setup& setup, WorkerLauncher& launcher, Cache& cache, RunObserver& observer);

  // Gives `sink` a result for each item, unless the run is interrupted first.
  void run(const std::vector<WorkItem>& items, const Sink& sink);

  const std::map<std::string, double>& seconds() const { return seconds_; }
  unsigned damaged_cache_entries() const { return damaged_; }
  // The ids of the compute units, once a check has been screened.
  const std::vector<unsigned>& units() const { return units_; }

 private:
  // What a job has in the build queue. Either of the first two stages can end it in a skip. The
  // last is for programs that do not build, and shows whether the user's switches are the cause.
  enum class Stage { probes, prerequisites, own_programs, without_switches };

  struct Job {
    WorkItem item;
    std::vector<FeatureProbe> probes;
    Stage stage = Stage::probes;
    std::vector<std::size_t> programs;  // Their numbers in the build queue.
    bool plain_call_builds = false;
    std::vector<std::size_t>
        further;  // Those of the last stage, or that the running check waits for.
    // Of an ordinary run of the item, while a screening looks for a unit that explains it.
    std::optional<CheckResult> unexplained;
    WorkerProcess* worker = nullptr;  // While it runs.
  };

  void enqueue(const std::vector<WorkItem>& items);
  void queue_next_stage(Job& job);
  std::optional<Skip> skip_after_stage(const Job& job) const;
  void advance_stages();
  bool is_compiled(const Job& job) const;
  bool queue_without_switches(Job& job);
  void send_further_programs();
  std::optional<CheckResult> result_without_running(const Job& job) const;
  void start_ready_jobs(bool is_compiling);
  bool try_to_start(Job& job);
  void take_in_answers();
  void take_in(const Job& job, Answer answer);
  bool look_for_faulty_unit(Job job, const CheckResult& result);
  void deliver(const Job& job, CheckResult result);
  void report_progress();

  Setup& setup_;
  WorkerLauncher& launcher_;
  Cache& cache_;
  RunObserver& observer_;
  const bool compile_only_;
  const std::vector<std::string> switches_;
  const Sink* sink_ = nullptr;

  DevicePool devices_;
  BuildQueue queue_;
  CodeObjectStore store_;
  std::list<Job> waiting_;
  std::list<Job> running_;

  double total_cost_ = 0;
  double done_cost_ = 0;
  std::map<std::string, double> seconds_;
  unsigned damaged_ = 0;
  std::vector<unsigned> units_;
};

// An error, which carries the item's identity.
CheckResult error_in(const WorkItem& item, std::string reason);

}  // namespace hipconform
