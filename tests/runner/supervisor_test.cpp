// Runs that go wrong, are cut short, or are split.
#include <gmock/gmock.h>

#include <csignal>
#include <random>
#include <thread>

#include "runner/jit/compile_config.hpp"
#include "runner/jit/diagnostics.hpp"
#include "tests/runner/planted.hpp"

namespace hipconform::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

const Arguments four_checks{"--filter", "fp16/htrunc", "--filter", "fp16/hceil",
                            "--filter", "fp16/hfloor", "--filter", "fp16/hrint"};

// Until the run has printed `count` results, or has ended.
void await_results(const Sandbox& box, std::ptrdiff_t count) {
  while (std::ranges::count(box.read("stderr"), '[') < count &&
         box.read("stdout").find("Report: ") == std::string::npos &&
         box.read("stderr").find("hip-conform: ") == std::string::npos) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

TEST(Supervisor, AFunctionThatBreaksTheCompilerOrTheDeviceFailsAlone) {
  const Sandbox box;
  EXPECT_EQ(box.run(planted("BROKEN_FUNCTIONS") + four_checks).status, 3);
  const Report report = box.report();
  EXPECT_EQ(result_of(report, "fp16/htrunc").status, Status::pass);
  EXPECT_EQ(result_of(report, "fp16/hceil").status, Status::fail);
  EXPECT_THAT(result_of(report, "fp16/hceil").reason, HasSubstr("no_such_function"));
  EXPECT_EQ(result_of(report, "fp16/hfloor").status, Status::error);
  EXPECT_THAT(result_of(report, "fp16/hfloor").reason, HasSubstr("the compiler crashed with SIG"));
  EXPECT_EQ(result_of(report, "fp16/hrint").status, Status::error);
  EXPECT_THAT(result_of(report, "fp16/hrint").reason, HasSubstr("0x1234"));
  EXPECT_TRUE(fs::is_empty(box.path("tmp")));
}

TEST(Supervisor, FindsTheProgramsOfABatchToWhichAnErrorPoints) {
  const Program first{.common = "a\nb\n", .own = "c\nd", .bare = true};
  const Program second{.own = "e"};
  const Program third{.own = "f\ng\n"};
  const std::array programs{&first, &second, &third};
  const CompileJob job = CompileConfig{.arch = parse_arch("gfx1100")}.job(programs);
  ASSERT_EQ(job.source, "a\nb\n\nc\nd\ne\nf\ng\n");
  const auto named = [&](const char* log) { return programs_named_in(log, job, programs); };
  EXPECT_THAT(named("checks.hip:2:1: error: x\nchecks.hip:5:9: note: y"), ElementsAre(0));
  EXPECT_THAT(named("checks.hip(6): error: x\nchecks.hip(7): error: y"), ElementsAre(2, 1));
  EXPECT_THAT(named("checks.hip:4:1: warning: x\nother.h:6:1: error: y"), ElementsAre());
}

TEST(Supervisor, CtrlCLeavesAValidPartialReport) {
  const Sandbox box;
  const pid_t process = box.start(planted("ENDLESS_FUNCTION") + four_checks);
  await_results(box, 1);
  ::kill(process, SIGINT);
  const Outcome run = box.wait(process);
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.out, HasSubstr("--resume"));
  const Report report = box.report();
  EXPECT_TRUE(report.interrupted);
  EXPECT_EQ(report.checks.size(), 4);
  EXPECT_EQ(result_of(report, "fp16/htrunc").status, Status::pass);
  EXPECT_EQ(result_of(report, "fp16/hceil").status, Status::error);
  EXPECT_TRUE(fs::is_empty(box.path("tmp")));

  const std::string journal = box.read("hip-conform-report.json.journal");
  const Outcome other = box.run(on_emulator() + four_checks + Arguments{"--resume"});
  EXPECT_EQ(other.status, 2);
  EXPECT_THAT(other.err, HasSubstr("cannot resume"));
  EXPECT_EQ(box.read("hip-conform-report.json.journal"), journal);
}

TEST(Supervisor, ARunKilledAtTwentyRandomMomentsAndResumedEqualsAnUnbrokenOne) {
  const Sandbox box;
  const Arguments arguments = on_emulator() + Arguments{"--filter", "fp16/__h[a-gl-n]*"};
  EXPECT_EQ(box.run(arguments + Arguments{"--report", "unbroken.json"}).status, 1);

  std::mt19937 random(1);
  int killed = 0;
  for (int round = 0; round < 20; ++round) {
    const pid_t process = box.start(arguments + Arguments{"--resume"});
    await_results(box, static_cast<std::ptrdiff_t>(random() % 4));
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 20000));
    ::kill(process, SIGKILL);
    killed += box.wait(process).status == 128 + SIGKILL;
  }
  EXPECT_GE(killed, 18);
  // A line that a kill cut short.
  box.write("hip-conform-report.json.journal",
            box.read("hip-conform-report.json.journal") + R"({"id":"fp16/__hadd","sta)");
  const Outcome last = box.run(arguments + Arguments{"--resume"});
  EXPECT_EQ(last.status, 1);
  EXPECT_THAT(last.err, HasSubstr("resuming after"));
  EXPECT_EQ(without_times(box.report()), without_times(box.report("unbroken.json")));
  EXPECT_FALSE(fs::exists(box.path("hip-conform-report.json.journal")));
}

TEST(Supervisor, AFallbackToTheEmulatorSaysSoFirstAndLastAndCannotPass) {
  Sandbox box;
  box.variables = {"ROCR_VISIBLE_DEVICES="};
  const Arguments automatic{"--rocm", test_rocm(), "--arch", "gfx1100", "--filter"};
  const Outcome run = box.run(automatic + Arguments{"fp16/htrunc"});
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.out.substr(0, run.out.find('\n')), HasSubstr("emulator"));
  EXPECT_THAT(run.out.substr(run.out.rfind('\n', run.out.size() - 2)), HasSubstr("emulator"));
  EXPECT_EQ(box.report().checks.at(0).status, Status::pass);
  EXPECT_EQ(box.run(automatic + Arguments{"fp16/__half2int_rn"}).status, 1);
}

TEST(Supervisor, RecordsTheVariablesThatAlterResultsAndNoOthers) {
  Sandbox box;
  box.variables = {"HSA_OVERRIDE_GFX_VERSION=11.0.0", "AMD_API_TOKEN=private", "EDITOR=ed"};
  box.run(on_emulator() + Arguments{"--filter", "fp16/htrunc"});
  const auto variables = box.report().environment.variables;
  EXPECT_EQ(variables.at("HSA_OVERRIDE_GFX_VERSION"), "11.0.0");
  EXPECT_FALSE(variables.contains("AMD_API_TOKEN") || variables.contains("EDITOR"));
}

}  // namespace
}  // namespace hipconform::testing
