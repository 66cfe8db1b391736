// The choices that the scripts make. Nothing is installed or built.
#include <gmock/gmock.h>

#include "tests/support/product.hpp"

namespace hipconform::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

const std::string scripts = HIP_CONFORM_SOURCE_DIR "/scripts/";

// A copy of the executable has no ROCm beside it, and the wrapper keeps each run to one check.
constexpr std::string_view machine = R"(
  set -euo pipefail
  root=$0
  source "$root/scripts/lib/run.sh"
  cp "$1" hip-conform
  printf '#!/bin/sh\nexec ./hip-conform --filter fp16/__half_as_short "$@"\n' >wrapper
  chmod +x wrapper
  program=./wrapper own_rocm=own pci_devices=pci driver_files=(kfd)
  install_packages() { say "would install $*"; }
  install_own_rocm() { give_up "would install from conda-forge"; }
)";

class RunScript : public ::testing::Test {
 protected:
  RunScript() { box.variables = {"ROCM_PATH=", "ROCR_VISIBLE_DEVICES=", "CUDA_VISIBLE_DEVICES="}; }

  Outcome run(const std::string& commands) const {
    return box.run_program({"bash", "-c", std::string(machine) + commands, HIP_CONFORM_SOURCE_DIR,
                            HIP_CONFORM_EXECUTABLE});
  }

  void install_wheel() {
    std::filesystem::create_directory(box.path("packages"));
    std::filesystem::create_directory_symlink(test_rocm(), box.path("packages/_rocm_sdk_core"));
    box.variables.emplace_back("PYTHONPATH=packages");
  }

  Sandbox box;
};

TEST_F(RunScript, TestsTheRocmOfAWheelWithItsExpectations) {
  install_wheel();
  const Outcome outcome = run("run_what_suits");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("--arch gfx1100 --target emulator --expect auto"));
  EXPECT_THAT(outcome.err, Not(HasSubstr("would install")));
}

TEST_F(RunScript, SaysWhyAGpuCannotBeUsedAndDoesNotExitWithZero) {
  install_wheel();
  box.write("pci/0000:03:00.0/vendor", "0x1002\n");
  box.write("pci/0000:03:00.0/class", "0x040300\n");  // A sound card.
  EXPECT_EQ(run("run_what_suits").status, 0);

  box.write("pci/0000:03:00.0/class", "0x030000\n");
  const Outcome outcome = run("run_what_suits");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr("has a GPU (PCI device 0000:03:00.0), but it cannot be used"));
  EXPECT_THAT(outcome.err, HasSubstr("HIP sees no device"));

  box.write("kfd", "");
  EXPECT_THAT(run("run_what_suits").err, HasSubstr("has a GPU (kfd), but it cannot be used"));
}

// The distribution's ROCm is there already, since the tests need its headers.
TEST_F(RunScript, WithNoCondaClientTakesTheDistributionsRocmAndAnArchThatItCanBuild) {
  const std::string no_client = "conda_client() { false; }; ";
  EXPECT_THAT(run(no_client + "provide_rocm gfx9999").err,
              HasSubstr("would install libamdhip64-dev"));
  for (const std::string call : {"run_what_suits", "run_as_given --target emulator"}) {
    const Outcome outcome = run(no_client + call);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(box.report().checks.at(0).status, Status::pass);
    EXPECT_THAT(outcome.err, Not(HasSubstr("conda-forge")));
  }
}

TEST(Scripts, RefuseWrongUsageBeforeTheyDoAnything) {
  const Sandbox box;
  const std::vector<std::pair<Arguments, std::string>> mistakes{
      {{scripts + "with-rocm", "7"}, "usage:"},
      {{scripts + "with-rocm", "../7", "true"}, "usage:"},
      {{scripts + "virtual-gpu"}, "usage:"},
      {{scripts + "virtual-gpu", "--arch"}, "usage:"},
      {{scripts + "virtual-gpu", "--arch", "gfx803", "true"}, "\"gfx803\" is no card"},
      {{scripts + "virtual-gpu", "--arch", "gfx11-generic", "true"}, "is no card"},
  };
  for (const auto& [command, message] : mistakes) {
    const Outcome outcome = box.run_program(command);
    EXPECT_EQ(outcome.status, 2) << command.back();
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace hipconform::testing
