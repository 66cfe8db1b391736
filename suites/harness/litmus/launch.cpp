#include "suites/harness/litmus/launch.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <map>
#include <span>
#include <thread>

namespace hipconform::litmus {
namespace {

using namespace std::chrono_literals;
using Block = std::vector<WaveRole>;

// At quick depth. Each greater depth has eight times as many as the one before.
constexpr std::uint64_t instances_on_a_gpu = 10 << 17;

std::uint32_t below(std::uint64_t limit, Random& random) {
  return static_cast<std::uint32_t>(random() % limit);
}

// std::shuffle would give another order with another standard library.
template <class T>
void shuffle(std::span<T> items, Random& random) {
  for (std::size_t left = items.size(); left > 1; --left) {
    std::swap(items[left - 1], items[below(left, random)]);
  }
}

// The roles that share a block, for each block that an instance spans.
std::vector<std::vector<unsigned>> groups_of(const Placement& placement, unsigned threads) {
  std::map<unsigned, std::vector<unsigned>> by_block;
  for (unsigned role = 0; role < threads; ++role) {
    if (placement.cpu != role) by_block[placement.block[role]].push_back(role);
  }
  std::vector<std::vector<unsigned>> groups;
  groups.reserve(by_block.size());
  for (auto& [block, roles] : by_block) groups.push_back(std::move(roles));
  return groups;
}

std::uint32_t load(std::uint32_t& word) {
  return std::atomic_ref(word).load(std::memory_order_relaxed);
}

void store(std::uint32_t& word, std::uint32_t value) {
  std::atomic_ref(word).store(value, std::memory_order_relaxed);
}

// Whether every role arrived in time.
bool meet(const Launch& launch, std::uint32_t* arrivals, std::uint32_t ticket,
          std::chrono::milliseconds max_wait) {
  const auto deadline = std::chrono::steady_clock::now() + max_wait;
  for (unsigned role = 0, polls = 1; role < launch.threads; ++polls) {
    if (load(arrivals[role]) >= ticket) {
      ++role;
    } else if (polls % 4096 == 0) {
      if (std::chrono::steady_clock::now() >= deadline) return false;
      std::this_thread::yield();  // An emulated device may need this core.
    }
  }
  return true;
}

void pause_for(std::chrono::nanoseconds pause) {
  const auto end = std::chrono::steady_clock::now() + pause;
  while (std::chrono::steady_clock::now() < end) {
  }
}

void run_instance(const Thread& thread, const Launch& launch, const SharedWords& memory,
                  std::uint32_t instance) {
  bool reached = true;
  for (const Step& step : thread) {
    std::uint32_t& cell = memory.cells[launch.cell_index(step.location, instance)];
    if (step.reads()) {
      std::uint32_t value = reached ? load(cell) : hc::register_not_reached;
      if (step.kind == Step::Kind::await) {
        for (std::uint32_t poll = 1; value == 0 && poll < 64 * launch.polls; ++poll) {
          value = load(cell);
        }
        reached = reached && value != 0;
      }
      memory.registers[step.operand * launch.instances() + instance] = value;
    } else if (step.is_fence()) {
      std::atomic_thread_fence(std::memory_order_seq_cst);
    } else if (reached) {
      store(cell, step.operand);
    }
  }
}

}  // namespace

Budget budget_for(const Platform& platform, const Placement& placement) {
  const auto depth = static_cast<unsigned>(platform.settings.depth);  // 0 for quick.
  Budget budget;
  if (platform.emulated()) {
    budget = {.teams = 4,
              .rounds = 2,
              .launches = 4U << 3 * depth,
              .max_batches = 4,
              .max_wait = 16,
              .polls = 16,
              .jitter_bits = 3,
              .stress_rounds = 1};
    if (placement.cpu) {
      budget.teams = 1;
      budget.rounds = 4;
      budget.max_batches = 1;
      budget.max_wait = 1 << 14;
      budget.cpu = {20ms, 8us};
    }
  } else if (placement.cpu) {
    budget = {.teams = 1,
              .rounds = 64,
              .launches = 4U << 3 * depth,
              .max_wait = 1 << 16,
              .polls = 16,
              .jitter_bits = 10,
              .stress_rounds = 256,
              .cpu = {100ms, 256ns}};
  } else {
    // Few enough that every wave is resident at once.
    budget = {.teams = std::bit_floor(std::clamp(8 * platform.compute_units, 8U, 1024U)),
              .rounds = 16,
              .max_wait = 256,
              .polls = 64,
              .jitter_bits = 8,
              .stress_rounds = 128};
    const std::uint64_t wanted = instances_on_a_gpu << 3 * depth;
    const std::uint64_t each = budget.teams * budget.rounds * platform.wave_size;
    budget.launches = std::max(static_cast<unsigned>((wanted + each - 1) / each), 4U);
  }
  return budget;
}

WaveLayout lay_out_waves(const Placement& placement, unsigned threads, std::uint32_t teams,
                         unsigned lanes, unsigned stress_blocks, Random& random) {
  const auto groups = groups_of(placement, threads);
  const std::size_t largest = std::ranges::max(groups, {}, &std::vector<unsigned>::size).size();
  const auto waves_per_block = static_cast<std::uint32_t>(largest * std::min(teams, 2U));
  const bool permutes_lanes = below(2, random) == 1;

  // A team's blocks are neighbours in the grid, so that they start together on any device.
  std::vector<Block> blocks;
  for (std::uint32_t team = 0; team < teams; ++team) {
    const std::size_t first_new = blocks.size();
    for (const std::vector<unsigned>& roles : groups) {
      if (team % (waves_per_block / roles.size()) != 0) continue;
      Block& block = blocks.emplace_back();
      for (std::uint32_t member_team = team; block.size() < waves_per_block; ++member_team) {
        for (const unsigned role : roles) {
          block.push_back({role, member_team, permutes_lanes ? below(lanes, random) : 0});
        }
      }
      shuffle(std::span(block), random);
    }
    shuffle(std::span(blocks).subspan(first_new), random);
  }
  for (unsigned k = 0; k < stress_blocks; ++k) {
    blocks.insert(blocks.begin() + below(blocks.size() + 1, random), Block(waves_per_block));
  }

  WaveLayout layout{waves_per_block};
  for (const Block& block : blocks)
    layout.wave_roles.insert(layout.wave_roles.end(), block.begin(), block.end());
  return layout;
}

void vary(Launch& launch, const Budget& budget, const Placement& placement, Random& random) {
  launch.seed = static_cast<std::uint32_t>(random());
  launch.stride = widest_stride >> below(3, random);
  // Neighbouring lanes use neighbouring cells, which is quick, or scattered ones, which is slow.
  // Accesses overtake each other most when the locations differ in this.
  for (std::uint32_t& spread : launch.spreads) {
    spread = below(2, random) == 0 ? 1 : static_cast<std::uint32_t>(random()) | 1;
  }
  launch.max_wait = below(4, random) == 0 && !placement.cpu ? 0 : budget.max_wait;
  launch.polls = below(4, random) == 0 ? 1 : budget.polls;
  launch.warms = below(1 << max_locations, random) | below(2, random);
  launch.jitter_mask = (1U << below(budget.jitter_bits + 1, random)) - 1;
  launch.own_stress = below(3, random);
  launch.stress_rounds = budget.stress_rounds;
}

void run_on_cpu(const Thread& thread, unsigned role, const Launch& launch,
                const SharedWords& memory, const CpuTiming& timing) {
  const std::uint32_t lanes = 1U << launch.lane_bits;
  bool in_step = true;
  for (std::uint32_t round = 0; round < launch.rounds; ++round) {
    const std::uint32_t ticket = launch.first_ticket + round;
    store(memory.arrivals[role], ticket);
    in_step = in_step && meet(launch, memory.arrivals, ticket, timing.max_wait);
    for (std::uint32_t lane = 0; lane < lanes; ++lane) {
      run_instance(thread, launch, memory, round * lanes + lane);
      pause_for(timing.pause);
    }
  }
}

}  // namespace hipconform::litmus
