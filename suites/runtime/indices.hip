// Every thread records what a subject says of it, in a place that the hardware's own registers
// give.
namespace rig {

struct Reading {
  u64 x, y, z;
};

#if defined(HC_AMD)

HC_DEVICE Reading hardware_thread() { return {thread_x(), thread_y(), thread_z()}; }
HC_DEVICE Reading hardware_block() { return {block_x(), block_y(), block_z()}; }

#else

HC_DEVICE Reading hardware_thread() {
  u32 x, y, z;
  asm("mov.u32 %0, %%tid.x; mov.u32 %1, %%tid.y; mov.u32 %2, %%tid.z;" : "=r"(x), "=r"(y), "=r"(z));
  return {x, y, z};
}
HC_DEVICE Reading hardware_block() {
  u32 x, y, z;
  asm("mov.u32 %0, %%ctaid.x; mov.u32 %1, %%ctaid.y; mov.u32 %2, %%ctaid.z;"
      : "=r"(x), "=r"(y), "=r"(z));
  return {x, y, z};
}

#endif

HC_DEVICE bool within(Reading at, const u32 (&size)[3]) {
  return at.x < size[0] && at.y < size[1] && at.z < size[2];
}

HC_DEVICE u32 flattened(Reading at, const u32 (&size)[3]) {
  return (u32(at.z) * size[1] + u32(at.y)) * size[0] + u32(at.x);
}

HC_DEVICE void record(const IndexLaunch& launch, bool found, Reading first, Reading second) {
  const Reading thread = hardware_thread();
  const Reading block = hardware_block();
  if (!within(thread, launch.block) || !within(block, launch.grid)) return;
  const u32 threads = launch.block[0] * launch.block[1] * launch.block[2];
  const u32 index = flattened(block, launch.grid) * threads + flattened(thread, launch.block);
  Reading* const readings = reinterpret_cast<Reading*>(launch.records) + 2 * index;
  readings[0] = first;
  readings[1] = second;
  if (index == 0) *launch.found = found;
}

// Asks with constant dimensions, and then with variable ones.
template <class Ask>
HC_DEVICE void record_answers(const IndexLaunch& launch, bool found, Ask ask) {
  record(launch, found, {ask(0u), ask(1u), ask(2u)},
         {ask(launch.axis[0]), ask(launch.axis[1]), ask(launch.axis[2])});
}

}  // namespace rig

#if defined(HC_AMD)
// The vendor's header declares this one only under __HIP_HCC_COMPAT_MODE__.
extern "C" __attribute__((device)) __SIZE_TYPE__ __ockl_get_global_id(unsigned);
#endif

// [variable]
HC_KERNEL void hc_index_$SUBJECT$(hc::IndexLaunch launch) {
  const dim3 whole = $SUBJECT$;
  rig::record(launch, true, {$SUBJECT$.x, $SUBJECT$.y, $SUBJECT$.z}, {whole.x, whole.y, whole.z});
}

// [macros]
HC_KERNEL void hc_index_$SUBJECT$(hc::IndexLaunch launch) {
#if defined($SUBJECT$_x) && defined($SUBJECT$_y) && defined($SUBJECT$_z)
  rig::record(launch, true, {$SUBJECT$_x, $SUBJECT$_y, $SUBJECT$_z}, {});
#else
  rig::record(launch, false, {}, {});
#endif
}

// [function]
HC_KERNEL void hc_index_$SUBJECT$(hc::IndexLaunch launch) {
  rig::record_answers(launch, true, [](unsigned dimension) { return $SUBJECT$(dimension); });
}

// [legacy]
template <class Dimension>
HC_DEVICE auto ask_$SUBJECT$(Dimension dimension, int)
    -> decltype($SUBJECT$(dimension), hc::u32()) {
  return $SUBJECT$(dimension);
}
HC_DEVICE hc::u64 ask_$SUBJECT$(unsigned dimension, long) { return $SUCCESSOR$(dimension); }

HC_KERNEL void hc_index_$SUBJECT$(hc::IndexLaunch launch) {
  rig::record_answers(launch, rig::same<decltype(ask_$SUBJECT$(0u, 0)), hc::u32>,
                      [](unsigned dimension) { return ask_$SUBJECT$(dimension, 0); });
}

// [dim3]
HC_KERNEL void hc_dim3(rig::Io io) {
  const unsigned a = unsigned(io.input()), b = unsigned(io.input() >> 32), c = a ^ b;
  const dim3 none, one(a), two(a, b), three(a, b, c);
  const dim3 converted = a;
  dim3 changed = three;
  changed.y = ~b;
  io.put(none.x, none.y, none.z, one.x, one.y, one.z, two.x, two.y, two.z, three.x, three.y,
         three.z, converted.x, converted.z, changed.x, changed.y, sizeof(dim3), alignof(dim3),
         rig::same<decltype(dim3::x), unsigned> && rig::same<decltype(dim3::y), unsigned> &&
             rig::same<decltype(dim3::z), unsigned>);
}

// [warpSize]
HC_KERNEL void hc_warpSize(rig::Io io) {
  const int size = warpSize;
  io.put(size, rig::hardware_lane());
}
