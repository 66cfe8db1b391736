// The runner's own declarations of HIP, against the real header and the real library.
#include <gmock/gmock.h>
#include <hip/hip_runtime_api.h>

#include <cstddef>

#include "runner/gpu/module_api.hpp"
#include "tests/support/product.hpp"

namespace hipconform::testing {
namespace {

using ::testing::HasSubstr;

// Whether the two are passed alike, and point to things of one size.
template <class Ours, class Theirs>
constexpr bool passes_as() {
  if constexpr (!std::is_pointer_v<Ours> || !std::is_pointer_v<Theirs>) {
    return !std::is_pointer_v<Ours> && !std::is_pointer_v<Theirs> && sizeof(Ours) == sizeof(Theirs);
  } else if constexpr (std::is_void_v<std::remove_pointer_t<Ours>>) {
    return true;
  } else {
    return passes_as<std::remove_pointer_t<Ours>, std::remove_pointer_t<Theirs>>();
  }
}

template <class... Ours, class... Theirs>
constexpr bool calls_as(int (*)(Ours...), hipError_t (*)(Theirs...)) {
  if constexpr (sizeof...(Ours) != sizeof...(Theirs)) {
    return false;
  } else {
    return (passes_as<int, hipError_t>() && ... && passes_as<Ours, Theirs>());
  }
}

using Allocate = hipError_t (*)(void**, size_t);
static_assert(!calls_as(ModuleApi().release, Allocate()));
static_assert(!calls_as(ModuleApi().find_variable, Allocate()));
static_assert(!passes_as<int*, std::size_t*>() && !passes_as<unsigned, std::size_t>());

// In C++ the header overloads these two with templates.
#define hipMalloc static_cast<Allocate>(hipMalloc)
#define hipHostMalloc static_cast<hipError_t (*)(void**, size_t, unsigned)>(hipHostMalloc)
#define HIP_CONFORM_COMPARE(member, hip, cuda, parameters) \
  static_assert(calls_as(ModuleApi().member, hip), #hip);
HIP_CONFORM_MODULE_API(HIP_CONFORM_COMPARE)

static_assert(hip_numbers.compute_units_attribute == hipDeviceAttributeMultiprocessorCount);
static_assert(hip_numbers.integrated_attribute == hipDeviceAttributeIntegrated);
static_assert(hip_numbers.wave_size_attribute == hipDeviceAttributeWarpSize);
static_assert(hip_numbers.cooperative_launch_attribute == hipDeviceAttributeCooperativeLaunch);
static_assert(hip_numbers.max_grid_x_attribute == hipDeviceAttributeMaxGridDimX &&
              hip_numbers.max_grid_x_attribute + 2 == hipDeviceAttributeMaxGridDimZ);
static_assert(hip_numbers.coherent_mapped_flags == (hipHostMallocMapped | hipHostMallocCoherent));
static_assert(error_no_device == hipErrorNoDevice && error_invalid_device == hipErrorInvalidDevice);
static_assert(error_illegal_state == hipErrorIllegalState);
static_assert(hip_host_atomics_attribute == hipDeviceAttributeHostNativeAtomicSupported);
static_assert(sizeof(hipDeviceProp_t) <= properties_bytes);
static_assert(offsetof(hipDeviceProp_t, gcnArchName) ==
              (HIP_VERSION_MAJOR < 6 ? arch_name_offset_r0000 : arch_name_offset_r0600));

TEST(RealHipRuntime, LoadsWithEveryEntryPointAndSeesNoDevice) {
  Sandbox box;
  box.variables = {"ROCR_VISIBLE_DEVICES="};  // So that it holds on a machine with a GPU too.
  const Outcome run = box.run({"--rocm", test_rocm(), "--arch", "gfx1100", "--target", "gpu"});
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.err, HasSubstr("no GPU of arch gfx1100: HIP sees no device"));
  EXPECT_FALSE(std::filesystem::exists(box.path("hip-conform-report.json")));
}

}  // namespace
}  // namespace hipconform::testing
