#pragma once

#include <functional>
#include <list>

#include "runner/supervisor/compile_pool.hpp"
#include "runner/supervisor/device_pool.hpp"
#include "runner/supervisor/job_builder.hpp"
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
  void enqueue(const std::vector<WorkItem>& items);
  bool is_compiling(const CompilePool& pool);
  void send_requested_programs();
  std::optional<CheckResult> result_without_running(const Job& job) const;
  void start_ready_jobs(bool compiling);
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
  const Sink* sink_ = nullptr;

  DevicePool devices_;
  JobBuilder builder_;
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
