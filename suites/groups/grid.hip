// Kernels for a cooperative launch.
namespace hc {

HC_DEVICE u32 block_in(const GridShape& shape) {
  return (block_z() * shape.grid[1] + block_y()) * shape.grid[0] + block_x();
}

HC_DEVICE u32 thread_in(const GridShape& shape) {
  return ((block_in(shape) * shape.block[2] + thread_z()) * shape.block[1] + thread_y()) *
             shape.block[0] +
         thread_x();
}

// The number of a block with this index.
HC_DEVICE u32 number_of(dim3 index, const GridShape& shape) {
  return (index.z * shape.grid[1] + index.y) * shape.grid[0] + index.x;
}

}  // namespace hc

// [fact]
HC_KERNEL void $NAME$(hc::u64* answers, hc::GridShape shape) {
  const auto g = cooperative_groups::this_grid();
  const hc::u32 thread = hc::thread_in(shape);
  hc::u64 bits = $EXPRESSION$;
  /* fault */
  answers[thread] = bits;
}

// [sync]
// The same words carry each round's messages, so a cache that is not invalidated keeps an old one.
HC_KERNEL void hc_grid_sync(hc::u32* messages, hc::u32* heard, volatile hc::u32* idle,
                            hc::GridShape shape, hc::u32 synchronises) {
  const auto g = cooperative_groups::this_grid();
  const hc::u32 thread = hc::thread_in(shape);
  /* fault */
  for (hc::u32 round = 0; round < hc::grid_rounds; ++round) {
    // Some blocks are late in each round.
    for (hc::u32 wait = (hc::block_in(shape) + round) % 3 * 4; wait > 0; --wait) idle[thread] += 1;
    messages[thread] = hc::message_of(round, thread);
    if (synchronises) g.sync();
    heard[round * shape.threads + thread] = messages[hc::sender_to(round, thread, shape)];
    if (synchronises) cooperative_groups::sync(g);
  }
}
