// One value function, called as real code calls it. `Subject` is that of sweep.hip.
namespace hc {

#if HC_AMD
#define HC_ANY_BLOCK_SIZE
#else
#define HC_ANY_BLOCK_SIZE __launch_bounds__(1024)
#endif

HC_DEVICE u32 thread_in(const Shape& shape) {
  const u32 block = (block_z() * shape.grid[1] + block_y()) * shape.grid[0] + block_x();
  return ((block * shape.block[2] + thread_z()) * shape.block[1] + thread_y()) * shape.block[0] +
         thread_x();
}

// Sums that every other rounding mode, and flushing, would change. A function must leave those
// modes as it found them.
template <class Real, class Bits>
HC_DEVICE u64 sums_with(const volatile Real* terms) {
  const Real one = terms[0], part = terms[1], tiny = terms[2];
  return u64(bit_copy<Bits>(one + part)) + 3 * u64(bit_copy<Bits>(-one - part)) +
         9 * u64(bit_copy<Bits>(tiny + tiny));
}

HC_DEVICE u64 probe_float_modes(const volatile ModeTerms* terms) {
  return sums_with<float, u32>(terms->floats) + 27 * sums_with<double, u64>(terms->doubles);
}

template <class Subject, class... Word>
HC_DEVICE typename Subject::Stored call_on(Word... words) {
  const u32 operands[] = {u32(words)...};
  return Subject::call(operands);
}

}  // namespace hc

// [kernels]
// In blocks of any shape, and in a branch within a loop that lanes leave one by one.
HC_KERNEL void HC_ANY_BLOCK_SIZE $NAME$_blocks(const hc::u32* __restrict__ operands,
                                               $NAME$_subject::Stored* __restrict__ results,
                                               const hc::ThreadCalls* __restrict__ calls,
                                               hc::Shape shape) {
  const hc::ThreadCalls own = calls[hc::thread_in(shape)];
  hc::u32 i = own.first;
  for (hc::u32 trips = own.trips; trips > 1; trips >>= 1) {
    if ((trips & 1) == 0) continue;
    results[i] = $NAME$_subject::call(operands + i * $NAME$_subject::operand_words);
    /* fault in blocks */
    ++i;
  }
}

// The compiler knows that all lanes have the same operands, and may use a scalar unit.
HC_KERNEL void $NAME$_uniform(const hc::u32* __restrict__ operands,
                              $NAME$_subject::Stored* __restrict__ results,
                              const hc::ModeTerms* terms, volatile hc::u64* mode_probes) {
  const hc::u32 i = hc::block_x();
  mode_probes[2 * i] = hc::probe_float_modes(terms);
  results[i] = $NAME$_subject::call(operands + i * $NAME$_subject::operand_words);
  /* fault in uniform */
  mode_probes[2 * i + 1] = hc::probe_float_modes(terms);
}

// Each operand has an array of its own, so that neighbouring calls can become packed instructions.
HC_KERNEL void $NAME$_loop(const hc::u32* __restrict__ arrays,
                           $NAME$_subject::Stored* __restrict__ results, hc::u32 cases,
                           hc::u32 trips) {
  const hc::u64 first = (hc::block_x() * 64 + hc::thread_x()) * trips;
  $ARRAYS$;
#pragma unroll 2
  for (hc::u64 i = first; i < first + trips; ++i) {
    results[i] = hc::call_on<$NAME$_subject>($ELEMENTS$);
    /* fault in loop */
  }
}

HC_KERNEL void $NAME$_constants(const hc::u32* __restrict__ operands,
                                $NAME$_subject::Stored* __restrict__ results) {
  using S = $NAME$_subject;
  const hc::u32 i = hc::thread_x();
  const hc::u32* const w = operands + i * S::operand_words;
  $PARTLY_CONSTANT$;
  if (i != 0) return;
  $ALL_CONSTANT$;
  /* fault in constants */
}
