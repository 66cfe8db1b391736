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
  std::span<const Lane> block;
  Dim3 block_shape;
  std::size_t block_index = 0;

  // The caller's number in its block.
  std::size_t thread() const { return wave.data() - block.data() + lane; }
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
  // These may be empty. A subject that has either gets no check of contexts.
  std::string support;
  std::vector<std::string> options;
  std::vector<std::string> nvrtc_options;  // Further ones, on NVIDIA.
};

// Its `covers` and `needs` are left to the caller.
Check check_of(Rule rule, std::vector<Subject> subjects);

std::string kernel_name(const Subject& subject);
Program program_of(const Subject& subject);

// For each site of the subject's flow and each thread, the lanes that call with it; 0 if it does
// not get there.
std::vector<std::uint64_t> members_of(const Subject& subject, const Job& job, unsigned wave_size);

// The call that `thread` of `job` makes together with `members`.
Call call_of(const Job& job, std::size_t thread, std::uint64_t members, const Platform& platform);

// The members whose lane passes the test.
template <class Test>
std::uint64_t members_where(const Call& call, Test test) {
  std::uint64_t found = 0;
  for (unsigned k = 0; k < call.wave.size(); ++k) {
    if (test(call.wave[k])) found |= std::uint64_t{1} << k;
  }
  return found & call.members;
}

// The number of the bit of `mask` that has `rank` set bits below it. There must be one.
unsigned nth_lane(std::uint64_t mask, unsigned rank);

// What hc::passed_through_shared() gives.
Expected passed_through_shared(const Call& call);

bool accepts(const Expected& expected, const Answer& actual, std::span<const Lane> wave);

// For an example: the lane, the members, and the lane's value, argument and width.
std::vector<std::string> inputs_of(const Call& call, const ValueType& type);

// "0x1f", or "no call"
std::string text_of(const Answer& answer);

// For a kernel that has a result in `bits`, and the thread's number in `thread`.
GenericMutant wrong_bit_in(std::size_t program, const std::string& where);

// Without it, ROCm 6 hides the _sync functions.
inline constexpr const char* sync_functions_option = "-DHIP_ENABLE_WARP_SYNC_BUILTINS";

// HIP gained the _sync forms, __activemask and the match functions together. Headers that have some
// of them and lack another fail that one's check.
Feature sync_functions();

// A program with the head of wave.hip, and `own` as its kernels.
Program program_of(std::string own);

}  // namespace hipconform::wave
