// Calls one cross-lane function in every thread, with operands and control flow from a table.
namespace hc {

#if HC_AMD
using Mask = u64;
HC_DEVICE u32 lanes_in_full_ballot() { return __builtin_popcountll(__ballot(1)); }
#else
using Mask = u32;
HC_DEVICE u32 lanes_in_full_ballot() { return __popc(__ballot_sync(0xffffffff, 1)); }
#endif

HC_DEVICE u32 thread_in(const Tables& tables) {
  const auto& block = tables.block;
  return ((block_x() * block[2] + thread_z()) * block[1] + thread_y()) * block[0] + thread_x();
}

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

// Each thread stores its value, and after `synchronise` reads that of the thread `distance` on.
template <class Synchronise>
HC_DEVICE u64 passed_through_shared(const Tables& tables, u64 value, int distance,
                                    Synchronise synchronise) {
  __attribute__((shared)) u64 slots[1024];
  const u32 own = (thread_z() * tables.block[1] + thread_y()) * tables.block[0] + thread_x();
  slots[own] = value;
  synchronise();
  return slots[own + distance];
}

template <class Flow, class First, class... Rest>
HC_DEVICE void run_with_type(u32 index, const Tables& tables, u32 thread, const Lane& lane) {
  if constexpr (sizeof...(Rest) != 0) {
    if (index != 0) return run_with_type<Flow, Rest...>(index - 1, tables, thread, lane);
  }
  Flow::template run<First>(tables, thread, lane);
}

}  // namespace hc

// [kernel]
struct $NAME$_flow {
  template <class T>
  static HC_DEVICE void run(const hc::Tables& tables, hc::u32 thread, const hc::Lane& lane) {
    const int argument = lane.argument, width = lane.width;
    hc::u32 site = 0;
    $FLOW$;
  }
};

HC_KERNEL void $NAME$(const hc::Tables tables) {
  const hc::u32 thread = hc::thread_in(tables);
  const hc::Lane lane = tables.lanes[thread];
  if (lane.path == hc::Lane::returns_early) return;
  hc::run_with_type<$NAME$_flow, $TYPES$>(tables.type, tables, thread, lane);
}

// [call]
// This is put in as text, since a wrapper's parameter could not be left unset.
{
  const hc::u32 slot = site * tables.threads + thread;
  const hc::Mask mask = tables.masks[slot];
  int flag = 2;
  hc::u64 bits = hc::bits_in($EXPRESSION$);
  /* fault */
  tables.answers[slot] = hc::Answer{bits, flag != 0};
}

// [once]
const T value = hc::bit_copy<T>(lane.value);
$CALL$;

// [diverging]
// The same call before a branch, in each arm, in a loop that lanes leave one by one, and after.
const T value = hc::bit_copy<T>(lane.value);
$CALL$;
if (lane.path == hc::Lane::first_arm) {
  site = 1;
  $CALL$;
} else {
  site = 2;
  $CALL$;
}
for (hc::u32 trip = 0; trip < lane.trips; ++trip) {
  site = 3 + trip;
  $CALL$;
}
site = 3 + hc::Lane::max_trips;
$CALL$;

// [unset]
// A compiler that takes the unset value for undefined behaviour sends every lane down the branch.
T value;
if (lane.path == hc::Lane::first_arm) {
  value = hc::bit_copy<T>(lane.value);
  tables.answers[tables.threads + thread] = hc::Answer{1, 1};
}
$CALL$;
