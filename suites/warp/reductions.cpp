// __reduce_add_sync and its kin, and __syncwarp.
#include <fmt/core.h>

#include <bit>

#include "suites/harness/wave/shuffles.hpp"
#include "suites/numeric/atomic_operations.hpp"
#include "suites/numeric/inputs/patterns.hpp"
#include "suites/warp/warp.hpp"

namespace hipconform::warp {
namespace {

using namespace wave;
using numeric::AtomicOperation;

constexpr const char* extra_types_option = "-DHIP_ENABLE_EXTRA_WARP_SYNC_TYPES";

struct Reduction {
  std::string stem;
  AtomicOperation operation;  // A reduction applies the same steps as an atomic function does.
  std::string result;

  std::string name() const { return "__reduce_" + stem + "_sync"; }
  bool is_bitwise() const { return operation >= AtomicOperation::bit_and; }
};

// No sum depends on the order of its terms, and none of signed integers overflows.
Bits draw_operand(AtomicOperation operation, const ValueType& type, Random& random) {
  if (type.is_floating() || operation == AtomicOperation::bit_and ||
      operation == AtomicOperation::bit_or) {
    return contended_operand(operation, type, random);
  }
  const numeric::IntegerFormat format = type.integer_format();
  if (operation != AtomicOperation::add || !format.is_signed) return shaped(format.width, random);
  const Bits magnitude = shaped(format.width - 7, random);
  return random() % 2 == 0 ? magnitude : format.negate(magnitude);
}

Subject subject_of(const Reduction& reduction, const ValueType& type, Flow flow) {
  const AtomicOperation operation = reduction.operation;
  return {.function = reduction.name(),
          .call = reduction.name() + "(mask, value)",
          .takes_mask = true,
          .flow = flow,
          .types = {type},
          .jobs =
              [operation](const ValueType& own, const Platform& platform, Random& random) {
                return shaped_blocks(Participation::divergence_and_groups, platform, random,
                                     [&](std::span<Lane> wave) {
                                       for (Lane& lane : wave)
                                         lane.value = draw_operand(operation, own, random);
                                     });
              },
          .expect =
              [operation, type](const Call& call) {
                Bits result = call.wave[std::countr_zero(call.members)].value;
                for (std::uint64_t rest = call.members & (call.members - 1); rest != 0;
                     rest &= rest - 1)
                  result =
                      updated(operation, type, {result, call.wave[std::countr_zero(rest)].value});
                return Expected{{result, 1}};
              }};
}

Feature reductions_of(const ValueType& type, std::vector<std::string> options) {
  options.emplace_back(sync_functions_option);
  return feature::optional(
      "warp reductions",
      feature::any_declared({{"__reduce_add_sync", fmt::format("hc::u64, {}", type.spelling)}},
                            "the headers lack the warp reductions, which came with HIP 7",
                            std::move(options)));
}

void add_reduction(Suite& suite, const Reduction& reduction) {
  const Rule rule{"Gives " + reduction.result + " of the values of the lanes in the mask",
                  "HIP, CUDA"};
  std::vector<Subject> subjects{subject_of(reduction, type::u32, Flow::diverging)};
  if (!reduction.is_bitwise()) subjects.push_back(subject_of(reduction, type::i32, Flow::once));
  add_subjects(suite, reduction.name(), rule, std::move(subjects))
      .needing(reductions_of(type::i32, {}))
      .needing({"reductions_in_hardware",
                {SkipKind::not_applicable, "CUDA has the reductions from sm_80 on"},
                [](const Platform& platform) {
                  return platform.vendor == Vendor::amd || sm_number(platform) >= 80;
                }});

  std::vector<ValueType> types{type::i64, type::u64};
  if (reduction.is_bitwise()) {
    types.push_back(type::i32);
  } else {
    types.insert(types.end(), {type::f32, type::f64, type::f16});
  }
  std::vector<Subject> extra;
  for (const ValueType& type : types) {
    extra.push_back(subject_of(reduction, type, Flow::once));
    extra.back().options = {extra_types_option};
  }
  add_subjects(suite, reduction.name() + ".extra_types", rule, std::move(extra))
      .only_on_amd("CUDA reduces only integers of 32 bits")
      .needing(reductions_of(type::f64, {extra_types_option}));
}

// Each lane reads from the next one that its mask names.
std::vector<Job> barrier_jobs(const ValueType& type, const Platform& platform, Random& random) {
  return shaped_blocks(Participation::divergence_and_groups, platform, random,
                       [&](std::span<Lane> wave) {
                         draw_values(wave, type, random);
                         const auto size = static_cast<int>(wave.size());
                         for (int k = 0; k < size; ++k) {
                           int source = (k + 1) % size;
                           while (source != k && (wave[source].path == Lane::returns_early ||
                                                  wave[source].group != wave[k].group)) {
                             source = (source + 1) % size;
                           }
                           wave[k].argument = source - k;
                         }
                       });
}

void add_barrier(Suite& suite) {
  Check& check = add_subjects(
      suite, "__syncwarp",
      {"What a lane in the mask stored before it, the others read after it", "HIP, CUDA"},
      {{.function = "__syncwarp",
        .call = "hc::passed_through_shared(tables, value, argument, [&] { __syncwarp(mask); })",
        .takes_mask = true,
        .moves_values = true,
        .types = {type::u64},
        .jobs = barrier_jobs,
        .expect = passed_through_shared}});
  check.cross_lane_calls = nullptr;
  check.needing(feature::optional(
      "__syncwarp", feature::any_declared({{"__syncwarp", "hc::u64"}},
                                          "the headers lack __syncwarp, which came with HIP 7",
                                          {sync_functions_option})));
}

}  // namespace

void add_reductions(Suite& suite) {
  using enum AtomicOperation;
  for (const Reduction& reduction : {
           Reduction{"add", add, "the sum"},
           Reduction{"min", minimum, "the least"},
           Reduction{"max", maximum, "the greatest"},
           Reduction{"and", bit_and, "the bitwise AND"},
           Reduction{"or", bit_or, "the bitwise OR"},
           Reduction{"xor", bit_xor, "the bitwise XOR"},
       }) {
    add_reduction(suite, reduction);
  }
  add_barrier(suite);
}

}  // namespace hipconform::warp
