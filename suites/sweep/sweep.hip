// The kernel behind every sweep. A thread takes one row of a grid and walks its columns; a case's
// operands are the row's words XOR the column's. All of them come from memory, so the optimiser
// knows nothing of their ranges. The harness only moves bits.
namespace hc {

// Mirrors SweepLaunch in kernel.hpp.
struct SweepLaunch {
  u32 rows;
  u32 columns;
  u32 columns_per_block;  // Block y takes the columns from y times this.
  u32 result_stride;      // From one row's results to the next row's.
};

// Results that a rule leaves free are replaced by one representative before they are digested.
HC_DEVICE u64 as_is(u64 bits) { return bits; }
HC_DEVICE u32 nan_f16(u32 bits) { return (bits & 0x7fffu) > 0x7c00u ? 0x7e00u : bits; }
HC_DEVICE u32 nan_f16x2(u32 bits) { return nan_f16(bits & 0xffffu) | nan_f16(bits >> 16) << 16; }
HC_DEVICE u32 nan_f32(u32 bits) { return (bits & 0x7fffffffu) > 0x7f800000u ? 0x7fc00000u : bits; }
HC_DEVICE u64 nan_f64(u64 bits) {
  return (bits & 0x7fffffffffffffffull) > 0x7ff0000000000000ull ? 0x7ff8000000000000ull : bits;
}
HC_DEVICE u32 zero_f16(u32 bits) { return bits == 0x8000u ? 0u : bits; }
HC_DEVICE u32 zero_f32(u32 bits) { return bits == 0x80000000u ? 0u : bits; }

template <class T>
HC_DEVICE T operand(u32 low, u32 high = 0) {
  return bit_copy<T>(u64(high) << 32 | low);
}

template <>
HC_DEVICE bool operand<bool>(u32 low, u32) {
  return (low & 1u) != 0;
}

// `Subject` is generated for each function. It gives the numbers of operand `words` and of result
// `planes`, a column's padded size, the `Stored` type, `call` and `plane`.
//
// One loop both digests and, if `results` is given, stores. A row that is read back thus gives its
// digest again, which shows whether a fault repeats.
template <class Subject>
HC_DEVICE void sweep(const u32* __restrict__ row_words, const u32* __restrict__ column_words,
                     u64* __restrict__ digests, typename Subject::Stored* __restrict__ results,
                     SweepLaunch launch) {
  struct alignas(Subject::column_size < 4 ? 8 : 16) Column {
    u32 word[Subject::column_size];  // The operand words, then a weight for each plane.
  };
  const u32 row = block_x() * 64 + thread_x();
  if (row >= launch.rows) return;

  u32 base[Subject::words];
#pragma unroll
  for (u32 w = 0; w < Subject::words; ++w) base[w] = row_words[row * Subject::words + w];

  const u32 first = block_y() * launch.columns_per_block;
  const u32 rest = launch.columns - first;
  const u32 count = rest < launch.columns_per_block ? rest : launch.columns_per_block;
  const Column* next = reinterpret_cast<const Column*>(column_words) + first;
  u64 next_result = u64(row) * launch.result_stride + first;
  u64 digest[Subject::planes] = {};
  HC_SWEEP_LOOP
  for (u32 left = count; left != 0; --left) {
    const Column column = *next++;
    u32 operands[Subject::words];
#pragma unroll
    for (u32 w = 0; w < Subject::words; ++w) operands[w] = base[w] ^ column.word[w];
    const typename Subject::Stored bits = Subject::call(operands);
    if (results != nullptr) results[next_result++] = bits;
#pragma unroll
    for (u32 p = 0; p < Subject::planes; ++p) {
      digest[p] += u64(Subject::plane(bits, p)) * column.word[Subject::words + p];
    }
  }
#pragma unroll
  for (u32 p = 0; p < Subject::planes; ++p) {
    digests[(u64(block_y()) * Subject::planes + p) * launch.rows + row] = digest[p];
  }
}

}  // namespace hc
