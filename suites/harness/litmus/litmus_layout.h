namespace hc {

// Each includes those before it.
enum class Scope { wavefront, workgroup, agent, system };

constexpr u32 max_locations = 3;
constexpr u32 max_threads = 4;
constexpr u32 max_observations = 4;  // Registers and final values, together.

// An outcome has one digit for each observation: a value that a store writes, or one of these two.
constexpr u32 digit_not_reached = 3;  // The thread ended at an await before this load.
constexpr u32 digit_garbage = 4;      // No store writes this value.
constexpr u32 outcome_base = 5;
constexpr u32 outcome_count = outcome_base * outcome_base * outcome_base * outcome_base;

constexpr u32 stress_role = max_threads;
constexpr u32 scratch_words = 1 << 16;
constexpr u32 register_not_reached = 0xfffffffe;
constexpr u32 register_poison = 0xa5a5a5a5;

// What one wave does.
struct WaveRole {
  u32 role = stress_role;  // The thread of the test that it plays.
  u32 team = 0;
  u32 lane_xor = 0;  // A lane runs the instance of its number XOR this.
};

// The kernels' parameter. A team has one wave for each thread of a test, and runs one instance a
// lane in each round. Every instance of a launch has locations of its own.
struct Launch {
  Pointer<u32> cells;
  Pointer<u32> registers;
  Pointer<u32> arrivals;  // For each team and role, the ticket of the last round it began.
  Pointer<u32> scratch;
  Pointer<u32> histograms;
  Pointer<const WaveRole> wave_roles;

  u32 threads;
  u32 register_count;
  u32 register_owners[max_observations];
  u32 final_count;
  u32 final_locations[2];

  u32 lane_bits;
  u32 waves_per_block;
  u32 teams;            // A power of two.
  u32 rounds;           // A power of two.
  u32 histogram_count;  // A power of two. Several, so that waves do not queue up to count.

  u32 form;
  u32 first_ticket;
  u32 seed;
  u32 stride;                  // Words from one cell to the next.
  u32 spreads[max_locations];  // Odd factors that permute the cells.

  u32 max_wait;  // Polls that a wave spends on waiting for its team.
  u32 polls;     // Polls that an await may make.
  u32 warms;     // Bit k: location k is brought into the caches first.
  u32 jitter_mask;
  u32 own_stress;     // Stores that each thread makes just before its test.
  u32 stress_rounds;  // Stores that each thread of a stress block makes.

  HC_DEVICE u32 instances() const { return rounds * teams << lane_bits; }
  HC_DEVICE u32 cell_index(u32 location, u32 instance) const {
    return (location * instances() + (instance * spreads[location] & (instances() - 1))) * stride;
  }
};

}  // namespace hc
