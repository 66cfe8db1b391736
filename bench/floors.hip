// The least that a device must do for all 2^32 sums of two halves. Thread x takes a row: one `a`.
HC_DEVICE hc::u32 sum_bits(hc::u32 a, hc::u32 b) {
  const __half sum = __hadd(hc::bit_copy<__half>(a), hc::bit_copy<__half>(b));
  const hc::u32 bits = hc::bit_copy<hc::u16>(sum);
  return (bits & 0x7fffu) > 0x7c00u ? 0x7e00u : bits;
}

HC_DEVICE hc::u64 quarter_digest(hc::u32 a, hc::u32 quarter) {
  hc::u64 digest = 0;
  HC_SWEEP_LOOP
  for (hc::u32 b = quarter * 16384, left = 16384; left != 0; ++b, --left) {
    digest += hc::u64(sum_bits(a, b)) * (2 * b + 1);
  }
  return digest;
}

// Block y takes a quarter of each row, so that a large device has threads enough.
HC_KERNEL void digest_sums(hc::u64* digests) {
  const hc::u32 a = hc::block_x() * 64 + hc::thread_x();
  digests[4 * a + hc::block_y()] = quarter_digest(a, hc::block_y());
}

#if HC_AMD
#define FETCH_ADD(to, value) HC_FETCH_ADD(to, value, HC_DEVICE_SCOPE)
#else
#define FETCH_ADD(to, value) atomicAdd(to, value)
#endif

// The threads of each compute unit take quarter rows from that unit's own counter until none is
// left, and add their digests to that unit's total.
HC_KERNEL void digest_sums_on_every_unit(hc::u32* counters, hc::u64* totals) {
  const hc::u32 unit = hc::unit_id();
  hc::u64 digest = 0;
  for (hc::u32 next = 0; (next = FETCH_ADD(&counters[unit], 1u)) < 4 * 65536;)
    digest += quarter_digest(next % 65536, next / 65536);
  FETCH_ADD(&totals[unit], digest);
}

// A block takes a row.
HC_KERNEL void store_sums(hc::u16* sums, hc::u32 first_a) {
  for (hc::u32 b = hc::thread_x(); b < 65536; b += 64) {
    sums[hc::block_x() * 65536 + b] = hc::u16(sum_bits(first_a + hc::block_x(), b));
  }
}
