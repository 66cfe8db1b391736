#include "runner/worker/canary.hpp"

#include <fmt/core.h>

#include "embedded/canary_files.hpp"
#include "suites/harness/device/buffer.hpp"

namespace hipconform {

Program canary_program() {
  return {.own = std::string(embedded_text(canary_files(), "canary.hip"))};
}

std::string run_canary(Device& device, std::string code_object) {
  constexpr std::uint32_t threads = 256;
  std::vector<std::uint32_t> factors(threads);
  for (std::uint32_t i = 0; i < threads; ++i) factors[i] = 0x9e3779b9 * (i + 1);
  const Buffer<std::uint32_t> inputs(device, factors);
  const Buffer<std::uint64_t> outputs(device, threads);
  const Buffer<char> name(device, threads);

  const ModuleHandle module = device.load(std::move(code_object));
  run_kernel(device, device.find_kernel(module, "hc_canary"), {.grid = {2, 2}, .block = {64}},
             inputs.address(), outputs.address(), name.address());
  device.unload(module);

  const std::vector<std::uint64_t> products = outputs.read();
  for (std::uint32_t i = 0; i < threads; ++i) {
    const std::uint64_t expected = std::uint64_t{factors[i]} * factors[threads - 1 - i] + i;
    if (products[i] != expected) {
      throw std::runtime_error(
          fmt::format("thread {} of a plain integer kernel gave {:#x} instead of {:#x}", i,
                      products[i], expected));
    }
  }
  const std::vector<char> letters = name.read();
  return {letters.begin(), std::ranges::find(letters, '\0')};
}

}  // namespace hipconform
