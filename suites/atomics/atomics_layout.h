namespace hc {

constexpr u32 atomic_block_threads = 256;

// Each case is run in these ways, since each may become another instruction.
enum AtomicForm : u32 { result_used, result_unused, address_space_unknown, atomic_forms };

// It has one word of memory for each form. The location is a part of that word.
struct AtomicCase {
  u64 operand;
  u64 expected;
  u64 element;  // The location's index, if the word is taken as an array of the type.
};

// A thread that takes part applies its operand to each of these neighbouring locations in turn.
constexpr u32 contended_cells = 8;

struct Contest {
  u64 expected;
  u32 block_threads;
  u32 stride;  // Between the threads of a block that take part.
};

}  // namespace hc
