// The functions that give AMD's own cross-lane instructions.
#include <fmt/core.h>

#include <bit>

#include "suites/harness/wave/shuffles.hpp"
#include "suites/warp/warp.hpp"

namespace hipconform::warp {
namespace {

using namespace wave;
using numeric::low_bits;

using Expectation = std::function<std::optional<Expected>(const Call&)>;

Check& add_primitive(Suite& suite, const std::string& name, std::string rule,
                     std::vector<Subject> subjects) {
  Check& check =
      add_subjects(suite, name, {std::move(rule), "HIP, AMD's ISA"}, std::move(subjects));
  check.cross_lane_calls = nullptr;
  return check.only_on_amd("CUDA has no such function");
}

// A function of the lane's number and of which lanes are active.
Check& add_lane_function(Suite& suite, const std::string& name, std::string_view operands,
                         std::string rule, Expectation expect) {
  const auto jobs = [](const ValueType&, const Platform& platform, Random& random) {
    return shaped_blocks(Participation::divergence, platform, random, [&](std::span<Lane> wave) {
      for (Lane& lane : wave) {
        lane.value = random() % 2 == 0 ? 0 : random() & low_bits(32);
        lane.argument = static_cast<int>(random() % 1000);
      }
    });
  };
  return add_primitive(suite, name, std::move(rule),
                       {{.function = name,
                         .call = fmt::format("{}({})", name, operands),
                         .flow = Flow::diverging,
                         .types = {type::u32},
                         .jobs = jobs,
                         .expect = std::move(expect)}});
}

void add_lane_functions(Suite& suite) {
  add_lane_function(suite, "__lane_id", "", "Gives the caller's number in its wave",
                    [](const Call& call) { return Expected{{call.lane, 1}}; });
  add_lane_function(suite, "__ballot64", "value",
                    "Has the bit of each lane that takes part and whose predicate is not 0",
                    [](const Call& call) { return Expected{{true_lanes(call), 1}}; });

  // No document says whether the bits of lanes that are not active are set.
  const auto add_mask = [&](const std::string& name, std::string_view which,
                            std::uint64_t (*mask)(unsigned)) {
    add_lane_function(
        suite, name, "", fmt::format("Of the active lanes, has the bits of {}", which),
        [mask](const Call& call) {
          return Expected{{mask(call.lane) & call.members, 1}, call.members | ~mask(call.lane)};
        })
        .needing(feature::vendor_headers());
  };
  add_mask("__lanemask_lt", "those below the caller", [](unsigned lane) { return low_bits(lane); });
  add_mask("__lanemask_gt", "those above the caller",
           [](unsigned lane) { return ~low_bits(lane + 1); });
  add_mask("__lanemask_eq", "the caller alone", [](unsigned lane) { return Bits{1} << lane; });

  for (const unsigned first : {0U, 32U}) {
    add_lane_function(
        suite, first == 0 ? "__mbcnt_lo" : "__mbcnt_hi", "value, argument",
        fmt::format("Takes its first operand as a mask of lanes {} to {}, and adds the number of "
                    "them below the caller to its second",
                    first, first + 31),
        [first](const Call& call) {
          const Lane& own = call.wave[call.lane];
          return Expected{
              {Bits{0} + own.argument + std::popcount(own.value << first & low_bits(call.lane)),
               1}};
        })
        .needing(feature::vendor_headers());
  }
}

// Each lane's argument is 4 times the number of a lane, and no two are the same. With 64 lanes,
// RDNA permutes within each half of the wave.
std::vector<Job> permutations(const ValueType& type, const Platform& platform, Random& random) {
  const std::size_t span = platform.processor.starts_with("gfx9") ? platform.wave_size : 32;
  return {full_waves(256, platform, [&](std::span<Lane> wave) {
    draw_values(wave, type, random);
    for (std::size_t k = 0; k < wave.size(); ++k) {
      wave[k].argument = static_cast<int>(4 * k);
      std::swap(wave[k].argument, wave[k - random() % (k % span + 1)].argument);
    }
  })};
}

// The lane that the caller's value comes from. Nothing stands for a result of 0.
using Source = std::function<std::optional<unsigned>(const Call&)>;

Subject move_of(const std::string& name, std::string_view operands, const ValueType& type,
                Source source) {
  return {.function = name,
          .call = fmt::format("{}({})", name, operands),
          .moves_values = true,
          .types = {type},
          .jobs = permutations,
          .expect = [source = std::move(source)](const Call& call) {
            const std::optional<unsigned> lane = source(call);
            return Expected{{lane ? call.wave[*lane].value : 0, 1}};
          }};
}

unsigned in_quad(unsigned lane, unsigned selectors) {
  return (lane & ~3U) | (selectors >> 2 * (lane % 4) & 3);
}

unsigned swizzled(unsigned lane, unsigned pattern) {
  if ((pattern & 0x8000) != 0) return in_quad(lane, pattern);
  return (lane & 32) | ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
}

std::optional<unsigned> moved_by_dpp(unsigned lane, unsigned control) {
  const unsigned place = lane % 16;
  const unsigned count = control % 16;
  if (control < 0x100) return in_quad(lane, control);
  if (control < 0x110) return place + count < 16 ? std::optional(lane + count) : std::nullopt;
  if (control < 0x120) return count <= place ? std::optional(lane - count) : std::nullopt;
  if (control < 0x130) return lane - place + (place + 16 - count) % 16;
  return lane ^ (control == 0x140 ? 15 : 7);
}

void add_moves(Suite& suite, std::string_view suffix, const ValueType& type) {
  const auto add = [&](const std::string& name, std::string rule, std::vector<Subject> subjects) {
    add_primitive(suite, name, std::move(rule), std::move(subjects))
        .needing(feature::vendor_headers());
  };
  const std::string pull = fmt::format("__hip_ds_bpermute{}", suffix);
  add(pull, "Gives the bits of the lane whose number is a quarter of the index",
      {move_of(pull, "argument, value", type,
               [](const Call& call) { return call.wave[call.lane].argument / 4U; })});
  const std::string push = fmt::format("__hip_ds_permute{}", suffix);
  add(push, "Gives the bits of the lane whose index is four times the caller's number",
      {move_of(push, "argument, value", type, [](const Call& call) -> unsigned {
        return std::countr_zero(
            members_where(call, [&](const Lane& lane) { return lane.argument / 4U == call.lane; }));
      })});

  const std::string swizzle = fmt::format("__hip_ds_swizzle{}", suffix);
  std::vector<Subject> patterns;
  for (const unsigned pattern : {0x801bU, 0x80e1U, 0x401fU, 0x1c1fU, 0x0078U, 0x248eU}) {
    patterns.push_back(
        move_of(swizzle, fmt::format("value, {:#x}", pattern), type,
                [pattern](const Call& call) { return swizzled(call.lane, pattern); }));
  }
  add(swizzle, "Gives the bits of the lane that the pattern selects", std::move(patterns));
  if (type.is_floating()) return;

  std::vector<Subject> controls;
  for (const unsigned control : {0x1bU, 0xa0U, 0x101U, 0x10fU, 0x113U, 0x125U, 0x140U, 0x141U}) {
    controls.push_back(
        move_of("__hip_move_dpp", fmt::format("value, {:#x}, 0xf, 0xf, true", control), type::i32,
                [control](const Call& call) { return moved_by_dpp(call.lane, control); }));
  }
  add("__hip_move_dpp", "Gives the bits of the lane that the control selects, or 0 if it has none",
      std::move(controls));
}

}  // namespace

void add_lane_primitives(Suite& suite) {
  add_lane_functions(suite);
  add_moves(suite, "", type::u32);
  add_moves(suite, "f", type::f32);
}

}  // namespace hipconform::warp
