namespace hc {

constexpr u32 screen_block_threads = 256;

// The SIMDs of a device are numbered as 4 * unit_id() + simd_id().
constexpr u32 max_simds = 4 << 12;
constexpr u32 no_simd = ~0u;

// A tile has a row for each lane of a wave. A task is to run one tile on one SIMD.
struct Task {
  u32 tile;
  u32 number;  // It says where the task's digests and its record go.
};

// The tasks of one SIMD.
struct TaskQueue {
  u32 next;
  u32 end;
};

struct ScreenLaunch {
  Pointer<TaskQueue> queues;  // By SIMD.
  Pointer<const Task> tasks;
  // By task number and lane: which row of the results a lane stores. Null if none does. The lanes
  // whose results are not wanted all store to a spare row.
  Pointer<const u32> result_rows;
  Pointer<u32> ran_in;  // By task number: the SIMD, or no_simd if the wave was moved meanwhile.
  u32 simds;
  u32 lanes;
  u32 columns;
  u32 result_stride;
};

}  // namespace hc
