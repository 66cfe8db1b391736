#pragma once

#include "runner/emulator/machine/wave.hpp"

namespace hipconform::emulator {

// The new value of a location, from its old one and the instruction's operands.
using AtomicFunction = u64 (*)(u64 old, u64 operand, u64 expected);

// A vector memory instruction.
struct Access {
  enum class Kind { load, store, atomic };
  enum class Space { global, flat, shared, scratch, scratch_buffer };
  enum class Part { whole, low_half, high_half };  // Of the register that is loaded or stored.

  Kind kind = Kind::load;
  Space space = Space::global;
  unsigned bytes = 4;
  bool extends_sign = false;
  Part part = Part::whole;
  AtomicFunction function = nullptr;
  unsigned levels_passed = 0;  // See CachePolicy.

  // The address is the sum of these, of which each register may have no words.
  u16 vector_address = 0;
  unsigned vector_words = 0;
  u16 scalar_address = scalar::zero;
  unsigned scalar_words = 0;
  i64 offset = 0;
  u16 resource = 0;  // Of a scratch buffer.

  u16 data = 0;
  u16 expected = 0;  // Of a compare-and-swap.
  bool has_result = false;
  u16 result = 0;

  unsigned words() const { return (bytes + 3) / 4; }
};

// What one lane sends or receives. An atomic sends its operand, and then what it expects.
using LaneData = std::array<u32, 4>;

LaneData outgoing_data(const Wave& wave, const Access& access, unsigned lane);
void deliver(Wave& wave, const Access& access, unsigned lane, const LaneData& data);

// Does one lane's access at once. Aligned words are accessed atomically, as another thread may be
// using them.
void perform(const Access& access, std::byte* place, LaneData& data);

// The value that an atomic leaves in place of `old`.
u64 updated(const Access& access, u64 old, const LaneData& data);

// The handler of a step whose detail is an Access.
const Step* access_memory(Wave& wave, const Step* step);

}  // namespace hipconform::emulator
