#pragma once

#include <cstddef>

namespace hipconform {

// HIP's module API and CUDA's driver API match call for call, so one table serves both, and every
// run on an NVIDIA GPU exercises the code that drives an AMD one. Each call returns 0 or an error.
// Handles and device addresses are pointer-sized in both.
//
// X(member, HIP's name, CUDA's name, parameters)
// clang-format off
#define HIP_CONFORM_MODULE_API(X)                                                                  \
  X(device_count,   hipGetDeviceCount,       cuDeviceGetCount,    (int*))                          \
  X(device_name,    hipDeviceGetName,        cuDeviceGetName,     (char*, int, int))               \
  X(attribute,      hipDeviceGetAttribute,   cuDeviceGetAttribute, (int*, int, int))               \
  X(pci_address,    hipDeviceGetPCIBusId,    cuDeviceGetPCIBusId, (char*, int, int))               \
  X(driver_version, hipDriverGetVersion,     cuDriverGetVersion,  (int*))                          \
  X(load,           hipModuleLoadData,       cuModuleLoadData,    (void**, const void*))           \
  X(unload,         hipModuleUnload,         cuModuleUnload,      (void*))                         \
  X(find_kernel,    hipModuleGetFunction,    cuModuleGetFunction, (void**, void*, const char*))    \
  X(find_variable,  hipModuleGetGlobal,      cuModuleGetGlobal_v2,                                 \
    (void**, std::size_t*, void*, const char*))                                                    \
  X(allocate,       hipMalloc,               cuMemAlloc_v2,       (void**, std::size_t))           \
  X(release,        hipFree,                 cuMemFree_v2,        (void*))                         \
  X(allocate_host,  hipHostMalloc,           cuMemHostAlloc,      (void**, std::size_t, unsigned)) \
  X(map_host,       hipHostGetDevicePointer, cuMemHostGetDevicePointer_v2,                         \
    (void**, void*, unsigned))                                                                     \
  X(release_host,   hipHostFree,             cuMemFreeHost,       (void*))                         \
  X(upload,         hipMemcpyHtoD,           cuMemcpyHtoD_v2,     (void*, const void*, std::size_t)) \
  X(download,       hipMemcpyDtoH,           cuMemcpyDtoH_v2,     (void*, void*, std::size_t))     \
  X(fill,           hipMemsetD8,             cuMemsetD8_v2,       (void*, unsigned char, std::size_t)) \
  X(synchronise,    hipDeviceSynchronize,    cuCtxSynchronize,    ())                              \
  X(launch,         hipModuleLaunchKernel,   cuLaunchKernel,                                       \
    (void*, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, void*, void**, void**))
// clang-format on

struct ModuleApi {
// NOLINTNEXTLINE(bugprone-macro-parentheses): a declarator cannot take them.
#define HIP_CONFORM_MEMBER(member, hip, cuda, parameters) int(*member) parameters = nullptr;
  HIP_CONFORM_MODULE_API(HIP_CONFORM_MEMBER)
#undef HIP_CONFORM_MEMBER
};

// hipModuleLaunchCooperativeKernel, which older releases lack, or cuLaunchCooperativeKernel.
using CooperativeLaunch = int(void*, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                              unsigned, void*, void**);

// The numbers in which the two platforms differ.
struct PlatformNumbers {
  int compute_units_attribute;
  int integrated_attribute;
  int wave_size_attribute;
  int cooperative_launch_attribute;
  int max_grid_x_attribute;        // Those for y and z follow it.
  unsigned coherent_mapped_flags;  // For allocate_host.
};

inline constexpr PlatformNumbers hip_numbers{.compute_units_attribute = 63,
                                             .integrated_attribute = 16,
                                             .wave_size_attribute = 87,
                                             .cooperative_launch_attribute = 10,
                                             .max_grid_x_attribute = 29,
                                             .coherent_mapped_flags = 0x40000002};
inline constexpr PlatformNumbers cuda_numbers{.compute_units_attribute = 16,
                                              .integrated_attribute = 18,
                                              .wave_size_attribute = 10,
                                              .cooperative_launch_attribute = 95,
                                              .max_grid_x_attribute = 5,
                                              .coherent_mapped_flags = 0x2};

inline constexpr int error_no_device = 100;
inline constexpr int error_invalid_device = 101;
inline constexpr int error_illegal_state = 401;

inline constexpr int hip_host_atomics_attribute = 15;

// No attribute gives an AMD GPU's arch: it lies at these offsets in hipDeviceProp_t. The function
// without a suffix fills the old layout in every release.
inline constexpr std::size_t arch_name_offset_r0000 = 396;
inline constexpr std::size_t arch_name_offset_r0600 = 1160;
inline constexpr std::size_t properties_bytes = 4096;  // More than either layout needs.

}  // namespace hipconform
