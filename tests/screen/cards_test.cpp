// Screening through the real HIP runtime, and the health check for Slurm.
#include <fmt/core.h>

#include "tests/screen/screening.hpp"

namespace hipconform::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

const Arguments faulty_unit{"--option=-include",
                            "--option=" HIP_CONFORM_SOURCE_DIR "/tests/screen/faulty_unit.h"};

class Cards : public Screening {
 protected:
  Outcome screen_cards(const Arguments& variables, const Arguments& more) {
    box.variables =
        Arguments{"LD_PRELOAD=" HIP_CONFORM_HSA_STAND_IN, "HIP_CONFORM_VIRTUAL_GPUS=gfx1100,gfx90a",
                  "ASAN_OPTIONS=verify_asan_link_order=0"} +
        variables;
    return box.run(
        Arguments{"screen", "--rocm", test_rocm(), "--target", "gpu", "--filter", "fp16/htrunc"} +
        more);
  }

  // Gives the arguments of each call of scontrol.
  std::string health_check(const std::string& settings) {
    std::filesystem::remove(box.path("check"));
    std::filesystem::copy(HIP_CONFORM_SOURCE_DIR "/docs/examples/slurm/health-check",
                          box.path("check"));
    box.write("check.conf",
              fmt::format("scontrol() {{ echo \"$*\"; }}\nHIP_CONFORM='{}' REPORTS=logs "
                          "HIP_CONFORM_CACHE=$PWD/cache SECONDS_ALLOWED=600\n"
                          "OPTIONS=(--target emulator --rocm '{}' --filter fp16/__hmul)\n{}\n",
                          HIP_CONFORM_PLANTED_FAULTS, test_rocm(), settings));
    box.variables = {"SLURMD_NODENAME=n7"};
    return box.run_program({box.path("check")}).out;
  }
};

TEST_F(Cards, AllAreScreenedAtOnceAndOneWithAUnitOutOfReachHasNoVerdict) {
  const Outcome outcome = screen_cards({"HIP_CONFORM_VIRTUAL_FAULT=idle-unit:1"},
                                       {"--device", "all", "--report", "r.json"});
  EXPECT_EQ(outcome.status, 3);
  const Report whole = box.report("r.0000-c0-00.0.json");
  EXPECT_EQ(whole.checks.at(0).status, Status::pass);
  EXPECT_EQ(whole.environment.target.units, unit_ids);
  EXPECT_EQ(whole.environment.target.uuid, "GPU-00000000000000e0");
  EXPECT_THAT(outcome.out, HasSubstr("the runtime's device is emulated; no faulty unit"));

  const CheckResult short_of_one = box.report("r.0000-c1-00.0.json").checks.at(0);
  EXPECT_EQ(short_of_one.status, Status::error);
  EXPECT_EQ(short_of_one.reason, "only 4 of the device's 5 compute units could be reached");
}

TEST_F(Cards, AUnitIsAWorkgroupProcessorAlsoInCuMode) {
  screen_cards({"GPU_ENABLE_WGP_MODE=0"}, {"--device", "0"});
  EXPECT_EQ(result("fp16/htrunc").status, Status::pass) << result("fp16/htrunc").reason;
  EXPECT_EQ(box.report().environment.target.units, unit_ids);
}

TEST_F(Cards, TheHealthCheckDrainsANodeUnlessItIsShownToBeHealthy) {
  const auto drains_for = [](const std::string& reason) {
    return AllOf(HasSubstr("update NodeName=n7 State=DRAIN Reason=hip-conform: "),
                 HasSubstr(reason));
  };
  EXPECT_EQ(health_check("CARDS=1"), "");
  EXPECT_THAT(health_check("CARDS=2"), drains_for("found 1 of 2 cards"));
  EXPECT_THAT(health_check(fmt::format("OPTIONS+=('{}' '{}')", faulty_unit[0], faulty_unit[1])),
              drains_for("FAULTY CARD: unit 0"));
  EXPECT_THAT(health_check("OPTIONS+=(--duration 1h) SECONDS_ALLOWED=1"),
              drains_for("no verdict within 1 s"));
  EXPECT_THAT(health_check("OPTIONS+=(--filter nothing)"), drains_for("matches no check"));
}

}  // namespace
}  // namespace hipconform::testing
