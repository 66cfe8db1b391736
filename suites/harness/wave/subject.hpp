#pragma once

#include <optional>
#include <string>

#include "suites/harness/check.hpp"
#include "suites/harness/wave/jobs.hpp"

// Checks of cross-lane functions.
namespace hipconform::wave {

// One call, as the calling lane sees it.
struct Call {
  std::span<const Lane> wave;
  unsigned lane = 0;
  std::uint64_t members = 0;  // The lanes that make the call together.
  const Platform& platform;
};

struct Expected {
  Answer answer;
  std::uint64_t judged_bits = ~std::uint64_t{0};
  std::uint64_t other_sources = 0;  // The value of any of these lanes is right too.
};

// The control flow around the call: see wave.hip.
enum class Flow { once, diverging, unset };

// One kernel, and how to feed and judge it.
struct Subject {
  std::string function;
  std::string call;  // It may use `mask`, `value`, `argument`, `width` and `flag`.
  bool takes_mask = false;
  bool moves_values = false;  // Its result is some lane's value, so a wrong one may be another's.
  Flow flow = Flow::once;
  std::vector<ValueType> types;  // Of `value`.
  std::function<std::vector<Job>(const ValueType&, const Platform&, Random&)> jobs;
  // Nothing where the result is not defined.
  std::function<std::optional<Expected>(const Call&)> expect;
};

// Its `covers` and `needs` are left to the caller.
Check check_of(Rule rule, std::vector<Subject> subjects);

// Without it, ROCm 6 hides the _sync functions.
inline constexpr const char* sync_functions_option = "-DHIP_ENABLE_WARP_SYNC_BUILTINS";

// A program with the head of wave.hip, and `own` as its kernels.
Program program_of(std::string own);

}  // namespace hipconform::wave
