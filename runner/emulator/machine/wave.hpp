#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <span>
#include <vector>

#include "runner/emulator/machine/types.hpp"

namespace hipconform::emulator {

class AddressSpace;
class Module;
class WeakMemory;
struct Step;
struct Wave;

constexpr unsigned max_lanes = 64;

// One 32-bit register of every lane. A 64-bit value takes two rows, the low one first.
using Row = std::array<u32, max_lanes>;

// Indices of Wave::rows.
namespace row {
constexpr u16 temporaries = 24;  // The first rows: they hold values between an instruction's steps.
constexpr u16 constants = 40;    // The next: they hold constants that a kernel uses.
constexpr u16 vgpr0 = temporaries + constants;
constexpr u16 agpr0 = vgpr0 + 256;
constexpr u16 count = agpr0 + 256;
}  // namespace row

// Indices of Wave::scalars, which start with the SGPRs. A lane mask takes one for each 32 lanes.
namespace scalar {
constexpr u16 vcc = 106;
constexpr u16 ttmp0 = 108;
constexpr u16 m0 = 124;
constexpr u16 exec = 126;
constexpr u16 flat_scratch = 128;
constexpr u16 scc = 130;
constexpr u16 zero = 132;  // A pair that is never written.
constexpr u16 sink = 134;  // A pair that is never read.
constexpr u16 saved_exec = 136;
constexpr u16 spare = 138;
constexpr u16 count = 140;
}  // namespace scalar

// Fields of the MODE register.
namespace mode {
constexpr u32 float_fields = 0xff;
constexpr u32 plain_floats = 0xf0;  // Round to nearest even, and keep subnormals.
constexpr u32 wide_rounding = 0x0c;
constexpr u32 wide_subnormals = 0xc0;
constexpr u32 ieee_and_clamp = 0x300;
}  // namespace mode

// Which fields of MODE a step obeys. "Wide" fields serve both f16 and f64.
enum class Obeys : u8 {
  nothing,
  single,
  wide,
  narrowing,  // The wide rounding, and the f32 handling of subnormals.
  both,       // No source says which rounding counts, so the two must agree.
};

// The bits of a comparison's predicate.
namespace relation {
constexpr u32 less = 1;
constexpr u32 equal = 2;
constexpr u32 greater = 4;
constexpr u32 unordered = 8;
}  // namespace relation

// Does a step's work, and returns the next step or, to leave the interpreter's loop, null.
using Handler = const Step* (*)(Wave & wave, const Step* step);

// What an instruction is translated into: one step, and more for its modifiers.
struct Step {
  u16 d = 0;  // The result and the operands: rows or scalars, as the handler takes them.
  u16 a = 0;
  u16 b = 0;
  u16 c = 0;
  u16 mask_in = scalar::zero;
  u16 mask_out = scalar::sink;
  Obeys obeys = Obeys::nothing;
  bool chains = false;  // See Wave::proceed.
  u64 k0 = 0;           // Constants. A scalar operand is scalars[a] | k0, or scalars[b] | k1.
  u64 k1 = 0;
  const void* detail = nullptr;
  Handler run = nullptr;
  const char* instruction = nullptr;  // For error messages.

  template <class Detail>
  const Detail& detail_as() const {
    return *static_cast<const Detail*>(detail);
  }
};

// What the waves of one block share.
struct Block {
  std::vector<std::byte> shared_memory;
  unsigned live_waves = 0;
  unsigned waves_at_barrier = 0;
  u32 barriers_passed = 0;

  void open_barrier_if_full() {
    if (waves_at_barrier < live_waves) return;
    waves_at_barrier = 0;
    ++barriers_passed;
  }
};

// The barrier of the global wave sync unit, at which one wave of each block of a grid waits.
struct GridBarrier {
  u32 waiting = 0;
  u32 times_opened = 0;
};

enum class WaveState { running, yielded, ended };

struct Wave {
  alignas(64) std::array<Row, row::count> rows;
  std::array<u32, scalar::count> scalars;
  unsigned lanes;
  u32 mode;
  i32 branches_left;  // Until the wave yields, so that one that spins lets the others run.
  WaveState state;
  const Step* next;  // Where the wave goes on; while it runs, the step that is running.
  bool chains;       // False while each step needs the host's rounding set for it.
  u32 barrier_ticket;
  u32 grid_barrier_ticket;
  u64 clock;
  u32 hardware_id;  // The registers that say where the wave runs.
  u32 die_id;

  int ulp_bias;  // See Slack.
  bool other_reading;
  bool ran_approximate;

  std::vector<Row> scratch;  // Row n holds bytes 4n to 4n + 3 of each lane's private memory.
  Block* block;
  GridBarrier* grid_barrier;  // Null unless all blocks are resident.
  Module* module;
  const AddressSpace* memory;
  WeakMemory* weak_memory;  // Null while memory is sequentially consistent.
  u32 slot;                 // Tells the resident waves apart.

  u64 pair(unsigned index) const {
    // Merged into one load, these would stall behind the two stores that wrote them.
    const volatile u32* words = &scalars[index];
    const u64 low = words[0];
    return low | u64{words[1]} << 32;
  }

  void set_pair(unsigned index, u64 value) {
    scalars[index] = static_cast<u32>(value);
    scalars[index + 1] = static_cast<u32>(value >> 32);
  }

  u64 mask(unsigned index) const { return lanes == 64 ? pair(index) : scalars[index]; }

  void set_mask(unsigned index, u64 value) {
    scalars[index] = static_cast<u32>(value);
    if (lanes == 64) scalars[index + 1] = static_cast<u32>(value >> 32);
  }

  u64 exec() const { return mask(scalar::exec); }

  // Common handlers end with this. It compiles to a jump, which takes half the time of a return to
  // the interpreter's loop. Chains are short, in case it does not.
  const Step* proceed(const Step* done) {
    next = done + 1;
    if (!chains || !done->chains) [[unlikely]]
      return next;
    return next->run(*this, next);
  }

  const Step* suspend(const Step* resume_at, WaveState new_state = WaveState::yielded) {
    next = resume_at;
    state = new_state;
    return nullptr;
  }
};

// The numbers of the lanes in a mask, for a range-based loop.
class LanesOf {
 public:
  explicit LanesOf(u64 mask) : mask_(mask) {}
  LanesOf begin() const { return *this; }
  static LanesOf end() { return LanesOf(0); }
  unsigned operator*() const { return std::countr_zero(mask_); }
  void operator++() { mask_ &= mask_ - 1; }
  bool operator==(const LanesOf&) const = default;

 private:
  u64 mask_;
};

// Runs `wave` until it yields or ends. An error names the instruction that raised it.
void run(Wave& wave);

// Throws unless the emulator can honour this value of MODE.
void check_mode(u32 value);

// Fills what hardware leaves undefined with bits that no kernel should rely on.
void fill_with_junk(std::span<std::byte> bytes);

}  // namespace hipconform::emulator
