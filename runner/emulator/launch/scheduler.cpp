#include "runner/emulator/launch/scheduler.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>

#include "runner/emulator/memory/weak_memory.hpp"

namespace hipconform::emulator {
namespace {

constexpr i32 branches_per_turn = 4096;
constexpr i32 branches_per_interleaved_turn = 64;
constexpr u64 max_resident_waves = 2048;

// What the threads of a parallel launch share.
struct Progress {
  u64 stride;
  std::atomic<u64> next_block = 0;
  std::atomic<bool> ran_approximate = false;
  std::atomic<bool> failed = false;
  std::exception_ptr first_error;
};

void run_block(const Block& block, std::span<Wave* const> waves, Progress& progress) {
  while (block.live_waves > 0 && !progress.failed) {
    for (Wave* wave : waves) {
      if (wave->state == WaveState::ended) continue;
      wave->branches_left = branches_per_turn;
      run(*wave);
    }
  }
  if (std::ranges::any_of(waves, &Wave::ran_approximate)) progress.ran_approximate = true;
}

void run_blocks(const Dispatch& dispatch, std::span<Wave* const> waves, Progress& progress) {
  try {
    Block block;
    for (u64 index = 0; !progress.failed && (index = progress.next_block.fetch_add(
                                                 progress.stride)) < dispatch.blocks();) {
      dispatch.start_block(index, block, waves);
      run_block(block, waves, progress);
    }
  } catch (...) {
    if (!progress.failed.exchange(true)) progress.first_error = std::current_exception();
  }
}

}  // namespace

std::span<Wave* const> Scheduler::reserve_waves(std::size_t count) {
  while (waves_.size() < count) {
    // Left uninitialised, the registers that a kernel does not use take no memory.
    waves_.push_back(owned_.emplace_back(std::make_unique_for_overwrite<Wave>()).get());
    waves_.back()->slot = static_cast<u32>(waves_.size() - 1);
  }
  return {waves_.data(), count};
}

bool Scheduler::run_in_parallel(const Dispatch& dispatch, u64 stride) {
  const std::size_t size = dispatch.waves_per_block();
  const std::size_t threads = std::clamp<u64>(threads_, 1, dispatch.blocks());
  const auto waves = reserve_waves(threads * size);
  Progress progress{.stride = stride, .next_block = (dispatch.blocks() - 1) % stride};
  {
    std::vector<std::jthread> helpers;
    for (std::size_t thread = 1; thread < threads; ++thread) {
      helpers.emplace_back(
          [&, thread] { run_blocks(dispatch, waves.subspan(thread * size, size), progress); });
    }
    run_blocks(dispatch, waves.first(size), progress);
  }
  if (progress.failed) std::rethrow_exception(progress.first_error);
  return progress.ran_approximate;
}

bool Scheduler::run_interleaved(const Dispatch& dispatch, Random& random) {
  const std::size_t size = dispatch.waves_per_block();
  std::vector<Block> blocks(std::min(dispatch.blocks(), max_resident_waves / size));
  const auto waves = reserve_waves(blocks.size() * size);
  WeakMemory memory(dispatch.generation(), dispatch.is_in_wgp_mode(), waves.size(), random);
  GridBarrier grid_barrier;
  std::vector<Wave*> active;
  std::vector<std::size_t> unfinished(blocks.size());  // Waves of each resident block.
  u64 next_block = 0;
  const auto admit = [&](std::size_t resident) {
    const auto members = waves.subspan(resident * size, size);
    dispatch.start_block(next_block++, blocks[resident], members);
    memory.place_block(members);
    for (Wave* wave : members) {
      wave->weak_memory = &memory;
      if (blocks.size() == dispatch.blocks()) wave->grid_barrier = &grid_barrier;
    }
    active.insert(active.end(), members.begin(), members.end());
    unfinished[resident] = size;
  };
  for (std::size_t resident = 0; resident < blocks.size(); ++resident) admit(resident);

  bool ran_approximate = false;
  while (!active.empty()) {
    std::swap(active[random.below(active.size())], active.back());
    Wave& wave = *active.back();
    memory.advance(wave);
    if (wave.state != WaveState::ended) {
      wave.branches_left = branches_per_interleaved_turn;
      run(wave);
    } else if (memory.is_done(wave, {.loads = 0, .stores = 0, .shared = true})) {
      active.pop_back();
      ran_approximate |= wave.ran_approximate;
      const std::size_t resident = wave.slot / size;
      if (--unfinished[resident] == 0 && next_block < dispatch.blocks()) admit(resident);
    }
  }
  memory.finish();
  return ran_approximate;
}

}  // namespace hipconform::emulator
