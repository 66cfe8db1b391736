#pragma once

#include <optional>

#include "base/depth.hpp"
#include "suites/harness/sweep/sweep.hpp"

namespace hipconform::contexts {

// One call in which some operands, or all, are constants.
struct ConstantCall {
  std::optional<std::size_t>
      operand;          // The only constant one, among the oracle's. Nothing: all are.
  PackedValues values;  // As the sweep's kernel takes them; 0 for the other operands.
};

// They are compiled into a kernel, so no seed has a part in them, and the code can be cached.
std::vector<ConstantCall> constant_calls(const Sweep& sweep, Depth depth);

// The bits of a case's packed operands that belong to the constants of `call`.
PackedValues constant_bits(const Sweep& sweep, const ConstantCall& call);

}  // namespace hipconform::contexts
