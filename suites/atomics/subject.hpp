#pragma once

#include "suites/harness/check.hpp"
#include "suites/harness/device/shared_types.hpp"
#include "suites/harness/tally.hpp"
#include "suites/numeric/atomic_operations.hpp"

// After the types that it uses.
#include "suites/atomics/atomics_layout.h"

namespace hipconform::atomics {

enum class Memory { global, shared, host };

// "pinned host memory"
std::string_view description_of(Memory memory);

// One overload, on one kind of memory.
struct Subject {
  std::string function;
  numeric::AtomicOperation operation;
  ValueType type;
  Memory memory = Memory::global;

  bool returns_value() const { return function != "atomicAddNoRet"; }
  bool is_unsafe() const { return function.starts_with("unsafe") || !returns_value(); }
  // Its kernels are this, followed by _values and _contest.
  std::string kernel_stem() const;
};

// Neighbours that would change on their way through an addition of zero: -0, signalling NaNs and
// subnormals, in either 16-bit format.
inline constexpr std::array<Bits, 4> neighbours{0x8000800080008000, 0x7c017c017c017c01,
                                                0x7f817f817f817f81, 0x0001000100010001};

// In terms of `address`, `operand`, `expected` and their type T.
std::string call_of(const Subject& subject, Vendor vendor);

// The control's kernel. It is in a check's second program.
std::string control_kernel(Memory memory);

// Each thread applies the function to a location of its own.
std::uint64_t value_cases(const Subject& subject, Depth depth);
void check_values(const Subject& subject, Session& session, Tally& tally);

// Many threads apply it to the same locations.
std::uint64_t contention_cases();
void check_contention(const Subject& subject, Session& session, Tally& tally);

Reproduction reproduce(const Subject& subject, const Example* example, const Platform& platform);

}  // namespace hipconform::atomics
