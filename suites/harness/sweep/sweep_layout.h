namespace hc {

constexpr u32 sweep_block_threads = 64;

struct SweepLaunch {
  u32 rows;
  u32 columns;
  u32 columns_per_block;  // Block y takes the columns from y times this.
  u32 result_stride;      // From one row's results to the next row's.
};

}  // namespace hc
