namespace hc {

constexpr u32 grid_rounds = 16;

struct GridShape {
  u32 grid[3];
  u32 block[3];
  u32 threads;
};

HC_DEVICE u32 message_of(u32 round, u32 sender) { return round << 24 | sender; }

// In each round a thread hears from one in another block.
HC_DEVICE u32 sender_to(u32 round, u32 thread, const GridShape& shape) {
  const u32 block_threads = shape.block[0] * shape.block[1] * shape.block[2];
  const u32 other_blocks = shape.threads / block_threads - 1;
  return (thread + (1 + round * 7 % other_blocks) * block_threads) % shape.threads;
}

}  // namespace hc
