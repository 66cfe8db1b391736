// What the system and its agents, the CPU and the GPUs, say of themselves.

#include <array>

#include "runner/emulator/machine/units.hpp"
#include "tests/virtual_gpu/faults.hpp"
#include "tests/virtual_gpu/memory.hpp"
#include "tests/virtual_gpu/signals.hpp"

namespace hipconform::virtual_gpu {
namespace {

enum LaterAttribute : int {
  dmabuf_supported = 0x204,
  virtual_memory_supported = 0x205,
  xnack_enabled = 0x206,
  asic_family = 0xa107,
  microcode_version = 0xa108,
  copy_microcode_version = 0xa109,
  copy_engines = 0xa10a,
  compute_dies = 0xa111,
  memory_properties = 0xa114,
  packet_extensions = 0xa115,
  scratch_limit_maximum = 0xa116,
  scratch_limit_current = 0xa117,
  cooperative_compute_units = 0xa014,
  available_memory = 0xa015,
  timestamp_frequency = 0xa016,
};

constexpr u32 first_pci_bus = 0xc0;

hsa_status_t describe_cpu(int attribute, void* value) {
  switch (attribute) {
    case HSA_AGENT_INFO_DEVICE: return answer(value, HSA_DEVICE_TYPE_CPU);
    case HSA_AGENT_INFO_NAME: return answer_text(value, "host");
    case HSA_AGENT_INFO_NODE:
    case HSA_AMD_AGENT_INFO_DRIVER_NODE_ID: return answer<u32>(value, 0);
    default: return unknown_attribute("the CPU", attribute);
  }
}

hsa_status_t describe_gpu(const Gpu& gpu, int attribute, void* value) {
  const bool is_rdna = gpu.generation->is_rdna;
  // A workgroup processor is two compute units.
  const auto compute_units = static_cast<u32>(
      (emulator::units.size() + (has_fault(gpu, "idle-unit") ? 1 : 0)) * (is_rdna ? 2 : 1));
  switch (attribute) {
    case HSA_AGENT_INFO_DEVICE: return answer(value, HSA_DEVICE_TYPE_GPU);
    case HSA_AGENT_INFO_NAME: return answer_text(value, gpu.processor());
    case HSA_AMD_AGENT_INFO_PRODUCT_NAME:
      return answer_text(value, "virtual GPU " + std::to_string(gpu.number));
    case HSA_AMD_AGENT_INFO_UUID: return answer_text(value, gpu.uuid());
    case HSA_AMD_AGENT_INFO_BDFID: return answer<u32>(value, (first_pci_bus + gpu.number) << 8);
    case HSA_AGENT_INFO_NODE:
    case HSA_AMD_AGENT_INFO_DRIVER_NODE_ID: return answer<u32>(value, gpu.number + 1);
    case HSA_AGENT_INFO_PROFILE: return answer(value, HSA_PROFILE_BASE);
    case HSA_AGENT_INFO_VERSION_MAJOR:
    case HSA_AGENT_INFO_VERSION_MINOR: return answer<u16>(value, 1);

    case HSA_AGENT_INFO_WAVEFRONT_SIZE:
      return answer<u32>(value, is_rdna != has_fault(gpu, "wave-size") ? 32 : 64);
    case HSA_AGENT_INFO_WORKGROUP_MAX_SIZE: return answer<u32>(value, 1024);
    case HSA_AGENT_INFO_WORKGROUP_MAX_DIM:
      return answer(value, std::array<u16, 3>{1024, 1024, 1024});
    case HSA_AGENT_INFO_GRID_MAX_DIM: return answer(value, hsa_dim3_t{INT32_MAX, 65535, 65535});
    case HSA_AGENT_INFO_QUEUE_MAX_SIZE: return answer<u32>(value, 1 << 17);
    case HSA_AMD_AGENT_INFO_COMPUTE_UNIT_COUNT:
    case cooperative_compute_units: return answer(value, compute_units);
    case HSA_AMD_AGENT_INFO_NUM_SIMDS_PER_CU: return answer<u32>(value, is_rdna ? 2 : 4);
    case HSA_AMD_AGENT_INFO_MAX_WAVES_PER_CU: return answer<u32>(value, 32);
    case compute_dies: return answer<u32>(value, 1);
    case copy_engines: return answer<u32>(value, 2);

    case available_memory:
    case scratch_limit_maximum:
    case scratch_limit_current: return answer(value, pool_bytes);
    case HSA_AGENT_INFO_CACHE_SIZE: return answer(value, std::array<u32, 4>{32 << 10, 4 << 20});
    case HSA_AMD_AGENT_INFO_CACHELINE_SIZE: return answer<u32>(value, 64);
    case HSA_AMD_AGENT_INFO_MEMORY_WIDTH: return answer<u32>(value, 256);
    case HSA_AMD_AGENT_INFO_MAX_CLOCK_FREQUENCY:
    case HSA_AMD_AGENT_INFO_MEMORY_MAX_FREQUENCY: return answer<u32>(value, 1000);  // MHz
    case timestamp_frequency: return answer(value, ticks_per_second);

    // It has no extension, such as images, and no optional feature.
    case HSA_AGENT_INFO_EXTENSIONS: return answer(value, std::array<u8, 128>{});
    case memory_properties:
    case packet_extensions: return answer<u64>(value, 0);
    case HSA_AMD_AGENT_INFO_COOPERATIVE_QUEUES:
    case HSA_AMD_AGENT_INFO_SVM_DIRECT_HOST_ACCESS: return answer(value, false);
    case HSA_AMD_AGENT_INFO_HDP_FLUSH: return answer(value, hsa_amd_hdp_flush_t{});
    case HSA_AMD_AGENT_INFO_CHIP_ID:
    case HSA_AMD_AGENT_INFO_DOMAIN:
    case HSA_AMD_AGENT_INFO_ASIC_REVISION:
    case asic_family:
    case microcode_version:
    case copy_microcode_version: return answer<u32>(value, 0);
    default: return unknown_attribute("a GPU", attribute);
  }
}

}  // namespace

extern "C" {

hsa_status_t hsa_init() try {
  the<Topology>();
  return success;
} catch (const std::runtime_error& error) {
  complain(error.what());
  return HSA_STATUS_ERROR;
}

hsa_status_t hsa_shut_down() { return success; }

hsa_status_t hsa_status_string(hsa_status_t, const char** text) {
  *text = "an error of the virtual GPU";
  return success;
}

hsa_status_t hsa_system_get_info(hsa_system_info_t attribute, void* value) {
  switch (static_cast<int>(attribute)) {
    case HSA_SYSTEM_INFO_TIMESTAMP: return answer(value, timestamp());
    case HSA_SYSTEM_INFO_TIMESTAMP_FREQUENCY: return answer(value, ticks_per_second);
    case HSA_AMD_SYSTEM_INFO_SVM_SUPPORTED:
    case HSA_AMD_SYSTEM_INFO_SVM_ACCESSIBLE_BY_DEFAULT:
    case dmabuf_supported:
    case virtual_memory_supported:
    case xnack_enabled: return answer(value, false);
    default: return unknown_attribute("the system", attribute);
  }
}

hsa_status_t hsa_system_extension_supported(u16 extension, u16, u16, bool* is_supported) {
  return answer(is_supported, extension == HSA_EXTENSION_AMD_LOADER);
}

hsa_status_t hsa_agent_extension_supported(u16, hsa_agent_t, u16, u16, bool* is_supported) {
  return answer(is_supported, false);
}

hsa_status_t hsa_iterate_agents(hsa_status_t (*visit)(hsa_agent_t, void*), void* data) {
  hsa_status_t status = visit(cpu_agent, data);
  for (const Gpu& gpu : the<Topology>().gpus) {
    if (status == success) status = visit(gpu.agent(), data);
  }
  return status;
}

hsa_status_t hsa_agent_get_info(hsa_agent_t agent, hsa_agent_info_t attribute, void* value) {
  const Gpu* gpu = the<Topology>().gpu_of(agent);
  return gpu == nullptr ? describe_cpu(attribute, value) : describe_gpu(*gpu, attribute, value);
}

// A GPU's one instruction set has the GPU's own handle.
hsa_status_t hsa_agent_iterate_isas(hsa_agent_t agent, hsa_status_t (*visit)(hsa_isa_t, void*),
                                    void* data) {
  return the<Topology>().gpu_of(agent) == nullptr ? success : visit({agent.handle}, data);
}

hsa_status_t hsa_isa_get_info_alt(hsa_isa_t isa, hsa_isa_info_t attribute, void* value) {
  const std::string name = "amdgcn-amd-amdhsa--" + the<Topology>().gpu_of({isa.handle})->arch;
  switch (attribute) {
    case HSA_ISA_INFO_NAME_LENGTH: return answer(value, static_cast<u32>(name.size() + 1));
    case HSA_ISA_INFO_NAME: return answer_text(value, name);
    default: return unknown_attribute("an instruction set", attribute);
  }
}

}  // extern "C"

}  // namespace hipconform::virtual_gpu
