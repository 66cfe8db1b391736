// Three votes with nothing between them, so that one can overwrite another's state. Vote k is on
// `argument` in the threads whose `value` has bit k, and on 0 in the others.

// [kernel]
HC_KERNEL void hc$VOTE$(const hc::Tables tables) {
  const hc::u32 thread = hc::thread_in(tables);
  const hc::Lane lane = tables.lanes[thread];
  const int first = $VOTE$(lane.value & 1 ? lane.argument : 0);
  const int second = $VOTE$(lane.value & 2 ? lane.argument : 0);
  const int third = $VOTE$(lane.value & 4 ? lane.argument : 0);
  tables.answers[thread].bits = hc::u32(first);
  tables.answers[tables.threads + thread].bits = hc::u32(second);
  tables.answers[2 * tables.threads + thread].bits = hc::u32(third);
}
