#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <vector>

#include "suites/check/device.hpp"
#include "suites/check/platform.hpp"
#include "suites/fence/litmus.hpp"
#include "suites/sweep/inputs.hpp"

namespace hipconform::fence {

// A team has one wave for each thread of a test, and runs one instance a lane in each round. Every
// instance of a launch has locations of its own.

inline constexpr std::uint32_t stress_role = most_threads;
inline constexpr std::uint32_t scratch_words = 1 << 16;
inline constexpr std::uint32_t register_not_reached = 0xfffffffe;
inline constexpr std::uint32_t widest_stride = 8;

// What one wave does.
struct Seat {
  std::uint32_t role = stress_role;  // The thread of the test that it plays.
  std::uint32_t team = 0;
  std::uint32_t twist = 0;  // A lane plays in the instance of its number XOR this.
};

// The parameter of the kernels in litmus.hip.
struct Launch {
  DeviceAddress cells = 0;
  DeviceAddress registers = 0;
  DeviceAddress arrivals = 0;  // For each team and role, the ticket of the last round it began.
  DeviceAddress scratch = 0;
  DeviceAddress histograms = 0;
  DeviceAddress seats = 0;

  std::uint32_t threads = 0;
  std::uint32_t register_count = 0;
  std::array<std::uint32_t, most_observations> register_owners{};
  std::uint32_t final_count = 0;
  std::array<std::uint32_t, 2> final_locations{};

  std::uint32_t lane_bits = 0;
  std::uint32_t waves_per_block = 0;
  std::uint32_t teams = 0;            // A power of two.
  std::uint32_t rounds = 0;           // A power of two.
  std::uint32_t histogram_count = 0;  // A power of two. Several, so that counting is not a queue.

  std::uint32_t form = 0;
  std::uint32_t first_ticket = 0;
  std::uint32_t seed = 0;
  std::uint32_t stride = 0;                             // Words from one cell to the next.
  std::array<std::uint32_t, most_locations> spreads{};  // Odd factors that permute the cells.

  std::uint32_t patience = 0;  // Polls that a wave spends on waiting for its team.
  std::uint32_t polls = 0;     // Polls that an await may make.
  std::uint32_t warms = 0;     // Bit k: location k is brought into the caches first.
  std::uint32_t jitter_mask = 0;
  std::uint32_t own_stress = 0;     // Stores that each thread makes just before its test.
  std::uint32_t stress_rounds = 0;  // Stores that each thread of a stress block makes.

  std::uint32_t instances() const { return rounds * teams << lane_bits; }
  std::uint32_t cell_index(unsigned location, std::uint32_t instance) const {
    return (location * instances() + (instance * spreads[location] & (instances() - 1))) * stride;
  }
};

struct CpuTiming {
  std::chrono::milliseconds patience{};  // How long it waits for the device to begin a round.
  // Between instances. The device runs a round's instances at once, so one of them may overlap.
  std::chrono::nanoseconds pause{};
};

// How much work a test gets.
struct Effort {
  std::uint32_t teams = 0;
  std::uint32_t rounds = 0;
  unsigned launches = 0;  // For each form.
  // A twin that has shown too few weak outcomes gets up to this many times as many launches.
  unsigned most_batches = 1;
  std::uint32_t patience = 0;
  std::uint32_t polls = 0;
  unsigned jitter_bits = 0;
  std::uint32_t stress_rounds = 0;
  CpuTiming cpu;  // With the longest pause.
};

Effort effort_for(const Platform& platform, const Placement& placement);

struct Seating {
  std::uint32_t waves_per_block = 0;
  std::vector<Seat> seats;  // By wave of the grid.
};

// Seats every role of every team as `placement` demands, and adds `stress_blocks` among them.
// Waves that share a block belong to the teams 2k and 2k + 1, or all play the same role.
Seating seat_teams(const Placement& placement, unsigned threads, std::uint32_t teams,
                   unsigned lanes, unsigned stress_blocks, Random& random);

// Draws the layout of memory, the timing and the stress.
void vary(Launch& launch, const Effort& effort, const Placement& placement, Random& random);

// The host's view of the memory that it shares with a launch.
struct SharedWords {
  std::uint32_t* cells = nullptr;
  std::uint32_t* registers = nullptr;
  std::uint32_t* arrivals = nullptr;
};

// Plays `role` in every instance of a launch, on the calling thread. Each fence is seq_cst.
void play_on_cpu(const Thread& thread, unsigned role, const Launch& launch,
                 const SharedWords& memory, const CpuTiming& timing);

}  // namespace hipconform::fence
