#pragma once

#include <memory>
#include <vector>

#include "runner/emulator/launch/dispatch.hpp"

namespace hipconform::emulator {

// Runs the blocks of a launch. Both ways return whether an instruction with slack ran.
class Scheduler {
 public:
  explicit Scheduler(unsigned threads) : threads_(threads) {}

  // Each thread runs one block at a time, and memory is sequentially consistent. `stride` is
  // that of Emulation::set_block_stride().
  bool run_in_parallel(const Dispatch& dispatch, u64 stride);
  // Many blocks are resident, and `random` alone decides how their waves and accesses interleave.
  bool run_interleaved(const Dispatch& dispatch, Random& random);

 private:
  std::span<Wave* const> reserve_waves(std::size_t count);

  unsigned threads_;
  std::vector<std::unique_ptr<Wave>> owned_;  // Waves are large, and so are kept between launches.
  std::vector<Wave*> waves_;
};

}  // namespace hipconform::emulator
