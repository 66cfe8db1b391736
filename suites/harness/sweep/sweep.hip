// The kernel behind every sweep. A thread takes one row of a grid and walks its columns; a case's
// operands are the row's words XOR the column's. All of them come from memory, so the optimiser
// knows nothing of their ranges. The harness only moves bits.
namespace hc {

template <class Unit, u32 count>
struct alignas(count % 2 == 0 ? 2 * sizeof(Unit) : sizeof(Unit)) Units {
  Unit at[count];
};

template <class T, class... Word>
HC_DEVICE T operand(Word... words) {
  return bit_copy<T>(Units<u32, sizeof...(Word)>{{words...}});
}

template <>
HC_DEVICE bool operand<bool>(u32 word) {
  return (word & 1u) != 0;
}

// It lies within two words. Units of 16 bits come only singly.
template <u32 offset, u32 width, class Stored>
HC_DEVICE auto field(const Stored& stored) {
  constexpr u32 word = offset / 32, shift = offset % 32;
  if constexpr (shift + width <= 32) {
    return u32(stored.at[word]) >> shift & ~0u >> (32 - width);
  } else {
    return (u64(stored.at[word + 1]) << 32 | stored.at[word]) >> shift & ~0ull >> (64 - width);
  }
}

// Results that count as equal are replaced by one of them before they are digested. The arguments
// are those of an EquivalenceClass.
template <u64 mask, u64 lowest, u64 highest, u64 representative, class Word>
HC_DEVICE Word canonical(Word bits) {
#if HC_NVIDIA
  // A multiplication drops the same bits as the mask, and there the logic unit is the busier one.
  static_assert((mask & (mask + 1)) == 0, "the mask is not of the low bits");
  constexpr Word scale = sizeof(Word) == 4 ? Word((1ull << 32) / (Word(mask) + 1ull)) : 1;
#else
  constexpr Word scale = 1;
#endif
  const Word masked = scale == 1 ? bits & Word(mask) : bits * scale;
  const bool above_lowest = lowest == 0 || masked > Word(lowest - 1) * scale;
  const bool below_highest = highest == mask || masked <= Word(highest) * scale;
  return above_lowest && below_highest ? Word(representative) : bits;
}

template <class Subject>
struct alignas(Subject::column_size < 4 ? 8 : 16) Column {
  u32 word[Subject::column_size];  // The operand words, then a weight for each digest word.
};

// `Subject` is the section of that name below. One loop both digests and, if `results` is given,
// stores. A row that is read back thus gives its digest again, which shows whether a fault repeats.
template <class Subject>
HC_DEVICE Units<u64, Subject::digest_words> digest_row(
    const u32* __restrict__ row, const Column<Subject>* __restrict__ next, u32 count,
    typename Subject::Stored* __restrict__ results, u64 next_result) {
  constexpr u32 words = Subject::operand_words;
  u32 base[words];
#pragma unroll
  for (u32 w = 0; w < words; ++w) base[w] = row[w];

  Units<u64, Subject::digest_words> digest{};
  HC_SWEEP_LOOP
  for (u32 left = count; left != 0; --left) {
    const Column<Subject> column = *next++;
    u32 operands[words];
#pragma unroll
    for (u32 w = 0; w < words; ++w) operands[w] = base[w] ^ column.word[w];
    const typename Subject::Stored stored = Subject::call(operands);
    if (results != nullptr) results[next_result++] = stored;
    const auto values = Subject::canonical_words(stored);
#pragma unroll
    for (u32 d = 0; d < Subject::digest_words; ++d) {
      digest.at[d] += u64(values.at[d]) * column.word[words + d];
    }
  }
  return digest;
}

template <class Subject>
HC_DEVICE void sweep(const u32* __restrict__ row_words, const u32* __restrict__ column_words,
                     u64* __restrict__ digests, typename Subject::Stored* __restrict__ results,
                     SweepLaunch launch) {
  const u32 row = block_x() * sweep_block_threads + thread_x();
  if (row >= launch.rows) return;

  const u32 first = block_y() * launch.columns_per_block;
  const u32 rest = launch.columns - first;
  const auto digest =
      digest_row<Subject>(row_words + row * Subject::operand_words,
                          reinterpret_cast<const Column<Subject>*>(column_words) + first,
                          rest < launch.columns_per_block ? rest : launch.columns_per_block,
                          results, u64(row) * launch.result_stride + first);
#pragma unroll
  for (u32 d = 0; d < Subject::digest_words; ++d) {
    digests[(u64(block_y()) * Subject::digest_words + d) * launch.rows + row] = digest.at[d];
  }
}

}  // namespace hc

// [subject]
struct $NAME$_subject {
  static constexpr hc::u32 operand_words = $OPERAND_WORDS$;
  static constexpr hc::u32 digest_words = $DIGEST_WORDS$;
  static constexpr hc::u32 column_size = $COLUMN_SIZE$;
  using Stored = $STORED$;

  static HC_DEVICE Stored call(const hc::u32* w) {
    $STATEMENTS$;
    Stored stored{{$STORED_UNITS$}};
    /* fault */
    return stored;
  }
  static HC_DEVICE hc::Units<hc::u32, digest_words> canonical_words(const Stored& stored) {
    return {{$CANONICAL_WORDS$}};
  }
};

// [kernel]
HC_KERNEL void $NAME$(const hc::u32* __restrict__ rows, const hc::u32* __restrict__ columns,
                      hc::u64* __restrict__ digests, $NAME$_subject::Stored* __restrict__ results,
                      hc::SweepLaunch launch) {
  hc::sweep<$NAME$_subject>(rows, columns, digests, results, launch);
}
