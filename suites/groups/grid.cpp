// The group of a whole grid, which needs a cooperative launch.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text_template.hpp"
#include "embedded/groups_files.hpp"
#include "suites/groups/groups.hpp"
#include "suites/harness/device/buffer.hpp"
#include "suites/harness/device/weak_memory.hpp"
#include "suites/harness/tally.hpp"

// After the types that it uses.
#include "suites/groups/grid_layout.h"

namespace hipconform::groups {
namespace {

using hc::GridShape;

GridShape shape_of(const Dim3& grid, const Dim3& block) {
  return {{grid.x, grid.y, grid.z},
          {block.x, block.y, block.z},
          static_cast<std::uint32_t>(wave::size_of(grid) * wave::size_of(block))};
}

// Any GPU can hold the first two at once. The last has a block for every compute unit.
std::array<GridShape, 3> shapes_for(const Platform& platform) {
  return {shape_of({2}, {64}), shape_of({2, 3, 2}, {5, 3, 2}),
          shape_of({std::max(platform.compute_units, 2U)}, {96})};
}

LaunchShape launch_of(const GridShape& shape) {
  return {.grid = {shape.grid[0], shape.grid[1], shape.grid[2]},
          .block = {shape.block[0], shape.block[1], shape.block[2]},
          .cooperative = true};
}

std::string describe(const GridShape& shape) {
  return fmt::format("a grid of {}x{}x{} blocks of {}x{}x{}", shape.grid[0], shape.grid[1],
                     shape.grid[2], shape.block[0], shape.block[1], shape.block[2]);
}

std::uint64_t thread_count(const Platform& platform) {
  std::uint64_t count = 0;
  for (const GridShape& shape : shapes_for(platform)) count += shape.threads;
  return count;
}

Check& add(Suite& suite, const std::string& member, std::string rule, std::string_view section,
           const Substitutions& values, Check check) {
  const TextTemplate source(embedded_text(groups_files(), "grid.hip"));
  const Program program{std::string(embedded_text(groups_files(), "grid_layout.h")) + source.head(),
                        source.section(section, values),
                        {wave::sync_functions_option}};
  check.rule = {std::move(rule), "HIP, CUDA"};
  check.programs = [program](const Platform&) { return std::vector{program}; };
  // A device that has no cooperative launch throws CannotRun, and so skips the check.
  check.needing(feature::optional(
      "cooperative launch", {"cooperative_launch", {}, [](const Platform&) { return true; }}));
  check.exclusive_use = ExclusiveUse::device;  // Every block must be resident at once.
  return add_member(suite, "grid", member, {"grid_group", "this_grid"}, std::move(check));
}

void add_fact(Suite& suite, const std::string& member, std::string rule,
              const std::string& expression, Bits (*expect)(const GridShape&, Bits thread)) {
  const std::string kernel = "hc_grid_" + member;
  const auto procedure = [=](Session& session) {
    Tally tally(thread_count(session.platform()));
    for (const GridShape& shape : shapes_for(session.platform())) {
      const Buffer<Bits> answers(session.device(), shape.threads);
      run_kernel(session.device(), session.kernel(kernel), launch_of(shape), answers.address(),
                 shape);
      Bits thread = 0;
      for (const Bits answer : answers.read()) {
        tally.compare(Mismatch::wrong_result, expect(shape, thread), answer, [&] {
          return fmt::format("{} in thread {} of {}", member, thread, describe(shape));
        });
        ++thread;
      }
    }
    return tally.concluded();
  };
  add(suite, member, std::move(rule), "fact", {{"NAME", kernel}, {"EXPRESSION", expression}},
      {.procedure = procedure,
       .min_cases = thread_count,
       .procedure_mutants = {wave::wrong_bit_in(0, expression)}});
}

bool hears_every_message(Session& session, const GridShape& shape, bool synchronises) {
  Device& device = session.device();
  const Buffer<std::uint32_t> messages(device, shape.threads);
  const Buffer<std::uint32_t> idle(device, shape.threads);
  const Buffer<std::uint32_t> heard(device, std::size_t{hc::grid_rounds} * shape.threads);
  const WeakMemory interleaving(device, session.platform().settings.seed);
  run_kernel(device, session.kernel("hc_grid_sync"), launch_of(shape), messages.address(),
             heard.address(), idle.address(), shape, std::uint32_t{synchronises});
  std::uint32_t slot = 0;
  return std::ranges::all_of(heard.read(), [&](std::uint32_t message) {
    const std::uint32_t round = slot / shape.threads;
    return message == hc::message_of(round, hc::sender_to(round, slot++ % shape.threads, shape));
  });
}

CheckResult check_synchronisation(Session& session) {
  const auto shapes = shapes_for(session.platform());
  Tally tally(shapes.size());
  for (const GridShape& shape : shapes) {
    tally.require(
        hears_every_message(session, shape, true), Mismatch::not_synchronised,
        "after sync() a thread did not read what another block had stored, in " + describe(shape));
    if (hears_every_message(session, shape, false))
      tally.make_inconclusive("every message also arrived without sync(), in " + describe(shape));
  }
  return tally.concluded();
}

}  // namespace

void add_grid(Suite& suite) {
  add_fact(suite, "thread_rank", "Gives the caller's number in the grid, counted block by block",
           "g.thread_rank()", [](const GridShape&, Bits thread) { return thread; });
  for (const std::string member : {"size", "num_threads"}) {
    add_fact(suite, member, "Gives the number of threads in the grid", "g." + member + "()",
             [](const GridShape& shape, Bits) -> Bits { return shape.threads; });
  }
  add_fact(suite, "is_valid", "Is true after a cooperative launch", "g.is_valid()",
           [](const GridShape&, Bits) -> Bits { return 1; });
  add_fact(suite, "group_index", "That of a block gives its index, in all three dimensions",
           "hc::number_of(cooperative_groups::this_thread_block().group_index(), shape)",
           [](const GridShape& shape, Bits thread) {
             return thread / wave::size_of(launch_of(shape).block);
           });
  add(suite, "sync", "What a thread of the grid stored before it, the others read after it", "sync",
      {},
      {.procedure = check_synchronisation,
       .min_cases = [](const Platform& platform) { return shapes_for(platform).size(); },
       .procedure_mutants = {{"sync() does nothing", 0, "synchronises = 0;"}}});
}

}  // namespace hipconform::groups
