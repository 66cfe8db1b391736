#include "runner/supervisor/compile_farm.hpp"

namespace hipconform {

CompileFarm::CompileFarm(BuildQueue& queue, const Recipe& recipe, const Toolchain& toolchain,
                         Workshop& workshop, Cache& cache, unsigned most_workers)
    : queue_(queue),
      recipe_(recipe),
      toolchain_(toolchain),
      workshop_(workshop),
      cache_(cache),
      most_workers_(most_workers) {
  queue_.form_batches(most_workers);
}

void CompileFarm::advance() {
  std::erase_if(slots_, [this](Slot& slot) {
    std::optional<Answer> answer = slot.worker->poll();
    if (answer) take_in(slot, std::move(*answer));
    return answer.has_value();
  });
  while (slots_.size() < most_workers_ && queue_.has_batches()) start(*queue_.take_batch());
  if (is_done()) idle_.clear();
}

std::vector<const WorkerProcess*> CompileFarm::workers() const {
  std::vector<const WorkerProcess*> busy;
  for (const Slot& slot : slots_) busy.push_back(slot.worker.get());
  return busy;
}

void CompileFarm::start(BuildQueue::Batch batch) {
  const std::vector<const Program*> programs = queue_.programs_of(batch);
  const CompileJob job = recipe_.job(programs);
  // Whether a probe builds is a result, and results are never cached.
  std::optional<std::string> key = programs[0]->probe ? std::nullopt : recipe_.cache_key(job);
  if (const std::optional<std::string> code = key ? cache_.load(*key) : std::nullopt) {
    queue_.finish(batch, {BuildOutcome::Kind::built, "", workshop_.shelve(*code)});
    return;
  }
  if (idle_.empty()) idle_.push_back(workshop_.start_worker(toolchain_));
  slots_.push_back({std::move(idle_.back()), std::move(batch), std::move(key)});
  idle_.pop_back();
  slots_.back().worker->send(request(Request::compile, toolchain_, job));
}

void CompileFarm::take_in(Slot& slot, Answer answer) {
  using Kind = BuildOutcome::Kind;
  if (answer.kind != Answer::Kind::done) {
    queue_.finish(slot.batch, {answer.kind == Answer::Kind::hung ? Kind::hung : Kind::crashed,
                               answer.explain("the compiler")});
    return;
  }
  idle_.push_back(std::move(slot.worker));
  const bool built = answer.reply.number<bool>();
  BuildOutcome outcome{built ? Kind::built : Kind::rejected, answer.reply.text()};
  if (built) {
    const std::string code = answer.reply.text();
    outcome.code_object = workshop_.shelve(code);
    if (slot.cache_key) cache_.store(*slot.cache_key, code);
  }
  queue_.finish(slot.batch, outcome);
}

}  // namespace hipconform
