// Each thread writes a word of shared memory, and after the barrier reads that of the thread half a
// block away.
HC_KERNEL void hc_barrier(const hc::Tables tables) {
  __attribute__((shared)) volatile hc::u64 words[1024];
  const hc::u32 thread = hc::thread_in(tables);
  const hc::u32 size = tables.block[0] * tables.block[1] * tables.block[2];
  words[thread % size] = tables.lanes[thread].value;
  __syncthreads();
  hc::u64 bits = words[(thread + size / 2) % size];
  /* fault */
  tables.answers[thread].bits = bits;
}
