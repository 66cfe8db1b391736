// Runs litmus tests. A kernel holds a test's control and each of its fenced forms, as lists of
// steps.
namespace hc {

#if HC_AMD
template <Scope scope>
constexpr int hip_scope = scope == Scope::wavefront   ? HC_WAVE_SCOPE
                          : scope == Scope::workgroup ? HC_BLOCK_SCOPE
                          : scope == Scope::agent     ? HC_DEVICE_SCOPE
                                                      : HC_SYSTEM_SCOPE;

template <Scope scope, bool shared>
HC_DEVICE u32 load_relaxed(u32* from) {
  return HC_LOAD(from, hip_scope<scope>);
}
template <Scope scope, bool shared>
HC_DEVICE void store_relaxed(u32* to, u32 value) {
  HC_STORE(to, value, hip_scope<scope>);
}
HC_DEVICE void count_one(u32* counter) { HC_FETCH_ADD(counter, 1u, HC_DEVICE_SCOPE); }
HC_DEVICE void block_barrier() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
HC_DEVICE void gather_lanes() {}
HC_DEVICE u32 same_in_wave(u32 value) { return __builtin_amdgcn_readfirstlane(value); }
HC_DEVICE void delay(u32 steps) {
#pragma unroll 1
  for (; steps != 0; --steps) __asm__ volatile("s_nop 3");
}
#else
#define HC_PTX_ACCESS(before, after, ...)                                   \
  if constexpr (shared)                                                     \
    asm volatile(before ".cta.shared.u32 " after : __VA_ARGS__ : "memory"); \
  else if constexpr (scope == Scope::workgroup)                             \
    asm volatile(before ".cta.global.u32 " after : __VA_ARGS__ : "memory"); \
  else if constexpr (scope == Scope::agent)                                 \
    asm volatile(before ".gpu.global.u32 " after : __VA_ARGS__ : "memory"); \
  else                                                                      \
    asm volatile(before ".sys.global.u32 " after : __VA_ARGS__ : "memory")

template <bool shared>
HC_DEVICE u64 ptx_address(u32* pointer) {
  return shared ? __cvta_generic_to_shared(pointer) : __cvta_generic_to_global(pointer);
}
template <Scope scope, bool shared>
HC_DEVICE u32 load_relaxed(u32* from) {
  u32 value;
  HC_PTX_ACCESS("ld.relaxed", "%0, [%1];", "=r"(value) : "l"(ptx_address<shared>(from)));
  return value;
}
template <Scope scope, bool shared>
HC_DEVICE void store_relaxed(u32* to, u32 value) {
  HC_PTX_ACCESS("st.relaxed", "[%0], %1;", : "l"(ptx_address<shared>(to)), "r"(value));
}
HC_DEVICE void count_one(u32* counter) {
  asm volatile("red.relaxed.gpu.global.add.u32 [%0], 1;" ::"l"(ptx_address<false>(counter)));
}
HC_DEVICE void block_barrier() { asm volatile("barrier.sync 0;" ::: "memory"); }
HC_DEVICE void gather_lanes() { asm volatile("bar.warp.sync 0xffffffff;"); }
HC_DEVICE u32 same_in_wave(u32 value) { return value; }
HC_DEVICE void delay(u32 steps) {
  for (const u32 start = clock(); u32(clock()) - start < 8 * steps;) {
  }
}
#endif

HC_DEVICE u32* cell(const Launch& launch, u32 location, u32 instance) {
  return launch.cells + launch.cell_index(location, instance);
}

// One thread of one instance.
struct Actor {
  u32 role, polls;
  u32* at[3];
  u32 registers[4];
};

// Steps. `run` says whether the thread goes on.

template <u32 location, u32 value, Scope scope, bool shared>
struct Store {
  static HC_DEVICE bool run(Actor& actor) {
    store_relaxed<scope, shared>(actor.at[location], value);
    return true;
  }
};

template <u32 location, u32 into, Scope scope, bool shared>
struct Load {
  static HC_DEVICE bool run(Actor& actor) {
    actor.registers[into] = load_relaxed<scope, shared>(actor.at[location]);
    return true;
  }
};

template <u32 location, u32 into, Scope scope, bool shared>
struct Await {
  static HC_DEVICE bool run(Actor& actor) {
    u32 polls = actor.polls;
#pragma unroll 1
    do {
      Load<location, into, scope, shared>::run(actor);
    } while (actor.registers[into] == 0 && --polls != 0);
    return actor.registers[into] != 0;
  }
};

template <u32 location, u32 value>
struct PlainStore {
  static HC_DEVICE bool run(Actor& actor) {
    *actor.at[location] = value;
    return true;
  }
};

template <u32 location, u32 into>
struct PlainLoad {
  static HC_DEVICE bool run(Actor& actor) {
    actor.registers[into] = *actor.at[location];
    return true;
  }
};

#define HC_FENCE_STEP(fence)            \
  struct Call##fence {                  \
    static HC_DEVICE bool run(Actor&) { \
      fence();                          \
      return true;                      \
    }                                   \
  };
#define HC_FENCE_STEPS(scope)             \
  HC_FENCE_STEP(__llvm_fence_acq_##scope) \
  HC_FENCE_STEP(__llvm_fence_rel_##scope) \
  HC_FENCE_STEP(__llvm_fence_ar_##scope)  \
  HC_FENCE_STEP(__llvm_fence_sc_##scope)

#if HC_AMD
HC_FENCE_STEPS(sg)
#endif
HC_FENCE_STEPS(wg)
HC_FENCE_STEPS(dev)
HC_FENCE_STEPS(sys)
HC_FENCE_STEP(__threadfence_block)
HC_FENCE_STEP(__threadfence)
HC_FENCE_STEP(__threadfence_system)
HC_FENCE_STEP(__syncthreads)

template <class... Steps>
struct InOrder {
  static HC_DEVICE bool run(Actor& actor) { return (Steps::run(actor) && ...); }
};

template <class First, class... Rest>
HC_DEVICE void run_one_of(u32 index, Actor& actor) {
  if constexpr (sizeof...(Rest) != 0) {
    if (index != 0) return run_one_of<Rest...>(index - 1, actor);
  }
  First::run(actor);
}

template <class... Threads>
struct ByRole {
  static HC_DEVICE bool run(Actor& actor) {
    run_one_of<Threads...>(actor.role, actor);
    return true;
  }
};

// The harness.

HC_DEVICE u32 scramble(u32 bits) {
  bits *= 0x9e3779b1;
  return (bits ^ bits >> 15) * 0x85ebca6b >> 8;
}

HC_DEVICE void stress_stores(const Launch& launch, u32 key, u32 count) {
#pragma unroll 1
  for (; count != 0; --count) {
    store_relaxed<Scope::agent, false>(launch.scratch + scramble(key + count) % scratch_words, key);
  }
}

// Waits for the team's other waves, or for the CPU. Once that has failed, it never waits again:
// no outcome depends on the meeting, only the odds of seeing a weak one.
template <Scope scope>
HC_DEVICE void meet(const Launch& launch, const WaveRole& wave_role, u32 lane, u32 ticket,
                    u32& max_wait) {
  if (lane < launch.threads) {
    u32* const arrival = launch.arrivals + wave_role.team * max_threads + lane;
    if (lane == wave_role.role) store_relaxed<scope, false>(arrival, ticket);
    u32 polls = max_wait;
#pragma unroll 1
    while (polls != 0 && load_relaxed<scope, false>(arrival) < ticket) --polls;
    if (polls == 0) max_wait = 0;
  }
  gather_lanes();
}

template <bool one_wave, Scope meeting_scope, u32 shared_locations, class... Forms>
HC_DEVICE void run_litmus(const Launch& launch, u32 (&lds)[3][128]) {
  const u32 lanes = 1 << launch.lane_bits;
  const u32 lane = thread_x() & (lanes - 1);
  const u32 wave =
      block_x() * launch.waves_per_block + same_in_wave(thread_x() >> launch.lane_bits);
  const WaveRole wave_role = launch.wave_roles[wave];
  const u32 wave_key = launch.seed + wave * 0x10001;
  if (wave_role.role == stress_role) {
    return stress_stores(launch, wave_key + (lane << 20), launch.stress_rounds);
  }
  const u32 role = one_wave ? lane & 1 : same_in_wave(wave_role.role);
  const u32 place = one_wave ? (wave_role.role * lanes + lane) / 2 : lane ^ wave_role.lane_xor;
  u32 max_wait = launch.max_wait;

#pragma unroll 1
  for (u32 round = 0; round < launch.rounds; ++round) {
    const u32 instance = (round * launch.teams + wave_role.team) * lanes + place;
    const u32 unread = register_not_reached;
    Actor actor{role, launch.polls, {}, {unread, unread, unread, unread}};
    u32 ticket = launch.first_ticket + round;
#pragma unroll
    for (u32 k = 0; k < 3; ++k) {
      if (shared_locations >> k & 1) {
        actor.at[k] = &lds[k][wave_role.team % 2 * 64 + place];
        if (role == 0) *actor.at[k] = 0;
      } else {
        actor.at[k] = cell(launch, k, instance);
        // The next word is always 0. Reading it caches the location without a race.
        if (launch.warms >> k & 1) ticket += actor.at[k][1];
      }
    }
    if (shared_locations != 0) block_barrier();
    meet<meeting_scope>(launch, wave_role, lane, ticket, max_wait);
    delay(scramble(wave_key + round) & launch.jitter_mask);
    stress_stores(launch, instance * 8, launch.own_stress);

    run_one_of<Forms...>(launch.form, actor);

    gather_lanes();
#pragma unroll
    for (u32 k = 0; k < 4; ++k) {
      if (k < launch.register_count && launch.register_owners[k] == role) {
        launch.registers[k * launch.instances() + instance] = actor.registers[k];
      }
    }
    if (shared_locations != 0) block_barrier();
#pragma unroll
    for (u32 k = 0; k < 3; ++k) {
      if ((shared_locations >> k & 1) && role == 0) *cell(launch, k, instance) = *actor.at[k];
    }
  }
}

HC_DEVICE u32 digit_of(u32 value) {
  return value < digit_not_reached       ? value
         : value == register_not_reached ? digit_not_reached
                                         : digit_garbage;
}

}  // namespace hc

// Counts each instance's outcome, and makes its memory ready for the next launch.
HC_KERNEL void hc_count_outcomes(const hc::Launch launch) {
  using namespace hc;
  const u32 instance = (block_x() << launch.lane_bits) + thread_x();
  u32 outcome = 0;
  for (u32 k = launch.final_count; k-- != 0;) {
    outcome = outcome * outcome_base + digit_of(*cell(launch, launch.final_locations[k], instance));
  }
  for (u32 k = launch.register_count; k-- != 0;) {
    u32& value = launch.registers[k * launch.instances() + instance];
    outcome = outcome * outcome_base + digit_of(value);
    value = register_poison;
  }
  for (u32 k = 0; k < 3; ++k) *cell(launch, k, instance) = 0;
  count_one(launch.histograms + (block_x() & (launch.histogram_count - 1)) * outcome_count +
            outcome);
}

// [kernel]
HC_KERNEL void $NAME$(const hc::Launch launch) {
  using namespace hc;
  __attribute__((shared)) u32 lds[3][128];
  run_litmus<$ARGUMENTS$>(launch, lds);
}
