// Runs in which several workers have the device open.
#include <gmock/gmock.h>

#include <map>
#include <set>
#include <sstream>

#include "reports/model/counts.hpp"
#include "tests/support/matchers.hpp"

namespace hipconform::testing {
namespace {

const Arguments sixteen_jobs{"--jobs", "16"};

Outcome run_logging_checks(const Sandbox& box, const Arguments& more) {
  return box.run_program(Arguments{HIP_CONFORM_LOGGING_CHECKS} + on_emulator() + sixteen_jobs +
                         more);
}

// No other check is selected, since one that needs the device to itself could come between the two.
TEST(DeviceWorkers, RunChecksAtTheSameTime) {
  const Sandbox box;
  EXPECT_THAT(run_logging_checks(box, filters({"log/meets*"})), gives(0, "2 checks passed"));
}

TEST(DeviceWorkers, LeaveTheDeviceOrAProcessToACheckThatNeedsIt) {
  const Sandbox box;
  ASSERT_THAT(run_logging_checks(box, {"--exclude", "log/crash", "--exclude", "log/meets*",
                                       "--exclude", "log/gives_up*"}),
              gives(0, "12 checks passed"));
  std::istringstream log(box.read("log"));
  std::set<std::string> running;
  std::map<std::string, std::set<std::string>> by_process;
  const auto has_one = [](const std::set<std::string>& names, std::string_view kind) {
    return std::ranges::any_of(names, [&](const auto& name) { return name.starts_with(kind); });
  };
  for (std::string event, name, process; log >> event >> name >> process;) {
    by_process[process].insert(name);
    if (event == "end") {
      running.erase(name);
      continue;
    }
    running.insert(name);
    EXPECT_FALSE(running.size() > 1 && has_one(running, "alone")) << box.read("log");
  }
  EXPECT_GE(by_process.size(), 4);
  for (const auto& [process, names] : by_process)
    EXPECT_FALSE(names.size() > 1 && has_one(names, "fresh")) << box.read("log");
}

TEST(DeviceWorkers, StayFreshAfterACheckThatGaveUp) {
  const Sandbox box;
  ASSERT_THAT(box.run_program(Arguments{HIP_CONFORM_LOGGING_CHECKS, "--jobs", "1"} + on_emulator() +
                              filters({"log/fresh1", "log/gives_up*", "log/shared1"})),
              gives(0, "4 checks passed"));
  std::istringstream log(box.read("log"));
  std::map<std::string, std::string> process_of;
  for (std::string event, name, process; log >> event >> name >> process;)
    process_of[name] = process;
  EXPECT_NE(process_of["gives_up1"], process_of["fresh1"]);
  EXPECT_EQ(process_of["gives_up1"], process_of["gives_up2"]);
  EXPECT_EQ(process_of["gives_up1"], process_of["shared1"]);
}

TEST(DeviceWorkers, LoseOnlyTheCheckThatCrashes) {
  const Sandbox box;
  EXPECT_THAT(run_logging_checks(box, {"--exclude", "log/meets*"}),
              gives(3, "1 check ended in error"));
  EXPECT_EQ(result_of(box.report(), "log/crash").status, Status::error);
  EXPECT_EQ(count_of(box.report(), Status::pass), 14);
}

TEST(DeviceWorkers, GiveTheResultsThatOneGives) {
  const Sandbox box;
  const Arguments run = on_emulator() + filters({"fp16/__half2*", "loads", "warp/__shfl_xor",
                                                 "fence/MP.agent", "contexts/fp16.__half2int_*"});
  EXPECT_EQ(box.run(run + Arguments{"--jobs", "2", "--report", "one.json"}).status, 1);
  EXPECT_EQ(box.run(run + sixteen_jobs).status, 1);
  EXPECT_EQ(without_times(box.report()), without_times(box.report("one.json")));
}

}  // namespace
}  // namespace hipconform::testing
