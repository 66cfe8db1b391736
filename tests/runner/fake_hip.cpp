// A libamdhip64 whose GPUs are the emulator, built against the real hip_runtime_api.h. It lets
// tests drive the AMD runtime path, and make a GPU misbehave. It reads these variables:
//
//   FAKE_HIP_DEVICES   archs, with commas between them
//   FAKE_HIP_COMGR     the path of libamd_comgr
//   FAKE_HIP_FAULT     abort, error, hang, flip (one wrong digest), wave (a wrong wave size),
//                      or vanish (abort, after which the second device has the first's index)
//   FAKE_HIP_KERNEL    the kernel whose launch has that fault
//   FAKE_HIP_ON_DEVICE the only device that has it, if not all
#include <hip/hip_runtime_api.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <fstream>
#include <map>
#include <utility>

#include "reports/io/split.hpp"
#include "runner/amdgpu/code_object.hpp"
#include "runner/amdgpu/kernel_metadata.hpp"
#include "runner/emulator/emulator.hpp"

namespace {

using namespace hipconform;

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::vector<std::string> archs() {
  const std::string list = variable("FAKE_HIP_DEVICES");
  if (list.empty()) return {};
  const std::vector<std::string_view> names = split(list, ",");
  return {names.begin(), names.end()};
}

constexpr const char* vanished_mark = "fake-gpu-vanished";

struct State {
  int index = 0;
  std::unique_ptr<Device> device;
  std::map<hipModule_t, ModuleMetadata> modules;
  std::map<hipFunction_t, KernelMetadata> kernels;
  std::map<void*, HostMemory> pinned;
  hipError_t sticky_error = hipSuccess;
  bool has_flipped = false;
} state;

DeviceAddress address(const void* pointer) { return std::bit_cast<DeviceAddress>(pointer); }

// As HIP does, it takes the length from the ELF header: the section table comes last.
std::string_view elf_image(const void* image) {
  const auto* bytes = static_cast<const char*>(image);
  std::uint64_t table = 0;
  std::uint16_t sections = 0;
  std::memcpy(&table, bytes + 0x28, sizeof table);
  std::memcpy(&sections, bytes + 0x3c, sizeof sections);
  return {bytes, table + 64 * sections};
}

void misbehave(const std::string& fault, void** parameters) {
  if (fault == "vanish") std::ofstream(vanished_mark).put('\n');
  if (fault == "abort" || fault == "vanish") {
    std::fputs("Memory access fault by GPU node-1\n", stderr);
    std::abort();
  }
  while (fault == "hang") ::pause();  // NOLINT(bugprone-infinite-loop): that is the fault.
  if (fault == "error") state.sticky_error = hipErrorIllegalAddress;
  if (fault == "flip" && !std::exchange(state.has_flipped, true)) {
    state.device->fill(*static_cast<DeviceAddress*>(parameters[2]), 0x77, 1);
  }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

hipError_t hipInit(unsigned) { return archs().empty() ? hipErrorNoDevice : hipSuccess; }

hipError_t hipGetDeviceCount(int* count) {
  *count = static_cast<int>(archs().size());
  return hipSuccess;
}

hipError_t hipRuntimeGetVersion(int* version) {
  *version = 60342134;
  return hipSuccess;
}

hipError_t hipDriverGetVersion(int* version) { return hipRuntimeGetVersion(version); }

const char* hipGetErrorName(hipError_t error) {
  return error == hipErrorNoDevice ? "hipErrorNoDevice" : "hipErrorIllegalAddress";
}

hipError_t hipDeviceGetName(char* name, int size, hipDevice_t device) {
  std::snprintf(name, size, "Fake GPU %d", device);
  return hipSuccess;
}

hipError_t hipDeviceGetPCIBusId(char* text, int size, int device) {
  std::snprintf(text, size, "0000:%02X:00.0",
                0xc0 + device + (::access(vanished_mark, F_OK) == 0 ? 1 : 0));
  return hipSuccess;
}

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
  *value = attribute == hipDeviceAttributeMultiprocessorCount ? 1 : 0;
  if (attribute == hipDeviceAttributeWarpSize) {
    *value =
        archs().at(device).starts_with("gfx9") || variable("FAKE_HIP_FAULT") == "wave" ? 64 : 32;
  }
  return hipSuccess;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  archs().at(device).copy(properties->gcnArchName, sizeof properties->gcnArchName - 1);
  return hipSuccess;
}

hipError_t hipSetDevice(int device) {
  static const Comgr comgr(variable("FAKE_HIP_COMGR"));
  state.index = device;
  state.device = make_emulator(comgr, archs().at(device), 1);
  return hipSuccess;
}

hipError_t hipModuleLoadData(hipModule_t* module, const void* image) {
  *module = std::bit_cast<hipModule_t>(state.device->load(std::string(elf_image(image))));
  state.modules[*module] = read_metadata(read_code_object(elf_image(image)).metadata);
  return hipSuccess;
}

hipError_t hipModuleUnload(hipModule_t module) {
  state.device->unload(std::bit_cast<ModuleHandle>(module));
  return hipSuccess;
}

hipError_t hipModuleGetFunction(hipFunction_t* kernel, hipModule_t module, const char* name) {
  *kernel = std::bit_cast<hipFunction_t>(
      state.device->find_kernel(std::bit_cast<ModuleHandle>(module), name));
  state.kernels[*kernel] =
      *std::ranges::find(state.modules.at(module).kernels, name, &KernelMetadata::name);
  return hipSuccess;
}

hipError_t hipModuleGetGlobal(hipDeviceptr_t* pointer, size_t*, hipModule_t module,
                              const char* name) {
  *pointer =
      std::bit_cast<void*>(state.device->find_variable(std::bit_cast<ModuleHandle>(module), name));
  return hipSuccess;
}

hipError_t hipMalloc(void** pointer, size_t bytes) {
  *pointer = std::bit_cast<void*>(state.device->allocate(bytes));
  return hipSuccess;
}

hipError_t hipFree(void* pointer) {
  state.device->release(address(pointer));
  return hipSuccess;
}

hipError_t hipHostMalloc(void** pointer, size_t bytes, unsigned flags) {
  if (flags != (hipHostMallocMapped | hipHostMallocCoherent)) return hipErrorInvalidValue;
  const HostMemory memory = state.device->allocate_host(bytes);
  state.pinned[*pointer = memory.host] = memory;
  return hipSuccess;
}

hipError_t hipHostGetDevicePointer(void** device, void* host, unsigned) {
  *device = std::bit_cast<void*>(state.pinned.at(host).device);
  return hipSuccess;
}

hipError_t hipHostFree(void* host) {
  state.device->release_host(state.pinned.at(host));
  return hipSuccess;
}

hipError_t hipMemcpyHtoD(hipDeviceptr_t to, void* from, size_t bytes) {
  state.device->upload(address(to), {static_cast<const std::byte*>(from), bytes});
  return state.sticky_error;
}

hipError_t hipMemcpyDtoH(void* to, hipDeviceptr_t from, size_t bytes) {
  state.device->download({static_cast<std::byte*>(to), bytes}, address(from));
  return state.sticky_error;
}

hipError_t hipMemsetD8(hipDeviceptr_t to, unsigned char value, size_t bytes) {
  state.device->fill(address(to), value, bytes);
  return state.sticky_error;
}

hipError_t hipDeviceSynchronize() { return state.sticky_error; }

hipError_t hipModuleLaunchKernel(hipFunction_t kernel, unsigned gx, unsigned gy, unsigned gz,
                                 unsigned bx, unsigned by, unsigned bz, unsigned shared_bytes,
                                 hipStream_t, void** parameters, void** extra) {
  if (parameters == nullptr || extra != nullptr) return hipErrorInvalidValue;
  const KernelMetadata& metadata = state.kernels.at(kernel);
  std::vector<KernelArgument> arguments;
  for (const KernelParameter& parameter : metadata.parameters) {
    if (parameter.is_hidden()) continue;
    arguments.emplace_back(static_cast<const std::byte*>(parameters[arguments.size()]),
                           parameter.size);
  }
  state.device->launch(std::bit_cast<KernelHandle>(kernel),
                       {{gx, gy, gz}, {bx, by, bz}, shared_bytes}, arguments);
  state.device->synchronise();
  const std::string only = variable("FAKE_HIP_ON_DEVICE");
  if (metadata.name == variable("FAKE_HIP_KERNEL") &&
      (only.empty() || std::stoi(only) == state.index)) {
    misbehave(variable("FAKE_HIP_FAULT"), parameters);
  }
  return hipSuccess;
}

// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
