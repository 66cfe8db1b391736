// Calls one cross-lane function in every thread, with operands and control flow from a table.
namespace hc {

#if HC_AMD
using Mask = u64;
HC_DEVICE u32 thread_y() { return __builtin_amdgcn_workitem_id_y(); }
HC_DEVICE u32 thread_z() { return __builtin_amdgcn_workitem_id_z(); }
HC_DEVICE u32 lanes_in_full_ballot() { return __builtin_popcountll(__ballot(1)); }
#else
using Mask = u32;
HC_DEVICE u32 thread_y() { return threadIdx.y; }
HC_DEVICE u32 thread_z() { return threadIdx.z; }
HC_DEVICE u32 lanes_in_full_ballot() { return __popc(__ballot_sync(0xffffffff, 1)); }
#endif

// Whether the headers declare a function. Its operand is a template's, so that a name that is not
// declared is no error.
#if HC_AMD
#define HC_DETECT(name, ...)                                                             \
  template <class M>                                                                     \
  __attribute__((device)) auto detect##name(int) -> decltype(name(__VA_ARGS__), char()); \
  template <class M>                                                                     \
  __attribute__((device)) long detect##name(long);
#define HC_HAS(name) (sizeof(hc::detect##name<hc::Mask>(0)) == 1)
HC_DETECT(__ballot_sync, M(), 1)
HC_DETECT(__shfl_sync, M(), 1, 0)
HC_DETECT(__match_any_sync, M(), 1)
#define HC_HAS_SYNC_FORMS (HC_HAS(__ballot_sync) || HC_HAS(__shfl_sync) || HC_HAS(__match_any_sync))
#else
#define HC_HAS_SYNC_FORMS true
#endif

// These three mirror jobs.hpp, which explains them.
struct Lane {
  u64 value;
  int argument, width;
  u16 path, trips;
  u32 group;
};

struct Answer {
  u64 bits, flag;
};

struct Tables {
  const Lane* lanes;
  const u64* masks;
  Answer* answers;
  u32 threads, type, block[3];

  HC_DEVICE u32 thread() const {
    return ((block_x() * block[2] + thread_z()) * block[1] + thread_y()) * block[0] + thread_x();
  }
};

template <class T>
HC_DEVICE u64 bits_in(const T& value) {
  if constexpr (sizeof(T) == 1)
    return bit_copy<u8>(value);
  else if constexpr (sizeof(T) == 2)
    return bit_copy<u16>(value);
  else if constexpr (sizeof(T) == 4)
    return bit_copy<u32>(value);
  else
    return bit_copy<u64>(value);
}

template <class Flow, class First, class... Rest>
HC_DEVICE void run_with_type(u32 index, const Tables& tables, u32 thread, const Lane& lane) {
  if constexpr (sizeof...(Rest) != 0) {
    if (index != 0) return run_with_type<Flow, Rest...>(index - 1, tables, thread, lane);
  }
  Flow::template run<First>(tables, thread, lane);
}

}  // namespace hc

// The call is a macro argument, since a wrapper's parameter could not be left unset. It may use
// `mask`, `value`, `argument`, `width` and `flag`.
#define HC_CALL_AT(site, call)                             \
  {                                                        \
    const hc::u32 slot = (site) * tables.threads + thread; \
    const hc::Mask mask = tables.masks[slot];              \
    int flag = 2;                                          \
    const hc::u64 bits = hc::bits_in(call);                \
    tables.answers[slot] = hc::Answer{bits, flag != 0};    \
  }

#define HC_FLOW_ONCE(call)                     \
  const T value = hc::bit_copy<T>(lane.value); \
  HC_CALL_AT(0, call)

// The same call before a branch, in each arm, in a loop that lanes leave one by one, and after.
#define HC_FLOW_DIVERGING(call)                                                \
  HC_FLOW_ONCE(call)                                                           \
  if (lane.path == 1)                                                          \
    HC_CALL_AT(1, call)                                                        \
  else                                                                         \
    HC_CALL_AT(2, call)                                                        \
  for (hc::u32 trip = 0; trip < lane.trips; ++trip) HC_CALL_AT(3 + trip, call) \
  HC_CALL_AT(6, call)

// A compiler that takes the unset value for undefined behaviour sends every lane down the branch.
#define HC_FLOW_UNSET(call)                                     \
  T value;                                                      \
  if (lane.path == 1) {                                         \
    value = hc::bit_copy<T>(lane.value);                        \
    tables.answers[tables.threads + thread] = hc::Answer{1, 1}; \
  }                                                             \
  HC_CALL_AT(0, call)

#define HC_WARP(name, flow, call, ...)                                                          \
  struct name##_flow {                                                                          \
    template <class T>                                                                          \
    static HC_DEVICE void run(const hc::Tables& tables, hc::u32 thread, const hc::Lane& lane) { \
      const int argument = lane.argument, width = lane.width;                                   \
      flow(call)                                                                                \
    }                                                                                           \
  };                                                                                            \
  HC_KERNEL void name(const hc::Tables tables) {                                                \
    const hc::u32 thread = tables.thread();                                                     \
    const hc::Lane lane = tables.lanes[thread];                                                 \
    if (lane.path == 0) return;                                                                 \
    hc::run_with_type<name##_flow, __VA_ARGS__>(tables.type, tables, thread, lane);             \
  }

// Three votes with nothing between them, so that one can overwrite another's state. Vote k is on
// `argument` in the threads whose `value` has bit k, and on 0 in the others.
#define HC_BLOCK_VOTE(name, vote)                                      \
  HC_KERNEL void name(const hc::Tables tables) {                       \
    const hc::u32 thread = tables.thread();                            \
    const hc::Lane lane = tables.lanes[thread];                        \
    const int first = vote(lane.value & 1 ? lane.argument : 0);        \
    const int second = vote(lane.value & 2 ? lane.argument : 0);       \
    const int third = vote(lane.value & 4 ? lane.argument : 0);        \
    tables.answers[thread].bits = hc::u32(first);                      \
    tables.answers[tables.threads + thread].bits = hc::u32(second);    \
    tables.answers[2 * tables.threads + thread].bits = hc::u32(third); \
  }
