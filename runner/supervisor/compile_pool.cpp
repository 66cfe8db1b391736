#include "runner/supervisor/compile_pool.hpp"

#include <csignal>

#include "runner/jit/diagnostics.hpp"
#include "runner/supervisor/file_digests.hpp"
#include "runner/supervisor/interrupt.hpp"

namespace hipconform {

CompilePool::CompilePool(BuildQueue& queue, const CompileConfig& compile_config,
                         const Toolchain& toolchain, const WorkerLauncher& launcher,
                         CodeObjectStore& store, Cache& cache, unsigned max_workers,
                         SavedTemps& temps)
    : queue_(queue),
      config_(compile_config),
      toolchain_(toolchain),
      launcher_(launcher),
      store_(store),
      cache_(cache),
      max_workers_(max_workers),
      temps_(temps) {}

void CompilePool::advance() {
  queue_.form_batches(max_workers_);
  std::erase_if(slots_, [this](Slot& slot) {
    std::optional<Answer> answer = slot.worker->poll();
    if (answer) take_in(slot, *answer);
    return answer.has_value();
  });
  while (slots_.size() < max_workers_ && queue_.has_batches()) start(*queue_.take_batch());
  if (!is_done()) return;
  for (const auto& worker : idle_) worker->kill();
  idle_.clear();
}

std::vector<const WorkerProcess*> CompilePool::workers() const {
  std::vector<const WorkerProcess*> busy;
  for (const Slot& slot : slots_) busy.push_back(slot.worker.get());
  return busy;
}

void CompilePool::start(BuildQueue::Batch batch) {
  const std::vector<const Program*> programs = queue_.programs_of(batch);
  const CompileJob job = config_.job(programs);
  // Whether such a program builds is a result, and results are never cached.
  std::optional<std::string> key =
      programs[0]->may_be_rejected ? std::nullopt : config_.cache_key(job);
  if (const std::optional<std::string> code = key ? cache_.load(*key) : std::nullopt) {
    finish(batch, job, {BuildOutcome::Kind::built, "", store_.add(*code)});
    return;
  }
  if (idle_.empty()) idle_.push_back(launcher_.start_worker(toolchain_));
  slots_.push_back({std::move(idle_.back()), std::move(batch), job, std::move(key)});
  idle_.pop_back();
  slots_.back().worker->send(Compile{toolchain_, job});
}

void CompilePool::take_in(Slot& slot, const Answer& answer) {
  using Kind = BuildOutcome::Kind;
  if (answer.kind != Answer::Kind::done) {
    Kind kind = answer.kind == Answer::Kind::hung ? Kind::hung : Kind::stopped;
    if (answer.signal == SIGSEGV || answer.signal == SIGILL) kind = Kind::crashed;
    finish(slot.batch, slot.job, {kind, answer.explain("the compiler")});
    return;
  }
  idle_.push_back(std::move(slot.worker));
  const auto& [program, files_read, crashed] = std::get<Compiled>(answer.reply);
  if (crashed) {
    finish(slot.batch, slot.job, {Kind::crashed, "the compiler crashed with SIGSEGV"});
    return;
  }
  BuildOutcome outcome{.kind = program.built ? Kind::built : Kind::rejected,
                       .log = program.log,
                       .other_files = digests_of(files_read, cache_)};
  std::erase_if(outcome.other_files,
                [this](const auto& file) { return config_.covers(file.first, file.second); });
  if (program.built) {
    outcome.code_object = store_.add(program.code_object);
    if (slot.cache_key && outcome.other_files.empty())
      cache_.store(*slot.cache_key, program.code_object);
  }
  finish(slot.batch, slot.job, outcome);
}

void CompilePool::finish(const BuildQueue::Batch& batch, const CompileJob& job,
                         const BuildOutcome& outcome) {
  // A batch that fails is split and built again.
  if (outcome.is_built() || batch.size() == 1) temps_.save(batch, job, outcome);
  BuildQueue::Batch suspects;
  if (outcome.kind == BuildOutcome::Kind::rejected) {
    for (const std::size_t k : programs_named_in(outcome.log, job, queue_.programs_of(batch)))
      suspects.push_back(batch[k]);
  }
  queue_.finish(batch, outcome, suspects);
}

BuildOutcome build_alone(const Program& program, const CompileConfig& compile_config,
                         const Toolchain& toolchain, const WorkerLauncher& launcher,
                         CodeObjectStore& store, Cache& cache,
                         std::unique_ptr<WorkerProcess> worker) {
  BuildQueue queue;
  const std::size_t number = queue.add(program);
  SavedTemps none;
  CompilePool pool(queue, compile_config, toolchain, launcher, store, cache, 1, none);
  pool.adopt(std::move(worker));
  for (pool.advance(); !pool.is_done(); pool.advance()) {
    if (is_interrupted()) throw std::runtime_error("interrupted before any check ran");
    WorkerProcess::wait_for_any(pool.workers());
  }
  return *queue.outcome(number);
}

}  // namespace hipconform
