#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text_template.hpp"
#include "embedded/contexts_files.hpp"
#include "suites/contexts/contexts.hpp"
#include "suites/harness/device/buffer.hpp"
#include "suites/harness/tally.hpp"

namespace hipconform::contexts {
namespace {

constexpr std::uint32_t recorded_blocks = 4096;
constexpr std::uint32_t promised_blocks = 65535;

enum class Quantity { block, blocks, thread };

struct Reading {
  std::string_view expression;  // {0} is the axis's letter and {1} its number.
  Quantity quantity;
  bool amd_only = false;
};

constexpr auto readings = std::to_array<Reading>({
    {"blockIdx.{0}", Quantity::block},
    {"dim3(blockIdx).{0}", Quantity::block},
    {"gridDim.{0}", Quantity::blocks},
    {"dim3(gridDim).{0}", Quantity::blocks},
    {"blockIdx.{0} * blockDim.{0} + threadIdx.{0}", Quantity::thread},
    {"__ockl_get_group_id({1})", Quantity::block, true},
    {"__ockl_get_num_groups({1})", Quantity::blocks, true},
    {"__ockl_get_global_id({1})", Quantity::thread, true},
});

std::span<const Reading> readings_on(const Platform& platform) {
  if (platform.vendor == Vendor::amd) return readings;
  return {readings.begin(), std::ranges::find(readings, true, &Reading::amd_only)};
}

std::string spelt(const Reading& reading, unsigned axis) {
  return fmt::format(fmt::runtime(reading.expression), "xyz"[axis], axis);
}

Program program_for(unsigned axis, const Platform& platform) {
  const TextTemplate source(embedded_text(contexts_files(), "grids.hip"));
  std::string stores;
  for (const Reading& reading : readings_on(platform))
    stores += "*next++ = " + spelt(reading, axis) + ";\n";
  return {
      .common = source.head(),
      .own = source.section("kernel", {{"AXIS", {"xyz"[axis]}},
                                       {"READINGS", std::to_string(readings_on(platform).size())},
                                       {"STORES", stores}})};
}

std::uint64_t grid_cases(const Platform& platform) {
  return 1 + recorded_blocks * readings_on(platform).size();
}

CheckResult run_largest_grid(unsigned axis, Session& session) {
  const Platform& platform = session.platform();
  const std::uint32_t blocks = platform.max_grid.at(axis);
  Tally tally(grid_cases(platform));
  if (!tally.prerequisite(
          blocks >= promised_blocks, Mismatch::wrong_claim,
          fmt::format("the device allows only {} blocks along {}", blocks, "xyz"[axis]))) {
    return tally.concluded();
  }
  // Odd, so that every bit of the index varies.
  const std::uint32_t stride = (blocks / recorded_blocks - 1) | 1;
  const std::span<const Reading> asked = readings_on(platform);
  Device& device = session.device();
  const Buffer<std::uint64_t> buffer(device, recorded_blocks * asked.size());
  const auto along = [axis](std::uint32_t size) {
    return Dim3{axis == 0 ? size : 1, axis == 1 ? size : 1, axis == 2 ? size : 1};
  };
  if (Emulation* emulation = device.emulation()) emulation->set_block_stride(stride);
  run_kernel(device, session.kernel(fmt::format("hc_largest_grid_{}", "xyz"[axis])),
             {along(blocks), along(2)}, buffer.address(), blocks - 1, stride, recorded_blocks);

  const std::vector<std::uint64_t> records = buffer.read();
  for (std::size_t k = 0; k < records.size(); ++k) {
    const Reading& reading = asked[k % asked.size()];
    const std::uint64_t block = blocks - 1 - k / asked.size() * stride;
    const std::array<std::uint64_t, 3> right{block, blocks, 2 * block + 1};
    tally.compare(
        Mismatch::wrong_value, right.at(static_cast<std::size_t>(reading.quantity)), records[k],
        [&] { return fmt::format("in block {} of {}, {}", block, blocks, spelt(reading, axis)); });
  }
  return tally.concluded();
}

}  // namespace

void add_largest_grids(Suite& suite) {
  for (unsigned axis = 0; axis < 3; ++axis) {
    suite.add(
        fmt::format("largest_grid_{}", "xyz"[axis]),
        {.covers = {suite.covered("blockIdx"), suite.covered("gridDim")},
         .rule = {"a block's place and the grid's size are right in the largest grid that the "
                  "device allows",
                  "HIP"},
         .programs =
             [axis](const Platform& platform) { return std::vector{program_for(axis, platform)}; },
         .procedure = [axis](Session& session) { return run_largest_grid(axis, session); },
         .cost = axis == 0 ? 1 : 0.01,
         .min_cases = grid_cases,
         .procedure_mutants = {{.description = "a place cut to 15 bits",
                                .code = "next[-1] &= 0x7fff;"}}});
  }
}

}  // namespace hipconform::contexts
