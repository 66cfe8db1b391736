#pragma once

#include <optional>
#include <string_view>

#include "runner/emulator/memory/access.hpp"

namespace hipconform::emulator {

struct Atomic {
  AtomicFunction function;
  unsigned bytes;
  bool compares;
};

// By the end of an instruction's name, in any generation's spelling: "smin_x2", "min_i64", ...
std::optional<Atomic> find_atomic(std::string_view name);

}  // namespace hipconform::emulator
