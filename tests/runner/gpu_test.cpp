// --target gpu through the real libamdhip64, which sees the cards of the stand-in HSA library.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <set>

#include "reports/model/counts.hpp"
#include "runner/gpu/module_api.hpp"
#include "suites/harness/sweep/kernel.hpp"
#include "tests/runner/planted.hpp"
#include "tests/support/matchers.hpp"

namespace hipconform::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

const Arguments three_checks = filters({"fp16/htrunc", "fp16/hceil", "fp16/hfloor"});

std::string kernel_of_hceil() { return kernel_name(catalogue().at("fp16/hceil").sweeps[0]); }

class VirtualGpus : public ::testing::Test {
 protected:
  VirtualGpus() {
    box.variables = {"LD_PRELOAD=" HIP_CONFORM_HSA_STAND_IN,
                     "HIP_CONFORM_VIRTUAL_GPUS=gfx1100,gfx90a,gfx1100",
                     "ASAN_OPTIONS=verify_asan_link_order=0"};
  }

  void set(const std::string& variable) { box.variables.push_back(variable); }
  void set_fault(const std::string& fault) { set("HIP_CONFORM_VIRTUAL_FAULT=" + fault); }

  Outcome run(const Arguments& more = {}, const Arguments& checks = three_checks) const {
    return box.run(Arguments{"--rocm", rocm, "--target", "gpu", "--depth", "quick"} + checks +
                   more);
  }

  std::string device_chosen(const Arguments& more = {}) const {
    const Outcome outcome = run(more, filters({"fp16/htrunc"}));
    if (!fs::exists(box.path("hip-conform-report.json"))) return outcome.err;
    return box.report().environment.target.device_name;
  }

  void use_fake_hip() {
    const fs::path real = fs::path(test_rocm()) / "lib";
    fs::create_directories(box.path("rocm/lib"));
    for (const char* name :
         {"libhiprtc.so.6", "libhiprtc-builtins.so.6", "libamd_comgr.so.2", "libstdc++.so.6"}) {
      fs::create_symlink(real / name, box.path("rocm/lib") / name);
    }
    fs::create_symlink(HIP_CONFORM_FAKE_HIP, box.path("rocm/lib/libamdhip64.so.7"));
    rocm = "rocm";
    set("LD_LIBRARY_PATH=" + real.string());
    set("FAKE_HIP_REAL=" + (real / "libamdhip64.so.6").string());
  }

  // The fault strikes the second of the three checks.
  void expect_one_error(const Arguments& more, const std::string& cause) const {
    EXPECT_EQ(run(more).status, 3);
    const Report report = box.report();
    EXPECT_EQ(result_of(report, "fp16/hceil").status, Status::error);
    EXPECT_THAT(result_of(report, "fp16/hceil").reason, HasSubstr(cause));
    EXPECT_EQ(result_of(report, "fp16/htrunc").status, Status::pass);
    EXPECT_EQ(result_of(report, "fp16/hfloor").status, Status::pass);
  }

  void expect_the_emulators_results(const std::string& arch, const Arguments& checks) {
    set("HIP_CONFORM_VIRTUAL_GPUS=" + arch);
    const Outcome outcome = run({"--report", "gpu.json"}, checks);
    ASSERT_EQ(outcome.status, 1) << outcome.out << outcome.err;
    const Report through_hip = box.report("gpu.json");
    EXPECT_EQ(box.run(on_emulator(through_hip.environment.target.arch) + checks).status, 1);
    const std::vector<CheckResult> expected = without_times(box.report());
    const std::vector<CheckResult> actual = without_times(through_hip);
    ASSERT_EQ(actual.size(), expected.size());
    for (std::size_t k = 0; k < actual.size(); ++k) {
      if (actual[k].id == "interop/no_context")
        continue;  // Its notes say whether HIP has a device.
      EXPECT_TRUE(actual[k] == expected[k]) << actual[k].id << ": " << actual[k].reason;
    }
    EXPECT_EQ(counts_by_status(through_hip), counts_by_status(box.report()));
    EXPECT_EQ(count_of(through_hip, Status::error), 0);
  }

  Sandbox box;
  std::string rocm = test_rocm();
};

TEST_F(VirtualGpus, EverySuiteGivesTheEmulatorsResults) {
  // These suites take most of the time, and the checks of each are launched alike.
  std::set<std::string> globs{"contexts/fp16.__hadd*", "contexts/warp.__ballot", "contexts/l*",
                              "atomics/atomicAdd.*",   "groups/tile.shfl",       "math/sin*",
                              "fp16/__hadd*",          "fp16/__half2int*",       "rounding/__dadd*",
                              "compiler/divide.i16.*", "compiler/generated.*.01"};
  for (const Check& check : catalogue().checks())
    globs.insert(check.id.substr(0, check.id.find('/')));
  for (const char* suite :
       {"compiler", "contexts", "atomics", "groups", "math", "fp16", "rounding"})
    globs.erase(suite);
  expect_the_emulators_results("gfx1100", filters({globs.begin(), globs.end()}));
}

TEST_F(VirtualGpus, SoDoesASampleWith64Lanes) {
  expect_the_emulators_results("gfx942",
                               filters({"fp16/__hdiv", "fp16/__int2half_rz", "warp/__shfl_sync",
                                        "fence/MP+data.agent", "codegen/level_O0", "runtime"}));
}

// With no way to rerun under other slack, rows are read back while the next are computed.
TEST_F(VirtualGpus, SoDoesADeviceThatOffersNothingButHip) {
  set_fault("opaque:0");
  expect_the_emulators_results("gfx1100", filters({"fp16/__int2half_rz", "fp16/__hne2"}));
}

TEST_F(VirtualGpus, OneIsChosenByItsArchAndBuiltForWithItsFeatures) {
  EXPECT_EQ(device_chosen({"--arch", "GFX90A:xnack-"}), "virtual GPU 1");
  const Environment environment = box.report().environment;
  EXPECT_EQ(environment.target.arch, "gfx90a:sramecc+:xnack-");
  EXPECT_EQ(environment.target.pci_address, "0000:c1:00.0");
  EXPECT_EQ(environment.target.runtime, "HIP 6.3.42134");
  EXPECT_EQ(environment.compile_options.at(0), "--offload-arch=gfx90a:sramecc+:xnack-");
}

TEST_F(VirtualGpus, OneIsChosenByIndexOrAddress) {
  for (const char* device : {"2", "C2:00.0", "00000000:c2:00.0"}) {
    EXPECT_EQ(device_chosen({"--device", device}), "virtual GPU 2");
  }
  EXPECT_THAT(device_chosen({"--arch", "gfx1100", "--device", "1"}),
              HasSubstr("1 (gfx90a:sramecc+:xnack-, 0000:c1:00.0)"));
  EXPECT_THAT(device_chosen({"--arch", "gfx90a:xnack+"}), HasSubstr("no GPU of arch"));
}

TEST_F(VirtualGpus, VariablesHideAndRenumberThem) {
  const Arguments all = box.variables;
  const std::vector<std::pair<Arguments, std::string>> cases{
      {{"ROCR_VISIBLE_DEVICES=2,0"}, "virtual GPU 2"},
      {{"ROCR_VISIBLE_DEVICES=GPU-00000000000000e1"}, "virtual GPU 1"},
      {{"HIP_VISIBLE_DEVICES=1"}, "virtual GPU 1"},
      {{"CUDA_VISIBLE_DEVICES=2"}, "virtual GPU 2"},
      {{"ROCR_VISIBLE_DEVICES=1,2", "HIP_VISIBLE_DEVICES=1"}, "virtual GPU 2"},
      {{"HIP_VISIBLE_DEVICES=7"}, "; HIP_VISIBLE_DEVICES is set"},
      {{"ROCR_VISIBLE_DEVICES="}, "; ROCR_VISIBLE_DEVICES is set"},
  };
  for (const auto& [variables, expected] : cases) {
    box.variables = all + variables;
    EXPECT_THAT(device_chosen({"--device", "0"}), HasSubstr(expected)) << variables.back();
  }
}

TEST_F(VirtualGpus, AllThatMatchGetTheirOwnVerdicts) {
  set_fault("flip:2:" + kernel_of_hceil());
  const Outcome all = run({"--arch", "gfx1100", "--device", "all", "--report", "r.json"});
  EXPECT_EQ(all.status, 3);
  EXPECT_THAT(all.out, HasSubstr("device 0 at 0000:c0:00.0 (gfx1100): NO VERDICT"));
  EXPECT_THAT(all.out, HasSubstr("device 2 at 0000:c2:00.0 (gfx1100): DOES NOT CONFORM"));
  EXPECT_EQ(count_of(box.report("r.0000-c0-00.0.json"), Status::pass), 3);
  EXPECT_FALSE(fs::exists(box.path("r.0000-c1-00.0.json")));

  // The wrong digest did not come again when its row was read back.
  const CheckResult flaky = result_of(box.report("r.0000-c2-00.0.json"), "fp16/hceil");
  EXPECT_EQ(flaky.status, Status::fail);
  EXPECT_TRUE(flaky.intermittent);
}

TEST_F(VirtualGpus, AMemoryFaultCostsOneCheck) {
  expect_one_error(planting("STRAY_FUNCTION"), "Memory access fault by GPU node-1");
}

TEST_F(VirtualGpus, ATrapCostsOneCheck) {
  expect_one_error(planting("TRAPPING_FUNCTION"), "the kernel trapped");
}

TEST_F(VirtualGpus, AHangCostsOneCheck) {
  expect_one_error(planting("ENDLESS_FUNCTION") + Arguments{"--timeout", "8"}, "hung");
}

TEST_F(VirtualGpus, AnInstructionThatTheEmulatorLacksIsASkip) {
  run(planting("LACKING_INSTRUCTION"));
  const Report report = box.report();
  EXPECT_EQ(result_of(report, "fp16/hceil").status, Status::skip);
  EXPECT_THAT(result_of(report, "fp16/hceil").reason, HasSubstr("buffer_load_format_x"));
  EXPECT_EQ(count_of(report, Status::pass), 2);
}

TEST_F(VirtualGpus, TheOldLayoutOfPropertiesIsReadAndAStickyErrorCostsOneCheck) {
  use_fake_hip();
  set("FAKE_HIP_FAULTY_KERNEL=" + kernel_of_hceil());
  expect_one_error({"--device", "1"}, "hipErrorIllegalAddress");
  EXPECT_EQ(box.report().environment.target.arch, "gfx90a:sramecc+:xnack-");
}

TEST_F(VirtualGpus, ARuntimeThatDoesNotKnowOfHostAtomicsStillRuns) {
  use_fake_hip();
  set(fmt::format("FAKE_HIP_UNKNOWN_ATTRIBUTE={}", hip_host_atomics_attribute));
  const Outcome outcome = run();
  EXPECT_EQ(count_of(box.report(), Status::pass), 3) << outcome.err;
}

TEST_F(VirtualGpus, AFailureLateInListingTheDevicesIsNamed) {
  use_fake_hip();
  set(fmt::format("FAKE_HIP_UNKNOWN_ATTRIBUTE={}", hip_numbers.wave_size_attribute));
  EXPECT_THAT(run().err, HasSubstr("reading a device attribute failed with hipErrorInvalidValue"));
}

TEST_F(VirtualGpus, ACardThatFallsOffTheBusLeavesErrorsAndNoPasses) {
  set_fault("vanish:0:" + kernel_of_hceil());
  EXPECT_EQ(run().status, 3);
  EXPECT_THAT(result_of(box.report(), "fp16/hfloor").reason,
              HasSubstr("could not be opened again: the GPU at 0000:c0:00.0 is gone"));
}

TEST_F(VirtualGpus, TheWaveSizePropertyMustBeThatOfTheKernels) {
  set_fault("wave-size:0");
  EXPECT_EQ(run({}, filters({"warp/warpSize"})).status, 1);
  EXPECT_EQ(result_of(box.report(), "warp/warpSize").status, Status::fail);
}

TEST_F(VirtualGpus, WithoutPcieAtomicsUnoptimisedCodeIsJudgedAndAHostCallIsASkip) {
  set_fault("no-atomics:0");
  run(planting("PRINTING_FUNCTION"), three_checks + filters({"codegen/level_O0"}));
  const Report report = box.report();
  EXPECT_EQ(result_of(report, "fp16/hceil").status, Status::skip);
  EXPECT_THAT(result_of(report, "fp16/hceil").reason, HasSubstr("no PCIe atomics"));
  EXPECT_EQ(result_of(report, "codegen/level_O0").status, Status::pass);
  EXPECT_EQ(count_of(report, Status::pass), 3);
}

TEST_F(VirtualGpus, ARunThatFindsNoDeviceLeavesNoEarlierReportInItsPlace) {
  run();
  const std::string earlier = box.read("hip-conform-report.json");
  set("ROCR_VISIBLE_DEVICES=");
  EXPECT_EQ(run().status, 3);
  EXPECT_FALSE(fs::exists(box.path("hip-conform-report.json")));
  EXPECT_EQ(box.read("hip-conform-report.json.stale"), earlier);
}

TEST_F(VirtualGpus, NorDoesOneOfAllThatIsGone) {
  run({"--device", "all"}, filters({"fp16/htrunc"}));
  const auto reports = [&] {
    return std::ranges::count(
        fs::directory_iterator(box.path("")), ".json",
        [](const fs::directory_entry& entry) { return entry.path().extension(); });
  };
  EXPECT_EQ(reports(), 3);
  set("ROCR_VISIBLE_DEVICES=0");
  run({"--device", "all"}, filters({"fp16/htrunc"}));
  EXPECT_EQ(reports(), 1);
}

TEST_F(VirtualGpus, NoneIsTakenForHardware) {
  box.run_program({"openssl", "genpkey", "-algorithm", "ed25519", "-out", "key.pem"});
  for (const char* fault : {"", "opaque:0"}) {
    set_fault(fault);
    const Outcome outcome = run();
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.out, HasSubstr("NO VERDICT: the runtime's device is emulated"));
    EXPECT_THAT(box.read("hip-conform-report.json"), HasSubstr(R"("kind": "emulator")"));
    EXPECT_EQ(count_of(box.report(), Status::pass), 3);

    const Arguments certify{HIP_CONFORM_EXECUTABLE,
                            "certify",
                            "--rocm",
                            rocm,
                            "--key",
                            "key.pem",
                            "--vendor",
                            "Example",
                            "--bundle",
                            "bundle"};
    EXPECT_THAT(box.run_program(certify), gives(2, "cannot certify: LD_PRELOAD"));
    if (has_user_namespaces(box)) {
      EXPECT_THAT(box.run_program(in_place_of_hsa(HIP_CONFORM_HSA_STAND_IN) +
                                  Arguments{"env", "-u", "LD_PRELOAD"} + certify),
                  gives(2, "cannot certify: the runtime's device is emulated"));
    }
    EXPECT_FALSE(fs::exists(box.path("bundle")));
  }
}

TEST_F(VirtualGpus, NorByTheGoogleTestRunner) {
  const Outcome outcome =
      box.run_program({HIP_CONFORM_GTEST, "--rocm", rocm, "--gtest_filter=fp16.htrunc"});
  EXPECT_THAT(outcome.out, HasSubstr("[  PASSED  ] 1 test"));
  EXPECT_EQ(outcome.status, 3);
}

// In a mount namespace of its own, the run has a device file that is really /dev/zero.
TEST_F(VirtualGpus, HardwareIsWhatHoldsAKernelDriverOpen) {
  if (!has_user_namespaces(box)) GTEST_SKIP() << "this needs user namespaces";
  const auto status_with = [&](const std::string& file, const std::string& opened) {
    return box
        .run_program(with_device_file(box, file, opened) +
                     Arguments{HIP_CONFORM_EXECUTABLE, "--rocm", rocm, "--target", "gpu",
                               "--filter", "fp16/htrunc"})
        .status;
  };
  EXPECT_EQ(status_with("kfd", "kfd"), 3) << "the project's own stand-in says what it is";
  set_fault("opaque:0");
  EXPECT_EQ(status_with("kfd", "null"), 3) << "a simulator beside a real GPU";
  EXPECT_EQ(status_with("kfd", "kfd"), 0);
  EXPECT_EQ(status_with("dxg", "dxg"), 0) << "WSL";
  EXPECT_EQ(box.report().environment.target.kind, TargetKind::gpu);
}

TEST_F(VirtualGpus, DoctorListsThemAndObjectsToAnOverriddenArch) {
  set("HIP_CONFORM_VIRTUAL_GPUS=gfx1100");
  set("HSA_OVERRIDE_GFX_VERSION=11.0.0");
  const Outcome doctor = box.run({"doctor", "--rocm", rocm});
  EXPECT_EQ(doctor.status, 3);
  EXPECT_THAT(doctor.out, HasSubstr("PROBLEM device 0 at 0000:c0:00.0: virtual GPU 0, gfx1100"));
  EXPECT_THAT(doctor.out, HasSubstr("runs a kernel, but is emulated"));
  EXPECT_THAT(doctor.out, HasSubstr("ok      emulator for gfx906"));
  EXPECT_THAT(doctor.out, HasSubstr("PROBLEM HSA_OVERRIDE_GFX_VERSION=11.0.0"));
}

// The first check needs a fresh worker, and so waits for each further one to be refused.
TEST_F(VirtualGpus, ThatAdmitOneProcessStillRunEveryCheck) {
  use_fake_hip();
  set("FAKE_HIP_LOCK=" + box.path("lock").string());
  EXPECT_THAT(box.run_program(Arguments{HIP_CONFORM_LOGGING_CHECKS, "--rocm", rocm, "--target",
                                        "gpu", "--jobs", "16"} +
                              filters({"log/fresh*", "log/shared*"})),
              gives(3, "6 pass;"));
  EXPECT_EQ(box.read("lock"), "xxx");
}

}  // namespace
}  // namespace hipconform::testing
