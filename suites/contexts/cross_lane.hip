// One cross-lane function on one type. Each site hides some of the thread's own operands behind
// constants. The tables are those of wave.hip, but `type` holds the loop's number of trips.

// [kernel]
#define $NAME$_SITE(site, constants)                                      \
  {                                                                       \
    constants;                                                            \
    int flag = 2;                                                         \
    hc::u64 bits = hc::bits_in($EXPRESSION$);                             \
    /* fault */                                                           \
    tables.answers[(site) * tables.threads + thread] = {bits, flag != 0}; \
  }

HC_KERNEL void $NAME$(const hc::Tables tables) {
  using T = $TYPE$;
  const hc::u32 thread = hc::thread_in(tables);
  const hc::Lane lane = tables.lanes[thread];
  if (lane.path == hc::Lane::returns_early) return;
  const T value = hc::bit_copy<T>(lane.value);
  const int argument = lane.argument, width = lane.width;
  const hc::Mask mask = tables.masks[thread];
#pragma unroll $UNROLLING$
  for (int trip = 0; trip < int(tables.type); ++trip) $NAME$_SITE(trip, const int argument = trip);
  $SITES$;
  if (mask != $FULL_MASK$) return;
  {
    const hc::Mask mask = $FULL_MASK$;
    $FULL_MASK_SITES$;
  }
}
