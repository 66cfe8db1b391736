#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runner/amdgpu/comgr.hpp"
#include "runner/emulator/machine/units.hpp"
#include "suites/harness/device/device.hpp"

namespace hipconform {

inline constexpr unsigned emulated_units = emulator::units.size();

// The processors whose machine code the emulator runs: "gfx90a", "gfx1100", ...
std::vector<std::string> emulated_processors();

// An AMD GPU on `threads` CPU threads. `arch` may carry feature suffixes. Throws
// std::runtime_error if the processor is not emulated, or `comgr` does not know it.
std::unique_ptr<Device> make_emulator(const Comgr& comgr, const std::string& arch,
                                      unsigned threads);

}  // namespace hipconform
