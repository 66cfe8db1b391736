namespace hc {

// Each of these threads makes every call that is partly constant, on a case of its own.
constexpr u32 constant_threads = 32;

// A thread makes a call for each set bit of `trips` below the highest, on the cases from `first`
// on.
struct ThreadCalls {
  u32 first;
  u32 trips;
};

// Each has 1, three quarters of an ULP of 1, and the smallest subnormal.
struct ModeTerms {
  double doubles[3] = {1, 0x3p-54, 0x1p-1074};
  float floats[3] = {1, 0x3p-25F, 0x1p-149F};
};

struct Shape {
  u32 grid[3];
  u32 block[3];
};

}  // namespace hc
