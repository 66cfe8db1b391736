#pragma once

#include <cstddef>

#include "suites/runtime/steps.hpp"

namespace hipconform::runtime {

enum class AtomicSet { int32, uint32, uint64, float_exchange, float_add };
enum class Space { global, shared };

// Many threads apply each atomic function of a set to one cell.
struct Contention {
  AtomicSet set;
  Space space;

  Program program() const;
  Step step(std::size_t program) const;
};

}  // namespace hipconform::runtime
