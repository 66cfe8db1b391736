namespace hc {

// Each of these threads makes every call that has one constant operand, on other operands of its
// own.
constexpr u32 constant_threads = 32;

// A thread makes a call for each set bit of `trips` below the highest, on the cases from `first`
// on.
struct Turns {
  u32 first;
  u32 trips;
};

struct Shape {
  u32 grid[3];
  u32 block[3];
};

}  // namespace hc
