#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "suites/harness/device/buffer.hpp"
#include "suites/numeric/operations.hpp"
#include "suites/runtime/contention.hpp"
#include "suites/runtime/indices.hpp"
#include "suites/runtime/runtime.hpp"

namespace hipconform::runtime {
namespace {

// A use of a feature, with a program of its own.
struct Use {
  std::function<Program()> program;
  std::function<Step(std::size_t program)> step;
};

Use contention(AtomicSet set, Space space) {
  const Contention contention{set, space};
  return {std::bind_front(&Contention::program, contention),
          std::bind_front(&Contention::step, contention)};
}

Use exercise(std::string_view section, Values (*values)(const Thread&)) {
  return {[=] { return program_of("features.hip", section); },
          [=](std::size_t program) {
            return step_of({fmt::format("hc_{}", section), values, program});
          }};
}

Values double_values(const Thread& thread) {
  using numeric::binary64;
  const Bits a = binary64.one() | thread.input() >> 12;
  const Bits b = binary64.one() | (thread.input() & numeric::low_bits(52));
  return {{"a sum of doubles", numeric::add(binary64, a, b).bits},
          {"a product of doubles", numeric::multiply(binary64, a, b).bits},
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

struct FeatureMacro {
  std::string_view stem;
  std::vector<Use> uses;
  std::string_view why_no_use;

  std::string macro() const { return fmt::format("__HIP_ARCH_HAS_{}__", stem); }
  // The API list gives its value, as "1 in AMD device code".
  bool on_amd() const {
    const auto item = std::ranges::find(api_surface(), macro(), &ApiItem::name);
    if (item == api_surface().end()) throw std::logic_error("the API list lacks " + macro());
    return item->signature.starts_with('1');
  }
  // HIP's NVIDIA platform claims them all.
  bool is_claimed(Vendor vendor) const { return on_amd() || vendor == Vendor::nvidia; }
};

std::vector<FeatureMacro> features() {
  using enum AtomicSet;
  using enum Space;
  return {
      {"GLOBAL_INT32_ATOMICS", {contention(int32, global), contention(uint32, global)}},
      {"GLOBAL_FLOAT_ATOMIC_EXCH", {contention(float_exchange, global)}},
      {"SHARED_INT32_ATOMICS", {contention(int32, shared), contention(uint32, shared)}},
      {"SHARED_FLOAT_ATOMIC_EXCH", {contention(float_exchange, shared)}},
      {"FLOAT_ATOMIC_ADD", {contention(float_add, global), contention(float_add, shared)}},
      {"GLOBAL_INT64_ATOMICS", {contention(uint64, global)}},
      {"SHARED_INT64_ATOMICS", {contention(uint64, shared)}},
      {"DOUBLES", {exercise("doubles", double_values)}},
      {"WARP_VOTE", {exercise("vote", vote_values)}},
      {"WARP_BALLOT", {exercise("ballot", ballot_values)}},
      {"WARP_SHUFFLE", {exercise("shuffle", shuffle_values)}},
      {"WARP_FUNNEL_SHIFT", {exercise("funnel_shift", funnel_shift_values)}},
      {"THREAD_FENCE_SYSTEM", {exercise("system_fence", system_fence_values)}},
      {"SYNC_THREAD_EXT", {exercise("counting_barriers", counting_barrier_values)}},
      {"SURFACE_FUNCS", {}, "a surface needs an image: see interop/image_round_trip"},
      {"3DGRID", {{three_dimensional_grid_program, three_dimensional_grid_step}}},
      {"DYNAMIC_PARALLEL", {}, "a launch from a kernel needs CUDA's device runtime linked in"},
  };
}

// A program for each use, and on AMD a last one that reads the macro.
std::vector<Program> feature_programs(const FeatureMacro& feature, Vendor vendor) {
  std::vector<Program> programs;
  if (feature.is_claimed(vendor)) {
    for (const Use& use : feature.uses) programs.push_back(use.program());
  }
  if (vendor == Vendor::amd) {
    programs.push_back(program_of("features.hip", "claim", {{"SUBJECT", feature.macro()}}));
  }
  return programs;
}

constexpr std::uint64_t cases_of_claim = 3;

void judge_claim(const FeatureMacro& feature, std::size_t program, Session& session, Tally& tally) {
  std::string macro = feature.macro();
  const Buffer<hc::Claim> buffer(session.device(), 1);
  run_kernel(session.device(), session.kernel("hc_claim_" + macro, program), {}, buffer.address());
  const hc::Claim claim = buffer.read().front();
  const Bits expected = feature.on_amd() ? 1 : 0;
  if (tally.prerequisite(claim.defined == 1, Mismatch::undefined,
                         fmt::format("{} is not defined, expected {}", macro, expected))) {
    tally.compare(Mismatch::wrong_claim, expected, claim.in_directive,
                  [&] { return "#if " + macro; });
    tally.compare(Mismatch::wrong_claim, expected, claim.in_expression, [&] { return macro; });
  }
}

CheckResult judge(const FeatureMacro& feature, Session& session) {
  const Vendor vendor = session.platform().vendor;
  Steps steps;
  if (feature.is_claimed(vendor)) {
    for (const Use& use : feature.uses) steps.push_back(use.step(steps.size()));
  }
  if (vendor == Vendor::amd) {
    steps.push_back({cases_of_claim, std::bind_front(judge_claim, feature, steps.size())});
  } else {
    steps.push_back(
        {0, [](Session&, Tally& tally) {
           tally.note(
               "NVRTC never sees HIP's header, so only the feature was tested, not the macro");
         }});
  }
  return run_step(in_order(std::move(steps)), session);
}

}  // namespace

void add_features(Suite& suite) {
  for (const FeatureMacro& feature : features()) {
    Check& check = suite.add(
        feature.macro(),
        {.covers = {suite.covered(feature.macro())},
         .rule = {fmt::format("{} in AMD device code; where it is 1, the feature works",
                              feature.on_amd() ? 1 : 0),
                  "HIP"},
         .programs = [feature](const Platform& on) { return feature_programs(feature, on.vendor); },
         .procedure = [feature](Session& session) { return judge(feature, session); },
         .cost = 0.005});
    if (feature.uses.empty()) {
      check.only_on_amd(fmt::format("NVRTC never sees HIP's macro, and {}", feature.why_no_use));
    }
  }
}

}  // namespace hipconform::runtime
