#pragma once

#include <cstddef>
#include <string_view>

#include "suites/check/session.hpp"
#include "suites/procedure/tally.hpp"

namespace hipconform::runtime {

enum class AtomicSet { int32, uint32, uint64, float_exchange, float_add };
enum class Space { global, shared };

// Many threads apply each atomic function of a set to one cell.
struct Contention {
  AtomicSet set;
  Space space;

  Program program() const;
  void run(Session& session, std::size_t program, Tally& tally) const;
};

}  // namespace hipconform::runtime
