#include "runner/screen/compute_units.hpp"

#include <algorithm>
#include <cstdlib>

#include "reports/model/units.hpp"
#include "suites/harness/device/amd_processors.hpp"
#include "suites/harness/device/buffer.hpp"
#include "suites/harness/sweep/layout.hpp"

namespace hipconform {
namespace {

constexpr unsigned max_attempts = 5;

// On RDNA, HIP counts workgroup processors, unless this variable makes it count their halves.
unsigned expected_units(const Platform& platform) {
  const auto& variables = platform.environment.variables;
  const auto mode = variables.find("GPU_ENABLE_WGP_MODE");
  const bool counts_halves = !platform.environment.target.runtime.empty() &&
                             amd_family_of(platform.processor) >= AmdFamily::gfx10 &&
                             mode != variables.end() && mode->second != "true" &&
                             std::strtol(mode->second.c_str(), nullptr, 10) == 0;
  return platform.compute_units / (counts_halves ? 2 : 1);
}

}  // namespace

std::uint32_t blocks_to_fill(const Platform& platform) {
  return platform.compute_units * 2048 / hc::screen_block_threads;
}

ComputeUnits find_compute_units(Session& session) {
  const Platform& platform = session.platform();
  const KernelHandle kernel = session.kernel("hc_find_simds");
  const Buffer<std::uint32_t> seen(session.device(), hc::max_simds, 0);
  ComputeUnits units{.expected = expected_units(platform)};
  for (unsigned attempt = 0; attempt < max_attempts && units.ids.size() < units.expected;
       ++attempt) {
    const std::uint32_t delay = (platform.emulated() ? 1 : 256) << attempt;
    run_kernel(session.device(), kernel,
               {.grid = {blocks_to_fill(platform) << attempt}, .block = {hc::screen_block_threads}},
               seen.address(), delay);
    const std::vector<std::uint32_t> marks = seen.read();
    units.ids.clear();
    for (unsigned id = 0; id < hc::max_simds / simds_per_unit; ++id) {
      const auto simds = std::span(marks).subspan(id * simds_per_unit, simds_per_unit);
      if (std::ranges::count(simds, 1U) == simds_per_unit) units.ids.push_back(id);
    }
  }
  return units;
}

}  // namespace hipconform
