// The kernel that runs a sweep on chosen compute units. No launch can choose a unit, so each wave
// asks the hardware where it is, and takes tasks from the queue of that SIMD until none is left.
// All lanes of a wave stay active throughout.
namespace hc {

#if HC_AMD
HC_DEVICE u32 from_first_lane(u32 value) { return __builtin_amdgcn_readfirstlane(value); }
HC_DEVICE u32 fetch_add(u32* to, u32 value) { return HC_FETCH_ADD(to, value, HC_DEVICE_SCOPE); }
#else
HC_DEVICE u32 from_first_lane(u32 value) { return __shfl_sync(0xffffffff, value, 0); }
HC_DEVICE u32 fetch_add(u32* to, u32 value) { return atomicAdd(to, value); }
#endif

HC_DEVICE u32 current_simd() { return from_first_lane(4 * unit_id() + simd_id()); }

template <class Subject>
HC_DEVICE void screen(const u32* __restrict__ row_words, const u32* __restrict__ column_words,
                      u64* __restrict__ digests, typename Subject::Stored* __restrict__ results,
                      const ScreenLaunch& launch) {
  const u32 lane = thread_x() & (launch.lanes - 1);
  const auto* columns = reinterpret_cast<const Column<Subject>*>(column_words);
  for (u32 simd = current_simd(); simd < launch.simds; simd = current_simd()) {
    // Every lane adds, since a branch on the lane here invites the optimiser to split the loop.
    const u32 taken = from_first_lane(fetch_add(&launch.queues[simd].next, lane == 0));
    if (taken >= launch.queues[simd].end) return;
    const Task task = launch.tasks[taken];
    const u32* row = row_words + (task.tile * launch.lanes + lane) * Subject::operand_words;

    Units<u64, Subject::digest_words> digest;
    if (launch.result_rows == nullptr) {
      digest = digest_row<Subject>(row, columns, launch.columns, nullptr, 0);
    } else {
      const u32 result_row = launch.result_rows[task.number * launch.lanes + lane];
      digest = digest_row<Subject>(row, columns, launch.columns, results,
                                   u64(result_row) * launch.result_stride);
    }
#pragma unroll
    for (u32 d = 0; d < Subject::digest_words; ++d) {
      digests[(task.number * Subject::digest_words + d) * launch.lanes + lane] = digest.at[d];
    }
    // A driver may move a wave to another unit at any time.
    launch.ran_in[task.number] = current_simd() == simd ? simd : no_simd;
  }
}

}  // namespace hc

// Marks each SIMD that a wave of the launch reaches. The delay makes blocks spread out.
HC_KERNEL void hc_find_simds(volatile hc::u32* seen, hc::u32 delay) {
  for (hc::u32 turn = 0; turn <= delay; ++turn) {
    const hc::u32 simd = hc::current_simd();
    if (simd < hc::max_simds) seen[simd] = 1;
  }
}

// [kernel]
HC_KERNEL void $NAME$(const hc::u32* __restrict__ rows, const hc::u32* __restrict__ columns,
                      hc::u64* __restrict__ digests, $NAME$_subject::Stored* __restrict__ results,
                      hc::ScreenLaunch launch) {
  hc::screen<$NAME$_subject>(rows, columns, digests, results, launch);
}
