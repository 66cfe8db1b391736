#include "runner/supervisor/discovery.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace hipconform {
namespace {

std::optional<unsigned> whole_number(std::string_view text, int base) {
  unsigned value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

// Domain, bus, slot and function of "[DDDD:]BB:SS.F". Tools pad the domain to different widths.
std::optional<std::vector<unsigned>> pci_fields(std::string_view address) {
  const std::vector<std::string_view> halves = split(address, ".");
  std::vector<std::string_view> texts = split(halves.front(), ":");
  if (texts.size() == 2) texts.insert(texts.begin(), "0");
  if (halves.size() != 2 || texts.size() != 3) return std::nullopt;
  texts.push_back(halves.back());
  std::vector<unsigned> fields;
  for (const std::string_view text : texts) {
    const std::optional<unsigned> field = whole_number(text, 16);
    if (!field) return std::nullopt;
    fields.push_back(*field);
  }
  return fields;
}

bool is_named(const GpuInfo& gpu, const std::string& device) {
  if (const auto index = whole_number(device, 10))
    return *index == static_cast<unsigned>(gpu.index);
  return device.empty() || pci_fields(device) == pci_fields(gpu.identity.pci_address);
}

std::string why_runtime_sees_none(Vendor vendor) {
  if (vendor == Vendor::nvidia) return "the CUDA driver sees no device";
  std::string why = "HIP sees no device";
  if (::access("/dev/kfd", F_OK) == 0) {
    if (::access("/dev/kfd", R_OK | W_OK) != 0) return "this user may not open /dev/kfd";
  } else {
    why += ::access("/dev/dxg", F_OK) == 0 ? ", and WSL needs a ROCm that supports it"
                                           : ", and there is no /dev/kfd";
  }
  for (const char* name : {"ROCR_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES"}) {
    if (std::getenv(name) != nullptr) why += fmt::format("; {} is set", name);
  }
  return why;
}

}  // namespace

std::optional<Toolchain> toolchain_for(Vendor vendor, const RunRequest& request) {
  return find_toolchain(vendor, vendor == Vendor::amd ? request.rocm : request.cuda);
}

Discovery discover(Vendor vendor, const RunRequest& request, const WorkerLauncher& launcher) {
  Discovery found{.vendor = vendor, .toolchain = toolchain_for(vendor, request)};
  if (vendor == Vendor::amd && (!found.toolchain || found.toolchain->runtime.empty())) {
    found.why_no_gpu = "there is no HIP runtime";
    return found;
  }
  found.worker = launcher.start_worker(found.toolchain);
  found.worker->send(
      ListDevices{vendor, vendor == Vendor::amd ? found.toolchain->runtime : cuda_driver});
  const Answer answer = found.worker->await();
  if (answer.kind == Answer::Kind::done) found.gpus = std::get<DeviceList>(answer.reply).gpus;
  if (!found.gpus.empty()) return found;
  found.worker.reset();
  found.why_no_gpu = answer.kind == Answer::Kind::done ? why_runtime_sees_none(vendor)
                                                       : answer.explain("the runtime");
  return found;
}

Discovery discover_for(const std::optional<Arch>& arch, const RunRequest& request,
                       const WorkerLauncher& launcher) {
  if (arch) return discover(arch->vendor, request, launcher);
  if (request.rocm.empty() != request.cuda.empty()) {
    return discover(request.rocm.empty() ? Vendor::nvidia : Vendor::amd, request, launcher);
  }
  Discovery amd = discover(Vendor::amd, request, launcher);
  if (!amd.gpus.empty()) return amd;
  Discovery nvidia = discover(Vendor::nvidia, request, launcher);
  nvidia.why_no_gpu = fmt::format("AMD: {}; NVIDIA: {}", amd.why_no_gpu, nvidia.why_no_gpu);
  return nvidia;
}

void require_device_syntax(const std::string& device) {
  if (device.empty() || whole_number(device, 10) || pci_fields(device)) return;
  throw InputError(
      fmt::format("bad --device \"{}\": give an index such as 0 or a PCI address such as "
                  "0000:03:00.0 (run also takes all)",
                  device));
}

std::vector<GpuInfo> matching_gpus(const Discovery& found, const std::optional<Arch>& arch,
                                   const std::string& device) {
  std::vector<GpuInfo> matches;
  for (const bool integrated : {false, true}) {
    std::ranges::copy_if(found.gpus, std::back_inserter(matches), [&](const GpuInfo& gpu) {
      return gpu.integrated == integrated && is_named(gpu, device) &&
             (!arch || arch->accepts(parse_arch(gpu.identity.arch)));
    });
  }
  return matches;
}

std::string no_match_message(const Discovery& found, const RunRequest& request) {
  std::string text = "no GPU";
  if (!request.arch.empty()) text += " of arch " + request.arch;
  if (!request.device.empty()) text += " at --device " + request.device;
  if (found.gpus.empty()) return text + ": " + found.why_no_gpu;
  for (const GpuInfo& gpu : found.gpus) {
    text += fmt::format("{} {} ({}, {})", &gpu == found.gpus.data() ? ": found only" : ",",
                        gpu.index, gpu.identity.arch, gpu.identity.pci_address);
  }
  return text;
}

}  // namespace hipconform
