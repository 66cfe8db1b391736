// The AMD runtime path: against the real header, the real library, and a fake one that has GPUs.
#include <gmock/gmock.h>
#include <hip/hip_runtime_api.h>

#include <cstddef>

#include "runner/gpu/module_api.hpp"
#include "suites/catalogue.hpp"
#include "suites/sweep/kernel.hpp"
#include "tests/support/product.hpp"

namespace hipconform::testing {
namespace {

namespace fs = std::filesystem;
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
static_assert(hip_numbers.coherent_mapped_flags == (hipHostMallocMapped | hipHostMallocCoherent));
static_assert(error_no_device == hipErrorNoDevice && error_invalid_device == hipErrorInvalidDevice);
static_assert(sizeof(hipDeviceProp_t) <= properties_bytes);
static_assert(offsetof(hipDeviceProp_t, gcnArchName) ==
              (HIP_VERSION_MAJOR < 6 ? arch_name_offset_r0000 : arch_name_offset_r0600));

TEST(RealHipRuntime, LoadsWithEveryEntryPointAndSeesNoDevice) {
  Sandbox box;
  box.variables = {"ROCR_VISIBLE_DEVICES="};  // So that it holds on a machine with a GPU too.
  const Outcome run = box.run({"--rocm", test_rocm(), "--arch", "gfx1100", "--target", "gpu"});
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.err, HasSubstr("no GPU of arch gfx1100: HIP sees no device"));
  EXPECT_FALSE(fs::exists(box.path("hip-conform-report.json")));
}

class FakeGpu : public ::testing::Test {
 protected:
  FakeGpu() {
    const fs::path real = fs::path(test_rocm()) / "lib";
    fs::create_directories(box.path("rocm/lib"));
    for (const char* name : {"libhiprtc.so.6", "libhiprtc-builtins.so.6", "libamd_comgr.so.2"}) {
      fs::create_symlink(real / name, box.path("rocm/lib") / name);
    }
    fs::create_symlink(HIP_CONFORM_FAKE_HIP, box.path("rocm/lib/libamdhip64.so.6"));
    box.variables = {"FAKE_HIP_DEVICES=gfx1100,gfx90a:sramecc+:xnack-,gfx1100",
                     "FAKE_HIP_COMGR=" + (real / "libamd_comgr.so.2").string(),
                     "LD_LIBRARY_PATH=" + real.string(),
                     "FAKE_HIP_KERNEL=" + kernel_name(find_check("fp16/hceil")->sweeps[0])};
  }

  Outcome run(const Arguments& more) const {
    return box.run(Arguments{"--rocm", "rocm", "--depth", "quick", "--filter", "fp16/htrunc",
                             "--filter", "fp16/hceil", "--filter", "fp16/hfloor"} +
                   more);
  }

  // The fault strikes the second of the three checks.
  void expect_one_error(const std::string& fault, const std::string& cause) {
    box.variables.push_back("FAKE_HIP_FAULT=" + fault);
    EXPECT_EQ(run({"--timeout", fault == "hang" ? "8" : "120"}).status, 3);
    const Report report = box.report();
    EXPECT_EQ(result_of(report, "fp16/hceil").status, Status::error);
    EXPECT_THAT(result_of(report, "fp16/hceil").reason, HasSubstr(cause));
    EXPECT_EQ(result_of(report, "fp16/htrunc").status, Status::pass);
    EXPECT_EQ(result_of(report, "fp16/hfloor").status, Status::pass);
  }

  Sandbox box;
};

TEST_F(FakeGpu, IsChosenByItsArchAndBuiltForWithItsFeatures) {
  EXPECT_EQ(run({"--arch", "GFX90A:xnack-"}).status, 0);
  const Environment environment = box.report().environment;
  EXPECT_EQ(environment.target.kind, TargetKind::gpu);
  EXPECT_EQ(environment.target.arch, "gfx90a:sramecc+:xnack-");
  EXPECT_EQ(environment.target.device_name, "Fake GPU 1");
  EXPECT_EQ(environment.target.pci_address, "0000:c1:00.0");
  EXPECT_EQ(environment.target.runtime, "HIP 6.3.42134");
  EXPECT_EQ(environment.compile_options.at(0), "--offload-arch=gfx90a:sramecc+:xnack-");
}

TEST_F(FakeGpu, IsChosenByIndexOrAddress) {
  for (const char* device : {"2", "C2:00.0", "00000000:c2:00.0"}) {
    EXPECT_EQ(run({"--device", device}).status, 0);
    EXPECT_EQ(box.report().environment.target.device_name, "Fake GPU 2");
  }
  const Outcome wrong = run({"--arch", "gfx1100", "--device", "1"});
  EXPECT_EQ(wrong.status, 3);
  EXPECT_THAT(wrong.err, HasSubstr("1 (gfx90a:sramecc+:xnack-, 0000:c1:00.0)"));
  EXPECT_EQ(run({"--arch", "gfx90a:xnack+", "--target", "gpu"}).status, 3);
}

TEST_F(FakeGpu, CountsFailuresAsTheEmulatorDoes) {
  const Arguments checks{"--depth",  "quick",      "--filter", "fp16/__int2half_rz",
                         "--filter", "fp16/__hne2"};
  EXPECT_EQ(box.run(checks + Arguments{"--rocm", "rocm", "--report", "gpu.json"}).status, 1);
  EXPECT_EQ(box.run(checks + on_emulator()).status, 1);
  EXPECT_EQ(without_times(box.report("gpu.json")), without_times(box.report()));
}

TEST_F(FakeGpu, AllMatchingDevicesGetTheirOwnVerdicts) {
  box.variables = box.variables + Arguments{"FAKE_HIP_FAULT=flip", "FAKE_HIP_ON_DEVICE=2"};
  const Outcome all = run({"--arch", "gfx1100", "--device", "all", "--report", "r.json"});
  EXPECT_EQ(all.status, 1);
  EXPECT_THAT(all.out, HasSubstr("device 0 at 0000:c0:00.0 (gfx1100): CONFORMS"));
  EXPECT_THAT(all.out, HasSubstr("device 2 at 0000:c2:00.0 (gfx1100): DOES NOT CONFORM"));
  EXPECT_EQ(result_of(box.report("r.0000-c0-00.0.json"), "fp16/hceil").status, Status::pass);
  EXPECT_FALSE(fs::exists(box.path("r.0000-c1-00.0.json")));

  // The wrong digest did not come again when its row was read back.
  const CheckResult flaky = result_of(box.report("r.0000-c2-00.0.json"), "fp16/hceil");
  EXPECT_EQ(flaky.status, Status::fail);
  EXPECT_TRUE(flaky.intermittent);
}

TEST_F(FakeGpu, AFaultThatAbortsCostsOneCheck) {
  expect_one_error("abort", "SIGABRT: Memory access fault by GPU node-1");
}

TEST_F(FakeGpu, AStickyErrorCostsOneCheck) { expect_one_error("error", "hipErrorIllegalAddress"); }

TEST_F(FakeGpu, AHangCostsOneCheck) { expect_one_error("hang", "hung"); }

TEST_F(FakeGpu, ACardThatFallsOffTheBusLeavesErrorsAndNoPasses) {
  box.variables.emplace_back("FAKE_HIP_FAULT=vanish");
  EXPECT_EQ(run({}).status, 3);
  EXPECT_THAT(result_of(box.report(), "fp16/hfloor").reason,
              HasSubstr("could not be opened again: the GPU at 0000:c0:00.0 is gone"));
}

TEST_F(FakeGpu, ItsWaveSizePropertyMustBeThatOfItsKernels) {
  const Arguments check{"--filter", "warp/warpSize"};
  EXPECT_EQ(run(check).status, 0);
  box.variables.emplace_back("FAKE_HIP_FAULT=wave");
  EXPECT_EQ(run(check).status, 1);
  EXPECT_EQ(result_of(box.report(), "warp/warpSize").status, Status::fail);
}

TEST_F(FakeGpu, ARunThatFindsNoDeviceLeavesNoEarlierPassInItsPlace) {
  box.variables.emplace_back("HSA_OVERRIDE_GFX_VERSION=11.0.0");
  EXPECT_THAT(run({}).out, HasSubstr("OVERRIDDEN"));
  const std::string passed = box.read("hip-conform-report.json");
  EXPECT_EQ(run({"--option=-fno-such-thing"}).status, 2);
  EXPECT_EQ(box.read("hip-conform-report.json"), passed);

  box.variables.emplace_back("FAKE_HIP_DEVICES=");
  EXPECT_EQ(run({}).status, 3);
  EXPECT_FALSE(fs::exists(box.path("hip-conform-report.json")));
  EXPECT_EQ(box.read("hip-conform-report.json.stale"), passed);
}

TEST_F(FakeGpu, DoctorListsDevicesAndObjectsToAnOverriddenArch) {
  box.variables =
      box.variables + Arguments{"FAKE_HIP_DEVICES=gfx1100", "HSA_OVERRIDE_GFX_VERSION=11.0.0"};
  const Outcome doctor = box.run({"doctor", "--rocm", "rocm"});
  EXPECT_EQ(doctor.status, 3);
  EXPECT_THAT(doctor.out, HasSubstr("ok      device 0 at 0000:c0:00.0: Fake GPU 0, gfx1100"));
  EXPECT_THAT(doctor.out, HasSubstr("PROBLEM HSA_OVERRIDE_GFX_VERSION=11.0.0"));
}

}  // namespace
}  // namespace hipconform::testing
