#include "runner/gpu/gpu_runtime.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <type_traits>

#include "base/host.hpp"
#include "reports/model/describe.hpp"

namespace hipconform {
namespace {

constexpr int cuda_major_attribute = 75;
constexpr int cuda_minor_attribute = 76;

std::string kernel_driver(Vendor vendor) {
  const std::string module = vendor == Vendor::amd ? "amdgpu" : "nvidia";
  const std::string version = system_file_line("/sys/module/" + module + "/version");
  if (!version.empty()) return module + " " + version;
  return module + " on Linux " + system_file_line("/proc/sys/kernel/osrelease");
}

// A runtime that drives hardware keeps its kernel driver's device file open; under WSL that is
// /dev/dxg. That the file exists proves less, since a simulator can run beside a real GPU.
bool uses_kernel_driver(Vendor vendor) {
  return has_device_file_open(vendor == Vendor::amd ? "/dev/kfd" : "/dev/nvidiactl") ||
         has_device_file_open("/dev/dxg");
}

}  // namespace

GpuRuntime::GpuRuntime(Vendor vendor, const std::filesystem::path& library)
    : vendor_(vendor), library_(library) {
  const auto bind = [this]<class Function>(Function*& entry, const char* hip, const char* cuda) {
    entry = library_.require<Function>(vendor_ == Vendor::amd ? hip : cuda);
  };
#define HIP_CONFORM_BIND(member, hip, cuda, parameters) bind(api_.member, #hip, #cuda);
  HIP_CONFORM_MODULE_API(HIP_CONFORM_BIND)
#undef HIP_CONFORM_BIND
}

int GpuRuntime::initialise() const {
  return library_.require<int(unsigned)>(vendor_ == Vendor::amd ? "hipInit" : "cuInit")(0);
}

std::vector<GpuInfo> GpuRuntime::devices() const {
  int count = 0;
  int status = initialise();
  if (status == 0) status = api_.device_count(&count);
  // HIP's first call after a failed start says "invalid device".
  if (status == error_no_device || status == error_invalid_device) return {};
  check(status, "listing devices");
  std::vector<GpuInfo> found;
  found.reserve(count);
  for (int index = 0; index < count; ++index) found.push_back(describe(index));
  return found;
}

void GpuRuntime::select(int index) const {
  check(initialise(), "starting the runtime");
  if (vendor_ == Vendor::amd) {
    check(library_.require<int(int)>("hipSetDevice")(index), "selecting the device");
    return;
  }
  void* context = nullptr;
  check(library_.require<int(void**, int)>("cuDevicePrimaryCtxRetain")(&context, index),
        "opening the device");
  check(library_.require<int(void*)>("cuCtxSetCurrent")(context), "selecting the device");
}

void GpuRuntime::check(int status, std::string_view action) const {
  if (status == 0) return;
  throw std::runtime_error(
      fmt::format("{} failed with {} ({})", action, error_name(status), status));
}

void GpuRuntime::check_launch(int status, int index) const {
  if (status == error_illegal_state && !has_host_atomics(index)) {
    throw CannotRun(
        "HIP does not launch a kernel that may call the host, since it reports no PCIe atomics");
  }
  check(status, "launching the kernel");
}

CooperativeLaunch* GpuRuntime::cooperative_launch(int index) const {
  const char* name =
      vendor_ == Vendor::amd ? "hipModuleLaunchCooperativeKernel" : "cuLaunchCooperativeKernel";
  if (library_.find(name) == nullptr) throw CannotRun(fmt::format("the runtime has no {}", name));
  if (attribute(numbers().cooperative_launch_attribute, index) == 0)
    throw CannotRun("the device has no cooperative launch");
  return library_.require<CooperativeLaunch>(name);
}

VirtualGpu* GpuRuntime::virtual_gpu() const {
  void* const entry = vendor_ == Vendor::amd ? ::dlsym(RTLD_DEFAULT, virtual_gpu_entry) : nullptr;
  return entry == nullptr ? nullptr : reinterpret_cast<VirtualGpu* (*)()>(entry)();
}

GpuInfo GpuRuntime::describe(int index) const {
  std::array<char, 257> name{};
  std::array<char, 33> pci{};
  int version = 0;
  check(api_.device_name(name.data(), name.size() - 1, index), "reading the device's name");
  check(api_.pci_address(pci.data(), pci.size() - 1, index), "reading the PCI address");
  check(api_.driver_version(&version), "reading the runtime's version");
  for (char& c : pci) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  const auto grid_limit = [&](int axis) {
    return static_cast<std::uint32_t>(attribute(numbers().max_grid_x_attribute + axis, index));
  };
  const bool is_hardware = uses_kernel_driver(vendor_) && virtual_gpu() == nullptr;
  // GCC 12 destroys a member in bare braces twice if a later member throws, so this has a name.
  const TargetIdentity identity{
      .kind = is_hardware ? TargetKind::gpu : TargetKind::emulator,
      .arch = arch_of(index),
      .device_name = name.data(),
      .pci_address = pci.data(),
      .driver = is_hardware ? kernel_driver(vendor_) : "no kernel driver",
      .runtime = vendor_ == Vendor::amd
                     ? "HIP " + hip_version_text(version)
                     : fmt::format("CUDA {}.{}", version / 1000, version % 1000 / 10),
      .fallback = !is_hardware,
      .uuid = uuid_of(index)};
  return {.index = index,
          .identity = identity,
          .compute_units = static_cast<unsigned>(
              std::max(1, attribute(numbers().compute_units_attribute, index))),
          .integrated = attribute(numbers().integrated_attribute, index) != 0,
          .wave_size = static_cast<unsigned>(attribute(numbers().wave_size_attribute, index)),
          .max_grid = {grid_limit(0), grid_limit(1), grid_limit(2)},
          .has_host_atomics = has_host_atomics(index)};
}

// HIP 5 refuses the question. What needs them is then skipped, so that no GPU is wrongly accused.
bool GpuRuntime::has_host_atomics(int index) const {
  int value = 0;
  return vendor_ == Vendor::nvidia ||
         (api_.attribute(&value, hip_host_atomics_attribute, index) == 0 && value != 0);
}

int GpuRuntime::attribute(int number, int index) const {
  int value = 0;
  check(api_.attribute(&value, number, index), "reading a device attribute");
  return value;
}

std::string GpuRuntime::arch_of(int index) const {
  if (vendor_ == Vendor::nvidia) {
    return fmt::format("sm_{}{}", attribute(cuda_major_attribute, index),
                       attribute(cuda_minor_attribute, index));
  }
  const bool modern = library_.find("hipGetDevicePropertiesR0600") != nullptr;
  const auto read = library_.require<int(void*, int)>(modern ? "hipGetDevicePropertiesR0600"
                                                             : "hipGetDeviceProperties");
  alignas(8) std::array<char, properties_bytes> properties{};
  check(read(properties.data(), index), "reading the device's properties");
  return &properties.at(modern ? arch_name_offset_r0600 : arch_name_offset_r0000);
}

// As rocminfo and nvidia-smi print it. HIP gives 16 characters, and "XX" for a card that has no
// serial number; CUDA gives 16 bytes.
std::string GpuRuntime::uuid_of(int index) const {
  constexpr std::size_t size = 16;
  std::array<char, size + 1> bytes{};
  check(library_.require<int(void*, int)>(vendor_ == Vendor::amd
                                              ? "hipDeviceGetUuid"
                                              : "cuDeviceGetUuid_v2")(bytes.data(), index),
        "reading the device's UUID");
  if (vendor_ == Vendor::amd) {
    const std::string serial = bytes.data();
    return serial.size() == size ? "GPU-" + serial : "";
  }
  std::string text = "GPU";
  for (std::size_t k = 0; k < size; ++k) {
    const bool starts_group = k == 0 || k == 4 || k == 6 || k == 8 || k == 10;
    text += fmt::format("{}{:02x}", starts_group ? "-" : "", static_cast<unsigned char>(bytes[k]));
  }
  return text;
}

std::string GpuRuntime::error_name(int status) const {
  const char* name = nullptr;
  if (vendor_ == Vendor::amd) {
    name = library_.require<const char*(int)>("hipGetErrorName")(status);
  } else {
    library_.require<int(int, const char**)>("cuGetErrorName")(status, &name);
  }
  return name != nullptr ? name : "an unknown error";
}

std::string hip_version_text(int version) {
  return fmt::format("{}.{}.{}", version / 10000000, version / 100000 % 100, version % 100000);
}

}  // namespace hipconform
