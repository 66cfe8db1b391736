#pragma once

#include "runner/supervisor/request.hpp"
#include "runner/supervisor/worker_launcher.hpp"
#include "runner/toolchain/arch.hpp"

namespace hipconform {

// One vendor's toolchain and GPUs on this machine.
struct Discovery {
  Vendor vendor = Vendor::amd;
  std::optional<Toolchain> toolchain;
  std::vector<GpuInfo> gpus;
  std::string why_no_gpu;
  // It has started the runtime already, which saves the run a second slow start.
  std::unique_ptr<WorkerProcess> worker;
};

std::optional<Toolchain> toolchain_for(Vendor vendor, const RunRequest& request);

// A runtime that is missing, crashes or hangs counts as having no GPU.
Discovery discover(Vendor vendor, const RunRequest& request, const WorkerLauncher& launcher);

// Of the vendor that `arch` names, or else of the first vendor that has a GPU.
Discovery discover_for(const std::optional<Arch>& arch, const RunRequest& request,
                       const WorkerLauncher& launcher);

// Throws InputError unless `device` is empty, an index or a PCI address.
void require_device_syntax(const std::string& device);

// Those that match both, with discrete GPUs first.
std::vector<GpuInfo> matching_gpus(const Discovery& found, const std::optional<Arch>& arch,
                                   const std::string& device);

// "no GPU matches gfx1100: found 0 (gfx90a, 0000:03:00.0)"
std::string no_match_message(const Discovery& found, const RunRequest& request);

}  // namespace hipconform
