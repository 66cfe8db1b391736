namespace hc {

// One thread's row of the table that the kernels read.
struct Lane {
  enum Path : u16 { returns_early, first_arm, second_arm };
  static constexpr u32 max_trips = 3;

  u64 value = 0;
  int argument = 0;
  int width = 0;
  Path path = first_arm;
  u16 trips = 0;
  u32 group = 0;  // A _sync form's mask names the lanes of the caller's group.
};

struct Answer {
  u64 bits;
  u64 flag;  // Whether the call's `int*` result is other than 0; 1 if it has none.
};

// The kernels' parameter. `masks` and `answers` hold a row of `threads` for each call site.
struct Tables {
  Pointer<const Lane> lanes;
  Pointer<const u64> masks;
  Pointer<Answer> answers;
  u32 threads;
  u32 type;  // An index into the kernel's list of types.
  u32 block[3];
};

}  // namespace hc
