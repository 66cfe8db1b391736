#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "suites/fence/kernel.hpp"
#include "suites/fence/litmus.hpp"

namespace hipconform::fence {

// The processors that share one set of code sequences in LLVM's AMDGPU memory model.
enum class Family { gfx9, gfx90a, gfx942, gfx10_11, gfx12 };

std::optional<Family> family_of(std::string_view processor);

constexpr bool has_tgsplit(Family family) {
  return family == Family::gfx90a || family == Family::gfx942;
}

// The least that a fence's code must do. A release writes back, then waits. An acquire waits, then
// invalidates.
struct Demand {
  bool waits_for_global = false;
  bool waits_for_lds = false;
  std::string_view write_back;  // Empty if there is none.
  std::vector<std::string_view> invalidations;
  bool barrier = false;  // Between the wait and the invalidations.
};

Demand demand_of(const Fence& fence, Family family, Mode mode);

struct Finding {
  enum class Kind { sufficient, undecided, lacking };

  Kind kind = Kind::sufficient;
  std::string fault;        // If lacking: a class of mismatch, such as "missing_wait".
  std::string explanation;  // Unless sufficient.
  std::string sequence;     // The fence's waits, barriers and cache instructions.
};

// Judges what stands between the marks in one of the kernels of fences.hip.
Finding inspect(const std::vector<std::string>& kernel, const Demand& demand, Family family);

}  // namespace hipconform::fence
