#pragma once

#include <list>

#include "runner/jit/recipe.hpp"
#include "runner/supervisor/workshop.hpp"
#include "runner/system/cache.hpp"

namespace hipconform {

// Works a build queue off in parallel workers, or from the cache.
class CompileFarm {
 public:
  CompileFarm(BuildQueue& queue, const Recipe& recipe, const Toolchain& toolchain,
              Workshop& workshop, Cache& cache, unsigned most_workers);

  // Uses a worker that has the toolchain loaded already, if `worker` is not null.
  void employ(std::unique_ptr<WorkerProcess> worker) {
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
    std::optional<std::string> cache_key;
  };

  void take_in(Slot& slot, Answer answer);
  void start(BuildQueue::Batch batch);

  BuildQueue& queue_;
  const Recipe& recipe_;
  const Toolchain& toolchain_;
  Workshop& workshop_;
  Cache& cache_;
  unsigned most_workers_;
  std::list<Slot> slots_;  // Compiles under way.
  std::vector<std::unique_ptr<WorkerProcess>> idle_;
};

}  // namespace hipconform
