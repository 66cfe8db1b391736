#pragma once

#include <chrono>
#include <cstdint>
#include <vector>

#include "base/random.hpp"
#include "suites/harness/device/device.hpp"
#include "suites/harness/device/platform.hpp"
#include "suites/harness/litmus/litmus.hpp"

namespace hipconform::litmus {

using hc::Launch;
using hc::WaveRole;

inline constexpr std::uint32_t widest_stride = 8;

struct CpuTiming {
  std::chrono::milliseconds max_wait{};  // How long it waits for the device to begin a round.
  // Between instances. The device runs a round's instances at once, so one of them may overlap.
  std::chrono::nanoseconds pause{};
};

// How much work a test gets.
struct Budget {
  std::uint32_t teams = 0;
  std::uint32_t rounds = 0;
  unsigned launches = 0;  // For each form.
  // A control that has shown too few weak outcomes gets up to this many times as many launches.
  unsigned max_batches = 1;
  std::uint32_t max_wait = 0;
  std::uint32_t polls = 0;
  unsigned jitter_bits = 0;
  std::uint32_t stress_rounds = 0;
  CpuTiming cpu;  // With the longest pause.
};

Budget budget_for(const Platform& platform, const Placement& placement);

struct WaveLayout {
  std::uint32_t waves_per_block = 0;
  std::vector<WaveRole> wave_roles;  // By wave of the grid.
};

// Gives a wave to every role of every team as `placement` demands, and adds `stress_blocks` among
// them. Waves that share a block belong to the teams 2k and 2k + 1, or all play the same role.
WaveLayout lay_out_waves(const Placement& placement, unsigned threads, std::uint32_t teams,
                         unsigned lanes, unsigned stress_blocks, Random& random);

// Draws the layout of memory, the timing and the stress.
void vary(Launch& launch, const Budget& budget, const Placement& placement, Random& random);

// The host's view of the memory that it shares with a launch.
struct SharedWords {
  std::uint32_t* cells = nullptr;
  std::uint32_t* registers = nullptr;
  std::uint32_t* arrivals = nullptr;
};

// Runs `role` in every instance of a launch, on the calling thread. Each fence is seq_cst.
void run_on_cpu(const Thread& thread, unsigned role, const Launch& launch,
                const SharedWords& memory, const CpuTiming& timing);

}  // namespace hipconform::litmus
