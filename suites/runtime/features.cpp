#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "suites/check/buffer.hpp"
#include "suites/golden/operations.hpp"
#include "suites/runtime/atomics.hpp"
#include "suites/runtime/indices.hpp"
#include "suites/runtime/runtime.hpp"

namespace hipconform::runtime {
namespace {

// A use of a feature, with a program of its own.
struct Use {
  std::function<Program()> program;
  std::function<void(Session&, std::size_t program, Tally&)> run;
};

Use contention(AtomicSet set, Space space) {
  const Contention contention{set, space};
  return {std::bind_front(&Contention::program, contention),
          std::bind_front(&Contention::run, contention)};
}

Use exercise(std::string_view section, Values (*values)(const Thread&)) {
  return {[=] { return program_of("features.hip", section); },
          [=](Session& session, std::size_t program, Tally& tally) {
            run({fmt::format("hc_{}", section), values, program}, session, tally);
          }};
}

Values double_values(const Thread& thread) {
  using golden::binary64;
  const Bits a = binary64.one() | thread.input() >> 12;
  const Bits b = binary64.one() | (thread.input() & golden::low_bits(52));
  return {{"a sum of doubles", golden::add(binary64, a, b).bits},
          {"a product of doubles", golden::multiply(binary64, a, b).bits},
          {"sizeof(double)", 8}};
}

Values vote_values(const Thread&) {
  return {{"__any(true in the last lane)", 1},
          {"__any(false)", 0},
          {"__all(false in the last lane)", 0},
          {"__all(true)", 1}};
}

Values ballot_values(const Thread& thread) {
  Bits mask = 0;
  for (std::uint32_t lane = 0; lane < thread.wave_size; ++lane) {
    mask |= (thread.input_of_lane(lane) & 1) << lane;
  }
  return {{"__ballot(a random bit)", mask}};
}

Values shuffle_values(const Thread& thread) {
  const auto source = static_cast<std::uint32_t>(thread.input() >> 32) % thread.wave_size;
  return {{"__shfl(value, a random lane)", thread.input_of_lane(source) & 0xffffffff}};
}

Values funnel_shift_values(const Thread& thread) {
  const unsigned shift = thread.index % 32;
  return {{"__funnelshift_l", thread.input() << shift >> 32},
          {"__funnelshift_r", thread.input() >> shift & 0xffffffff}};
}

Values system_fence_values(const Thread& thread) {
  return {{"what was stored before __threadfence_system()",
           thread.block_inputs.rbegin()[thread.index]}};
}

Values counting_barrier_values(const Thread& thread) {
  const auto odd = std::ranges::count_if(thread.block_inputs, [](Bits input) { return input & 1; });
  return {{"__syncthreads_count(a random bit)", static_cast<Bits>(odd)},
          {"__syncthreads_or(true in the last thread)", 1},
          {"__syncthreads_or(false)", 0},
          {"__syncthreads_and(false in the last thread)", 0},
          {"__syncthreads_and(true)", 1}};
}

struct Feature {
  std::string_view stem;
  bool on_amd;  // HIP's NVIDIA platform claims them all.
  std::vector<Use> uses;
  std::string_view why_no_use;

  std::string macro() const { return fmt::format("__HIP_ARCH_HAS_{}__", stem); }
  bool is_claimed(Vendor vendor) const { return on_amd || vendor == Vendor::nvidia; }
};

std::vector<Feature> features() {
  using enum AtomicSet;
  using enum Space;
  return {
      {"GLOBAL_INT32_ATOMICS", true, {contention(int32, global), contention(uint32, global)}},
      {"GLOBAL_FLOAT_ATOMIC_EXCH", true, {contention(float_exchange, global)}},
      {"SHARED_INT32_ATOMICS", true, {contention(int32, shared), contention(uint32, shared)}},
      {"SHARED_FLOAT_ATOMIC_EXCH", true, {contention(float_exchange, shared)}},
      {"FLOAT_ATOMIC_ADD", true, {contention(float_add, global), contention(float_add, shared)}},
      {"GLOBAL_INT64_ATOMICS", true, {contention(uint64, global)}},
      {"SHARED_INT64_ATOMICS", true, {contention(uint64, shared)}},
      {"DOUBLES", true, {exercise("doubles", double_values)}},
      {"WARP_VOTE", true, {exercise("vote", vote_values)}},
      {"WARP_BALLOT", true, {exercise("ballot", ballot_values)}},
      {"WARP_SHUFFLE", true, {exercise("shuffle", shuffle_values)}},
      {"WARP_FUNNEL_SHIFT", false, {exercise("funnel_shift", funnel_shift_values)}},
      {"THREAD_FENCE_SYSTEM", true, {exercise("system_fence", system_fence_values)}},
      {"SYNC_THREAD_EXT", false, {exercise("counting_barriers", counting_barrier_values)}},
      {"SURFACE_FUNCS", false, {}, "a surface needs an image: see interop/image_round_trip"},
      {"3DGRID", true, {{three_dimensional_grid_program, exercise_three_dimensional_grid}}},
      {"DYNAMIC_PARALLEL",
       false,
       {},
       "a launch from a kernel needs CUDA's device runtime linked in"},
  };
}

// A program for each use, and on AMD a last one that reads the macro.
std::vector<Program> programs_of(const Feature& feature, Vendor vendor) {
  std::vector<Program> programs;
  if (feature.is_claimed(vendor)) {
    for (const Use& use : feature.uses) programs.push_back(use.program());
  }
  if (vendor == Vendor::amd) {
    programs.push_back(program_of("features.hip", "claim", {{"SUBJECT", feature.macro()}}));
  }
  return programs;
}

void judge_claim(const Feature& feature, Session& session, std::size_t program, Tally& tally) {
  struct Claim {
    Bits defined, in_directive, in_expression;
  };
  std::string macro = feature.macro();
  const Buffer<Claim> buffer(session.device(), 1);
  run_kernel(session.device(), session.kernel("hc_claim_" + macro, program), {}, buffer.address());
  const Claim claim = buffer.read().front();
  const Bits expected = feature.on_amd ? 1 : 0;
  if (tally.require(claim.defined == 1, "undefined",
                    fmt::format("{} is not defined, expected {}", macro, expected))) {
    tally.plan(2);
    tally.compare("wrong claim", expected, claim.in_directive, [&] { return "#if " + macro; });
    tally.compare("wrong claim", expected, claim.in_expression, [&] { return macro; });
  }
}

CheckResult judge(const Feature& feature, Session& session) {
  const Vendor vendor = session.platform().vendor;
  Tally tally;
  std::size_t program = 0;
  if (feature.is_claimed(vendor)) {
    for (const Use& use : feature.uses) use.run(session, program++, tally);
  }
  if (vendor == Vendor::amd) {
    judge_claim(feature, session, program, tally);
  } else {
    tally.note("NVRTC never sees HIP's header, so only the feature was tested, not the macro");
  }
  return tally.concluded();
}

}  // namespace

std::vector<Check> feature_checks() {
  std::vector<Check> checks;
  for (const Feature& feature : features()) {
    Check& check = checks.emplace_back(
        Check{.id = "runtime/" + feature.macro(),
              .covers = {feature.macro()},
              .rule = {fmt::format("{} in AMD device code; where it is 1, the feature works",
                                   feature.on_amd ? 1 : 0),
                       "HIP"},
              .programs = [feature](const Platform& on) { return programs_of(feature, on.vendor); },
              .procedure = [feature](Session& session) { return judge(feature, session); },
              .cost = 0.005});
    if (feature.uses.empty()) {
      check.skip =
          skip_on_nvidia(fmt::format("NVRTC never sees HIP's macro, and {}", feature.why_no_use));
    }
  }
  return checks;
}

}  // namespace hipconform::runtime
