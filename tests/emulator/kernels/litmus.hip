// Litmus tests, one instance a lane. The test also reads the shapes from this file.
namespace litmus {

struct Shape {
  const char* name;
  // "x1" stores 1 in x, and "x?" loads it. A fence goes between a thread's two accesses.
  const char* threads[4];
  // The weak outcome: what the loads give, in order, and the final x and y ('*' for any).
  const char* weak;
};

constexpr Shape shapes[] = {
    {"MP", {"x1y1", "y?x?", "", ""}, "10**"},
    {"ISA2", {"x1y1", "y?z1", "z?x?", ""}, "110**"},
    {"SB", {"x1y?", "y1x?", "", ""}, "00**"},
    {"LB", {"x?y1", "y?x1", "", ""}, "11**"},
    {"S", {"x2y1", "y?x1", "", ""}, "12*"},
    {"R", {"x1y1", "y2x?", "", ""}, "0*2"},
    {"2+2W", {"x1y2", "y1x2", "", ""}, "11"},
    {"WRC", {"x1", "x?y1", "y?x?", ""}, "110**"},
    {"IRIW", {"x1", "y1", "x?y?", "y?x?"}, "1010**"},
    {"CoRR", {"x1", "x?x?", "", ""}, "10**"},
    {"CoWW", {"x1x2", "", "", ""}, "1*"},
    {"CoRW", {"x?x1", "x2", "", ""}, "22*"},
};
constexpr unsigned message_shapes =
    2;  // The first ones, in which x is data and the rest are flags.
constexpr unsigned ordering_shapes = 9;  // Those after them test coherence, and need no fence.
constexpr unsigned all_shapes = sizeof(shapes) / sizeof(Shape);

struct Instance {
  unsigned variables[3];
  unsigned loaded[4][2];
};

#ifdef HC_AMD

enum Fence { none, workgroup, agent, agent_acquire, agent_release };

template <Fence Kind>
HC_DEVICE void fence() {
  if (Kind == workgroup) __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup");
  if (Kind == agent) __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent");
  if (Kind == agent_acquire) __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
  if (Kind == agent_release) __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent");
  asm volatile("" ::: "memory");
}

// Scopes of x and of the other variables; fences of the first thread and of the others.
template <int DataScope, int FlagScope, Fence First, Fence Others>
struct Variant {
  template <char Name, char Value>
  static HC_DEVICE unsigned access(Instance& instance) {
    constexpr int scope = Name == 'x' ? DataScope : FlagScope;
    unsigned* variable = &instance.variables[Name - 'x'];
    if (Value == '?') return __hip_atomic_load(variable, __ATOMIC_RELAXED, scope);
    __hip_atomic_store(variable, unsigned(Value - '0'), __ATOMIC_RELAXED, scope);
    return 0;
  }

  // Runs thread `wanted % 4` of shape `wanted / 4`.
  template <unsigned Candidates>
  static HC_DEVICE void run(unsigned wanted, Instance& instance) {
    constexpr unsigned role = (Candidates - 1) % 4;
    constexpr const char* text = shapes[(Candidates - 1) / 4].threads[role];
    if constexpr (text[0] != 0) {
      if (wanted == Candidates - 1) {
        const unsigned first = access<text[0], text[1]>(instance);
        if constexpr (text[2] != 0) {
          fence<role == 0 ? First : Others>();
          instance.loaded[role][1] = access<text[2], text[3]>(instance);
        }
        instance.loaded[role][0] = first;
        return;
      }
    }
    if constexpr (Candidates > 1) run<Candidates - 1>(wanted, instance);
  }
};

// Each 64 threads play one role of 64 instances.
#define LITMUS(name, shape_count, ...)                                                           \
  HC_KERNEL void name(Instance* instances, unsigned shape, unsigned roles_per_block) {           \
    const unsigned group =                                                                       \
        __builtin_amdgcn_readfirstlane(hc::block_x() * roles_per_block + hc::thread_x() / 64);   \
    Variant<__VA_ARGS__>::run<4 * shape_count>(4 * shape + group % 4,                            \
                                               instances[group / 4 * 64 + hc::thread_x() % 64]); \
  }

constexpr int plain = __HIP_MEMORY_SCOPE_SINGLETHREAD;  // Compiles to an ordinary access.
constexpr int block = __HIP_MEMORY_SCOPE_WORKGROUP;
constexpr int device = __HIP_MEMORY_SCOPE_AGENT;

LITMUS(unfenced, all_shapes, device, device, none, none)
LITMUS(fenced, ordering_shapes, device, device, agent, agent)
LITMUS(block_unfenced, all_shapes, block, block, none, none)
LITMUS(block_fenced, ordering_shapes, block, block, workgroup, workgroup)
LITMUS(data_fenced, message_shapes, plain, device, agent, agent)
LITMUS(data_release_acquire, 1, plain, device, agent_release, agent_acquire)
LITMUS(data_block_fenced, message_shapes, plain, block, workgroup, workgroup)
LITMUS(data_narrow_fences, 1, plain, device, workgroup, workgroup)
LITMUS(data_narrow_first, message_shapes, plain, device, workgroup, agent)
LITMUS(data_acquires_only, 1, plain, device, agent_acquire, agent_acquire)
LITMUS(data_releases_only, 1, plain, device, agent_release, agent_release)

// MP within a block, with x in shared memory. The reader loads x only once it has seen y.
template <Fence Writer>
HC_DEVICE void pass_shared_data(Instance* instances) {
  __attribute__((shared)) unsigned data[64];
  const unsigned role = hc::thread_x() / 64;
  unsigned* x = &data[hc::thread_x() % 64];
  Instance& instance = instances[hc::block_x() * 64 + hc::thread_x() % 64];
  if (role == 0) *x = 0;
  fence<workgroup>();
  __builtin_amdgcn_s_barrier();
  fence<workgroup>();
  if (role == 0) {
    __hip_atomic_store(x, 1, __ATOMIC_RELAXED, block);
    fence<Writer>();
    __hip_atomic_store(&instance.variables[1], 1, __ATOMIC_RELAXED, block);
    return;
  }
  for (unsigned tries = 0; role == 1 && tries < 8; ++tries) {
    if (__hip_atomic_load(&instance.variables[1], __ATOMIC_RELAXED, block) == 0) continue;
    fence<workgroup>();
    instance.loaded[1][1] = __hip_atomic_load(x, __ATOMIC_RELAXED, block);
    instance.loaded[1][0] = 1;
    return;
  }
}

HC_KERNEL void shared_fenced(Instance* all, unsigned, unsigned) {
  pass_shared_data<workgroup>(all);
}
HC_KERNEL void shared_unfenced(Instance* all, unsigned, unsigned) { pass_shared_data<none>(all); }

#endif

}  // namespace litmus
