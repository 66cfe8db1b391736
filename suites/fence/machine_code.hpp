#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reports/model/mismatch.hpp"
#include "suites/harness/litmus/kernel.hpp"
#include "suites/harness/litmus/litmus.hpp"

namespace hipconform::fence {

using litmus::Fence;
using litmus::Mode;
using litmus::Scope;

// The processors that share one set of code sequences in LLVM's AMDGPU memory model.
enum class Family { gfx9, gfx90a, gfx942, gfx10_11, gfx12 };

std::optional<Family> family_of(std::string_view processor);

constexpr bool has_tgsplit(Family family) {
  return family == Family::gfx90a || family == Family::gfx942;
}

// The least that a fence's code must do. A release writes back, then waits. An acquire waits, then
// invalidates.
struct Requirement {
  bool waits_for_global = false;
  bool waits_for_lds = false;
  std::string_view write_back;  // Empty if there is none.
  std::vector<std::string_view> invalidations;
  bool barrier = false;  // Between the wait and the invalidations.
};

Requirement requirement_of(const Fence& fence, Family family, Mode mode);

struct Inspection {
  enum class Kind { sufficient, undecided, lacking };

  Kind kind = Kind::sufficient;
  Mismatch fault{};         // If lacking.
  std::string explanation;  // Unless sufficient.
  std::string sequence;     // The fence's waits, barriers and cache instructions.
};

// Judges what stands between the marks in one of the kernels of inspection.hip.
Inspection inspect(const std::vector<std::string>& kernel, const Requirement& requirement,
                   Family family);

}  // namespace hipconform::fence
