// The warp and fence suites, through the executable and on the emulator.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/product.hpp"

namespace hipconform::testing {
namespace {

using ::testing::HasSubstr;

Report run_reference(const std::string& arch, const Arguments& globs) {
  const Sandbox sandbox;
  const Outcome outcome =
      sandbox.run(on_emulator(arch) + Arguments{"--headers", "reference"} + filters(globs));
  EXPECT_EQ(outcome.status, 0) << outcome.out;
  return sandbox.report();
}

TEST(LanesAndFences, TheReferencePassesAndTheTwinsFire) {
  const Report report = run_reference("gfx1100", {"warp/*", "fence/*"});
  for (const CheckResult& check : report.checks) {
    if (check.id.starts_with("warp/") &&
        check.reason != "the reference headers lack this function") {
      EXPECT_EQ(check.status, Status::pass) << check.id;
    }
  }
  for (const std::string id : {"MP.agent", "SB.agent", "MP+data.narrowed", "MP+data.workgroup",
                               "__syncthreads", "coherence.agent", "code.__threadfence"}) {
    EXPECT_EQ(result_of(report, "fence/" + id).status, Status::pass) << id;
  }
  // Nothing can reorder the lanes of one wave, so a broken fence would not show.
  EXPECT_EQ(result_of(report, "fence/wavefront").status, Status::inconclusive);
}

TEST(LanesAndFences, TheReferencePassesWith64LanesAndAWriteBackCache) {
  const Report report = run_reference(
      "gfx942", {"warp/__shfl_xor", "warp/__ballot_sync", "warp/warpSize", "fence/MP+data.agent",
                 "fence/code.__threadfence", "fence/code.write_back_is_awaited"});
  ASSERT_EQ(report.checks.size(), 6);
  for (const CheckResult& check : report.checks) EXPECT_EQ(check.status, Status::pass) << check.id;
}

TEST(LanesAndFences, ASeedDecidesAnEmulatedLitmusRun) {
  const Sandbox sandbox;
  const auto histograms = [&sandbox](const std::string& seed) {
    sandbox.run(on_emulator() + filters({"fence/SB.agent"}) + Arguments{"--seed", seed});
    return result_of(sandbox.report(), "fence/SB.agent").litmus;
  };
  const std::vector<LitmusRun> first = histograms("5");
  EXPECT_EQ(histograms("5"), first);
  EXPECT_NE(histograms("6"), first);
}

TEST(LanesAndFences, ACpuThreadTakesPart) {
  const Sandbox sandbox;
  sandbox.run(on_emulator() + filters({"fence/SB.host"}) + Arguments{"--depth", "exhaustive"});
  // A register that the CPU had left unwritten would have failed the check. Whether the control
  // fires depends on when the host runs that thread.
  const CheckResult result = result_of(sandbox.report(), "fence/SB.host");
  EXPECT_TRUE(result.status == Status::pass || result.status == Status::inconclusive)
      << result.reason;
  EXPECT_EQ(result.compared, 8192);
  EXPECT_EQ(result.mismatches, 0);
}

TEST(LanesAndFences, AFenceThatIsNotInlinedIsNotAccused) {
  const Sandbox sandbox;
  sandbox.run(on_emulator() + filters({"fence/code.__threadfence"}) + Arguments{"--option=-O0"});
  EXPECT_EQ(result_of(sandbox.report(), "fence/code.__threadfence").status, Status::inconclusive);
}

// An empty fence, one too narrow, acquire for release; a shuffle that ignores its width, one that
// drops the upper 32 bits and one that assumes 64 lanes.
TEST(LanesAndFences, MutantsAreCaught) {
  const Sandbox sandbox;
  const Outcome outcome =
      sandbox.run(Arguments{"mutate", "--rocm", test_rocm(), "--depth", "quick"} +
                  filters({"fence/SB.agent", "fence/MP+data.agent", "fence/code.__threadfence",
                           "warp/__shfl_up", "warp/__shfl_down"}));
  EXPECT_EQ(outcome.status, 0) << outcome.out;
  EXPECT_THAT(outcome.out, HasSubstr("15 mutants: 15 caught"));
}

}  // namespace
}  // namespace hipconform::testing
