#include "runner/jit/build_queue.hpp"

#include <algorithm>

namespace hipconform {
namespace {

// Starting a compile costs as much as about twenty small kernels.
constexpr std::size_t smallest_batch = 12;
constexpr std::size_t largest_batch = 64;
// So that a few large programs do not keep one compiler busy while the others have nothing to do.
constexpr std::size_t max_batch_bytes = 160 << 10;

bool can_share_a_compile(const Program& a, const Program& b) {
  return !a.may_be_rejected && !b.may_be_rejected && a.options == b.options &&
         a.includes == b.includes && a.common == b.common;
}

}  // namespace

std::string abridged(std::string_view log) {
  constexpr std::size_t max_length = 2000;
  if (const std::size_t error = log.find("error"); error != std::string_view::npos) {
    log.remove_prefix(log.rfind('\n', error) + 1);
  }
  log = log.substr(0, log.find_last_not_of(" \n") + 1);
  return log.size() <= max_length ? std::string(log)
                                  : std::string(log.substr(0, max_length)) + "...";
}

std::size_t BuildQueue::add(const Program& program) {
  const auto [entry, is_new] = numbers_.try_emplace(program, programs_.size());
  if (is_new) {
    programs_.push_back(&entry->first);
    outcomes_.emplace_back();
  }
  return entry->second;
}

void BuildQueue::form_batches(unsigned compilers) {
  const std::size_t size =
      std::clamp(programs_.size() / (2 * std::size_t{compilers}), smallest_batch, largest_batch);
  // None joins an earlier batch: whether one is still waiting is a matter of timing, and the code
  // cache serves only a batch that is the same in every run.
  std::vector<Batch> fresh;
  for (; batched_ < programs_.size(); ++batched_) {
    const auto open = std::ranges::find_if(fresh, [&](const Batch& batch) {
      std::size_t bytes = programs_[batched_]->own.size();
      for (const std::size_t number : batch) bytes += programs_[number]->own.size();
      return batch.size() < size && bytes <= max_batch_bytes &&
             can_share_a_compile(*programs_[batch[0]], *programs_[batched_]);
    });
    (open == fresh.end() ? fresh.emplace_back() : *open).push_back(batched_);
  }
  batches_.insert(batches_.end(), fresh.begin(), fresh.end());
}

std::optional<BuildQueue::Batch> BuildQueue::take_batch() {
  if (batches_.empty()) return std::nullopt;
  Batch batch = std::move(batches_.front());
  batches_.pop_front();
  return batch;
}

std::vector<const Program*> BuildQueue::programs_of(const Batch& batch) const {
  std::vector<const Program*> programs;
  programs.reserve(batch.size());
  for (const std::size_t number : batch) programs.push_back(programs_[number]);
  return programs;
}

void BuildQueue::finish(const Batch& batch, const BuildOutcome& outcome) {
  if (outcome.kind == BuildOutcome::Kind::built || batch.size() == 1) {
    for (const std::size_t number : batch) outcomes_[number] = outcome;
    return;
  }
  // Every step of a search for a hang would wait out the deadline again.
  const std::size_t part = outcome.kind == BuildOutcome::Kind::hung ? 1 : (batch.size() + 1) / 2;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    (i % part == 0 ? batches_.emplace_front() : batches_.front()).push_back(batch[i]);
  }
}

}  // namespace hipconform
