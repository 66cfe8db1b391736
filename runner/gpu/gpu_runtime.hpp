#pragma once

#include <string>
#include <vector>

#include "base/library.hpp"
#include "runner/gpu/module_api.hpp"
#include "runner/gpu/virtual_gpu.hpp"
#include "suites/harness/device/platform.hpp"

namespace hipconform {

struct GpuInfo {
  int index = 0;
  TargetIdentity identity;
  unsigned compute_units = 1;
  bool integrated = false;
  unsigned wave_size = 0;
  std::array<std::uint32_t, 3> max_grid{};
  bool has_host_atomics = true;
};

// libamdhip64 or libcuda. Only a worker may make one: these libraries can hang or abort a process.
class GpuRuntime {
 public:
  GpuRuntime(Vendor vendor, const std::filesystem::path& library);

  // Empty if the runtime sees no device.
  std::vector<GpuInfo> devices() const;
  // Makes the calls that follow, on this thread, go to that device.
  void select(int index) const;

  const ModuleApi& api() const { return api_; }
  const PlatformNumbers& numbers() const {
    return vendor_ == Vendor::amd ? hip_numbers : cuda_numbers;
  }
  // Throws std::runtime_error, which names the error, unless `status` is 0.
  void check(int status, std::string_view action) const;
  // The same for a launch on device `index`, but it throws CannotRun where the machine is at fault.
  void check_launch(int status, int index) const;

  // Throws CannotRun if the runtime or device `index` has none.
  CooperativeLaunch* cooperative_launch(int index) const;

  // Null unless this is HIP, over the stand-in HSA library.
  VirtualGpu* virtual_gpu() const;

 private:
  int initialise() const;
  GpuInfo describe(int index) const;
  bool has_host_atomics(int index) const;
  int attribute(int number, int index) const;
  std::string arch_of(int index) const;
  std::string uuid_of(int index) const;
  std::string error_name(int status) const;

  Vendor vendor_;
  SharedLibrary library_;
  ModuleApi api_;
};

// 60342134 -> "6.3.42134"
std::string hip_version_text(int version);

}  // namespace hipconform
