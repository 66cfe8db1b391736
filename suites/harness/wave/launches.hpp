#pragma once

#include "suites/harness/device/buffer.hpp"
#include "suites/harness/wave/subject.hpp"

// The launches of a check of cross-lane functions, and the calls in each.
namespace hipconform::wave {

inline constexpr std::uint64_t poison = 0x0101010101010101 * std::uint64_t{poison_byte};
inline constexpr Answer unwritten{poison, poison};

inline bool is_unwritten(const Answer& answer) {
  return answer.bits == poison && answer.flag == poison;
}

// One place in a kernel.
struct Site {
  std::string_view where;
  bool (*reached_by)(const Lane&);
  bool is_call = true;  // Otherwise a lane only leaves a mark there.

  bool divergent() const;
};

struct FlowDescription {
  std::string_view section;  // Of wave.hip.
  std::vector<Site> sites;
};

FlowDescription description_of(Flow flow);

struct Launch {
  std::size_t subject;
  std::uint32_t type;
  unsigned sites;
  Job job;
};

std::vector<Launch> launches_of(const std::vector<Subject>& subjects, const Platform& platform);

// Nothing where the result is not defined.
std::optional<Expected> expected_at(const Site& site, const Subject& subject, const Call& call);

// "__shfl_up on int in a branch: lane 3"
std::string caller_of(const Subject& subject, const ValueType& type, const Site& site,
                      const Call& call);
// "argument 1, width 32, calling lanes 0xffff, block 64x1x1"
std::string circumstances_of(const Call& call);

// Runs the block that holds the example's call.
Reproduction reproduce(const std::vector<Subject>& subjects, const Example* example,
                       const Platform& platform);

}  // namespace hipconform::wave
