namespace hc {

constexpr u32 vector_block_threads = 64;

// A lane is the bits of a float, or an integer that is extended as its own type says.
struct VectorCase {
  u64 a[4];
  u64 b[4];
};

struct VectorResult {
  u64 lanes[4];
  u64 has_right_type;
};

}  // namespace hc
