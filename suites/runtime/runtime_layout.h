namespace hc {

// The first parameter of an exercise's kernel.
struct ExerciseLaunch {
  Pointer<const u64> inputs;
  Pointer<u64> outputs;
  u32 threads;
  u32 blocks;
  u32 values;  // How many each thread puts out.
  u32 wave_size;
};

struct IndexLaunch {
  Pointer<u64> records;  // Two readings of x, y and z a thread.
  Pointer<u32> found;    // Whether the headers have the subject.
  u32 block[3];
  u32 grid[3];
  u32 axis[3];  // 0, 1 and 2, unknown to the compiler.
};

enum class Atomic : u32 { add, exch, cas, min, max, and_, or_, xor_, sub, inc, dec };

struct AtomicLaunch {
  Pointer<u64> cell;
  Pointer<const u64> operands;
  Pointer<u64> returned;
  u64 initial;
  Atomic operation;
};

// What a feature macro says.
struct Claim {
  u64 defined;
  u64 in_directive;
  u64 in_expression;
};

// A kernel argument with padding between its members.
struct Padded {
  u8 small;
  u64 large;
  u16 medium;
};

}  // namespace hc
