// A grid with as many blocks along one axis as the device allows, and two threads in each. The
// second thread of the last block, and of every `stride`th before it, records what it is told of
// its place.
#if HC_AMD
// The vendor's header declares this one only under __HIP_HCC_COMPAT_MODE__.
extern "C" __attribute__((device)) __SIZE_TYPE__ __ockl_get_global_id(unsigned);
#endif

// [kernel]
HC_KERNEL void hc_largest_grid_$AXIS$(hc::u64* records, hc::u32 last, hc::u32 stride,
                                      hc::u32 count) {
  const hc::u32 from_last = last - hc::block_$AXIS$();
  if (from_last % stride != 0 || from_last / stride >= count || hc::thread_$AXIS$() != 1) return;
  hc::u64* next = records + from_last / stride * $READINGS$;
  $STORES$;
  /* fault */
}
