// The weak-memory model against the code that LLVM generates for atomics and fences.

#include <gtest/gtest.h>

#include <algorithm>

#include "tests/emulator/kernels/litmus.hip"
#include "tests/emulator/rig.hpp"

namespace hipconform::test {
namespace {

constexpr unsigned instances = 4096;
constexpr unsigned one_percent = instances / 100;
constexpr unsigned mp = 0;
constexpr unsigned isa2 = 1;
constexpr unsigned sb = 2;

// How many of a test's four roles share a block.
constexpr unsigned apart = 1;
constexpr unsigned in_pairs = 2;
constexpr unsigned together = 4;

bool is_weak(const litmus::Shape& shape, const litmus::Instance& instance) {
  const char* expected = shape.weak;
  const auto next_is = [&](unsigned value) {
    const char wanted = *expected++;
    return wanted == '*' || wanted == static_cast<char>('0' + value);
  };
  for (unsigned role = 0; role < 4; ++role) {
    const std::string_view text = shape.threads[role];
    for (unsigned step = 0; 2 * step < text.size(); ++step) {
      if (text[2 * step + 1] == '?' && !next_is(instance.loaded[role][step])) return false;
    }
  }
  return next_is(instance.variables[0]) && next_is(instance.variables[1]);
}

struct Machine {
  std::string name;
  std::string arch;
  std::vector<std::string> options;
  bool spreads_blocks;  // Over two compute units.

  friend std::ostream& operator<<(std::ostream& out, const Machine& machine) {
    return out << machine.name;
  }
};

class WeakMemory : public testing::TestWithParam<Machine> {
 protected:
  Rig rig{GetParam().arch, build_kernels(GetParam().arch, {"litmus.hip"}, GetParam().options)};

  unsigned weak_outcomes(const std::string& kernel, unsigned shape,
                         unsigned roles_per_block) const {
    const DeviceAddress memory = rig.upload(std::vector<litmus::Instance>(instances));
    rig.launch(kernel, {{instances / 64 * 4 / roles_per_block}, {64 * roles_per_block}}, memory,
               shape, roles_per_block);
    const auto results = rig.download<litmus::Instance>(memory, instances);
    rig.device->release(memory);
    return static_cast<unsigned>(std::ranges::count_if(
        results, [&](const auto& instance) { return is_weak(litmus::shapes[shape], instance); }));
  }

  void expect_none(const std::string& kernel, unsigned first, unsigned end,
                   unsigned roles_per_block) const {
    for (unsigned shape = first; shape < end; ++shape) {
      EXPECT_EQ(weak_outcomes(kernel, shape, roles_per_block), 0U)
          << kernel << " " << litmus::shapes[shape].name << ", " << roles_per_block
          << " roles a block";
    }
  }

  void check_forbidden_outcomes() const {
    for (const unsigned placement : {apart, in_pairs, together}) {
      expect_none("fenced", 0, litmus::ordering_shapes, placement);
      expect_none("unfenced", litmus::ordering_shapes, litmus::all_shapes, placement);
      expect_none("data_fenced", 0, litmus::message_shapes, placement);
      expect_none("data_release_acquire", mp, mp + 1, placement);
    }
    expect_none("block_fenced", 0, litmus::ordering_shapes, together);
    expect_none("block_unfenced", litmus::ordering_shapes, litmus::all_shapes, together);
    expect_none("data_block_fenced", 0, litmus::message_shapes, together);
    expect_none("shared_fenced", mp, mp + 1, together);
    // A device-wide release also publishes what its thread acquired from its own block.
    expect_none("data_narrow_first", isa2, isa2 + 1, in_pairs);
  }

  void check_weakened_twins() const {
    for (unsigned shape = 0; shape < litmus::ordering_shapes; ++shape) {
      EXPECT_GT(weak_outcomes("unfenced", shape, apart),
                shape == mp || shape == sb ? one_percent : 0)
          << litmus::shapes[shape].name;
    }
    EXPECT_GT(weak_outcomes("data_narrow_fences", mp, apart), one_percent);
    EXPECT_GT(weak_outcomes("data_releases_only", mp, apart), one_percent);
    EXPECT_GT(weak_outcomes("shared_unfenced", mp, together), 0U);
    // Elsewhere an acquire's code contains a release's.
    EXPECT_EQ(weak_outcomes("data_acquires_only", mp, apart) > 0, GetParam().arch == "gfx942");
    EXPECT_EQ(weak_outcomes("block_unfenced", mp, together) > one_percent,
              GetParam().spreads_blocks);
  }
};

TEST_P(WeakMemory, ShowsWeakOutcomesOnlyWhereTheyAreAllowed) {
  Emulation& emulation = *rig.device->emulation();
  emulation.begin_weak_memory(1);
  const unsigned first_count = weak_outcomes("unfenced", sb, apart);
  check_forbidden_outcomes();
  check_weakened_twins();

  emulation.begin_weak_memory(1);
  EXPECT_EQ(weak_outcomes("unfenced", sb, apart), first_count);
  EXPECT_NE(weak_outcomes("unfenced", sb, apart), first_count);
  emulation.end_weak_memory();
  expect_none("unfenced", 0, litmus::all_shapes, apart);
}

INSTANTIATE_TEST_SUITE_P(Emulator, WeakMemory,
                         testing::Values(Machine{"gfx90a", "gfx90a", {}, false},
                                         Machine{"gfx942", "gfx942", {}, false},
                                         Machine{"gfx1030_wgp", "gfx1030", {"-mno-cumode"}, true},
                                         Machine{"gfx1100_wgp", "gfx1100", {"-mno-cumode"}, true},
                                         Machine{"gfx1100_cu", "gfx1100", {"-mcumode"}, false},
                                         Machine{"gfx1201_wgp", "gfx1201", {"-mno-cumode"}, true},
                                         Machine{"gfx1201_cu", "gfx1201", {"-mcumode"}, false}));

}  // namespace
}  // namespace hipconform::test
