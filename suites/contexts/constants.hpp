#pragma once

#include <string>
#include <vector>

#include "base/depth.hpp"
#include "suites/harness/sweep/sweep.hpp"

namespace hipconform::contexts {

// One call of whose operands the compiler knows something. The words are those that the sweep's
// kernel takes.
struct ConstantCall {
  std::string description;  // "with a constant for operand 2"
  PackedValues known;       // The bits that are constant.
  PackedValues values;      // Those bits' values, and 0 elsewhere.
  std::vector<unsigned>
      sources;  // For each word, the word of a case from which its other bits come.
  bool is_all_constant = false;

  // The operands of this call, when the thread is given `words`.
  PackedValues applied_to(WordSpan words) const;
};

// They are compiled into a kernel, so no seed has a part in them, and the code can be cached. The
// calls that are all constant come first.
std::vector<ConstantCall> constant_calls(const Sweep& sweep, Depth depth);

}  // namespace hipconform::contexts
