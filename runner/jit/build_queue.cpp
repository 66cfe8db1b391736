#include "runner/jit/build_queue.hpp"

#include <algorithm>

namespace hipconform {
namespace {

// Starting a compile costs as much as about twenty small kernels.
constexpr std::size_t smallest_batch = 12;
constexpr std::size_t largest_batch = 128;
// So that a few large programs do not keep one compiler busy while the others have nothing to do.
constexpr std::size_t max_batch_bytes = 160 << 10;

bool can_share_a_compile(const Program& a, const Program& b) {
  return !a.may_be_rejected && !b.may_be_rejected && a.options == b.options &&
         a.includes == b.includes && a.common == b.common;
}

}  // namespace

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
  struct OpenBatch {
    std::size_t index;
    std::size_t bytes;
  };
  std::vector<OpenBatch> open;
  for (; batched_ < programs_.size(); ++batched_) {
    const Program& program = *programs_[batched_];
    auto batch = std::ranges::find_if(open, [&](const OpenBatch& one) {
      return can_share_a_compile(*programs_[batches_[one.index].front()], program);
    });
    if (batch == open.end()) {
      batch = open.insert(batch, {batches_.size(), 0});
      batches_.emplace_back();
    }
    batches_[batch->index].push_back(batched_);
    batch->bytes += program.own.size();
    if (batches_[batch->index].size() == size || batch->bytes >= max_batch_bytes) open.erase(batch);
  }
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

void BuildQueue::finish(const Batch& batch, const BuildOutcome& outcome, const Batch& suspects) {
  if (outcome.is_built() || batch.size() == 1) {
    for (const std::size_t number : batch) outcomes_[number] = outcome;
    return;
  }
  if (!suspects.empty()) {
    Batch rest = batch;
    std::erase_if(rest, [&](std::size_t one) { return std::ranges::count(suspects, one) != 0; });
    if (!rest.empty()) batches_.push_front(std::move(rest));
    for (const std::size_t number : suspects) batches_.push_front({number});
    return;
  }
  // Every step of a search for a hang would wait out the deadline again.
  const std::size_t part = outcome.kind == BuildOutcome::Kind::hung ? 1 : (batch.size() + 1) / 2;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    (i % part == 0 ? batches_.emplace_front() : batches_.front()).push_back(batch[i]);
  }
}

}  // namespace hipconform
