#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "suites/check/check.hpp"
#include "suites/sweep/inputs.hpp"

namespace hipconform {}

namespace hipconform::warp {

// One thread's row of the table that warp.hip reads.
struct Lane {
  enum Path : std::uint16_t { returns_early, first_arm, second_arm };
  static constexpr unsigned most_trips = 3;

  std::uint64_t value = 0;
  std::int32_t argument = 0;
  std::int32_t width = 0;
  Path path = first_arm;
  std::uint16_t trips = 0;
  std::uint32_t group = 0;  // A _sync form's mask names the lanes of the caller's group.
};

struct Answer {
  std::uint64_t bits = 0;
  std::uint64_t flag = 0;  // Whether the call's `int*` result is other than 0; 1 if it has none.

  bool operator==(const Answer&) const = default;
};

// The kernels' parameter. `masks` and `answers` hold a row of `threads` for each call site.
struct Tables {
  DeviceAddress lanes = 0;
  DeviceAddress masks = 0;
  DeviceAddress answers = 0;
  std::uint32_t threads = 0;
  std::uint32_t type = 0;
  Dim3 block;
};

struct Type {
  std::string_view spelling;
  unsigned bits = 0;
  std::uint64_t nan = 0;  // The exponent bits of a floating-point type.
};

inline constexpr Type int_type{"int", 32};
inline constexpr Type double_type{"double", 64, 0x7ff0000000000000};
std::vector<Type> word_types();  // Every integer and floating-point type of 32 or 64 bits.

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

// The control flow around the call: see warp.hip.
enum class Flow { once, diverging, unset };

// The threads of one launch, block after block.
struct Job {
  Dim3 block;
  std::vector<Lane> lanes;
};

// One kernel, and how to feed and judge it.
struct Subject {
  std::string function;
  std::string call;
  Flow flow = Flow::once;
  std::vector<Type> types;
  std::function<std::vector<Job>(const Type&, const Platform&, Random&)> jobs;
  // Nothing where the result is not defined.
  std::function<std::optional<Expected>(const Call&)> expect;

  bool takes_mask() const { return function.ends_with("_sync"); }
};

Check check_of(const std::string& name, Rule rule, std::vector<Subject> subjects);

// Gives the lanes of one wave their operands.
using Filler = std::function<void(std::span<Lane> wave)>;

// `count` full waves, in which every lane makes every call.
Job full_waves(std::size_t count, const Platform& platform, const Filler& fill);

// What a function's callers may do.
enum class Freedom { full_waves, divergence, divergence_and_groups };
// Blocks of one to three dimensions and of 1 to 1,024 threads, with drawn paths, trips and groups.
std::vector<Job> shaped_blocks(Freedom freedom, const Platform& platform, Random& random,
                               const Filler& fill);
std::vector<Dim3> block_shapes(unsigned wave_size);

// A program of this suite, with `own` as its kernels.
Program program_of(std::string own);
// Runs a job with `sites` rows of answers. `masks` may be empty if the kernel reads none.
std::vector<Answer> run_job(Device& device, KernelHandle kernel, const Job& job, std::uint32_t type,
                            unsigned sites, const std::vector<std::uint64_t>& masks);

// Values that count as true, though some have no bit in their low byte or half.
std::int32_t draw_true(Random& random);

void add_shuffles(std::vector<Check>& checks);
void add_votes(std::vector<Check>& checks);
void add_block_votes(std::vector<Check>& checks);

}  // namespace hipconform::warp
