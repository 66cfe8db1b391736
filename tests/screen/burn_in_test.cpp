#include <csignal>
#include <thread>

#include "reports/model/counts.hpp"
#include "tests/screen/screening.hpp"

namespace hipconform::testing {
namespace {

using ::testing::HasSubstr;

using BurnIn = Screening;

TEST_F(BurnIn, FindsAFaultOfOneInputInOneLaneOfOneSimdAndStopsThere) {
  // Row 62 starts in lane 30 of SIMD 1, and comes to this place last of all.
  const std::string fault =
      "if (w[0] == 0x3e00 && hc::unit_id() == 32 && hc::simd_id() == 3 && hc::thread_x() % 32 == "
      "29) stored.at[0] ^= 2;";
  EXPECT_EQ(with_fault(fault, htrunc).status, 0);
  EXPECT_EQ(screening_coverage(box.report()), (ScreeningCoverage{1, 1.0 / 32, 1.0 / 128}));

  EXPECT_EQ(with_fault(fault, htrunc + Arguments{"--duration", "1h30m"}).status, 1);
  const FaultyUnit unit = faulty_in("fp16/htrunc").at(0);
  EXPECT_TRUE(unit.id == 32 && unit.simd == 3 && unit.lane == 29 && !unit.intermittent);
  EXPECT_EQ(screening_coverage(box.report()), (ScreeningCoverage{128, 1, 1}));
  EXPECT_EQ(box.report().settings.duration_seconds, 5400);
}

TEST_F(BurnIn, EndsOnTimeAndCountsEachCaseOnce) {
  const Outcome outcome =
      screen(filters({"fp16/htrunc", "fp16/__half2int_rn"}) + Arguments{"--duration", "2"});
  EXPECT_EQ(outcome.status, 0) << outcome.out;
  EXPECT_GE(box.report().seconds.at("total"), 2);
  EXPECT_EQ(result("fp16/htrunc").compared, 65536);
  EXPECT_EQ(result("fp16/__half2int_rn").mismatches, 11264);
}

TEST_F(BurnIn, AnInterruptLeavesAValidReportWithItsRounds) {
  const Arguments arguments = Arguments{"screen", "--duration", "1h"} + on_emulator() + htrunc;
  const pid_t process = box.start(arguments);
  for (int wait = 0; wait < 6000 && box.read("stderr").find("in 4 rounds") == std::string::npos;
       ++wait)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  ::kill(process, SIGINT);
  const Outcome outcome = box.wait(process);
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.out, HasSubstr("INTERRUPTED: the burn-in was cut short"));
  const Report report = box.report();
  EXPECT_TRUE(report.interrupted);
  EXPECT_EQ(count_of(report, Status::pass), 1);
  EXPECT_EQ(report.environment.target.units, unit_ids);
  EXPECT_GE(screening_coverage(report).rounds, 4);
}

}  // namespace
}  // namespace hipconform::testing
