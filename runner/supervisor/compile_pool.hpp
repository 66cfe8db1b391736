#pragma once

#include <list>

#include "base/cache.hpp"
#include "runner/jit/compile_config.hpp"
#include "runner/supervisor/code_object_store.hpp"
#include "runner/supervisor/saved_temps.hpp"
#include "runner/supervisor/worker_launcher.hpp"

namespace hipconform {

// Works a build queue off in parallel workers, or from the cache.
class CompilePool {
 public:
  CompilePool(BuildQueue& queue, const CompileConfig& compile_config, const Toolchain& toolchain,
              const WorkerLauncher& launcher, CodeObjectStore& store, Cache& cache,
              unsigned max_workers, SavedTemps& temps);

  // Uses a worker that has the toolchain loaded already, if `worker` is not null.
  void adopt(std::unique_ptr<WorkerProcess> worker) {
    if (worker) idle_.push_back(std::move(worker));
  }

  // Takes in finished compiles and starts new ones. Never blocks.
  void advance();
  bool is_done() const { return !queue_.has_batches() && slots_.empty(); }
  std::vector<const WorkerProcess*> workers() const;

 private:
  struct Slot {
    std::unique_ptr<WorkerProcess> worker;
    BuildQueue::Batch batch;
    CompileJob job;
    std::optional<std::string> cache_key;
  };

  void take_in(Slot& slot, const Answer& answer);
  void finish(const BuildQueue::Batch& batch, const CompileJob& job, const BuildOutcome& outcome);
  void start(BuildQueue::Batch batch);

  BuildQueue& queue_;
  const CompileConfig& config_;
  const Toolchain& toolchain_;
  const WorkerLauncher& launcher_;
  CodeObjectStore& store_;
  Cache& cache_;
  unsigned max_workers_;
  SavedTemps& temps_;
  std::list<Slot> slots_;  // Compiles under way.
  std::vector<std::unique_ptr<WorkerProcess>> idle_;
};

// Waits for one program. `worker` has the toolchain loaded already, or is null.
BuildOutcome build_alone(const Program& program, const CompileConfig& compile_config,
                         const Toolchain& toolchain, const WorkerLauncher& launcher,
                         CodeObjectStore& store, Cache& cache,
                         std::unique_ptr<WorkerProcess> worker = nullptr);

}  // namespace hipconform
