// Runs that are started in unusual ways.
#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "base/errors.hpp"
#include "runner/toolchain/arch.hpp"
#include "tests/support/product.hpp"

namespace hipconform::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class Surroundings : public ::testing::Test {
 protected:
  void use_as_tmpdir(const std::string& name) {
    fs::create_directory(box.path(name));
    box.variables.push_back("TMPDIR=" + box.path(name).string());
  }

  const Arguments one_check = on_emulator() + filters({"fp16/htrunc"});
  Sandbox box;
};

TEST(ArchSpelling, IsTakenWhereItsMeaningIsPlain) {
  for (const auto& [typed, meant] : std::map<std::string, std::string>{{"11.0.0", "gfx1100"},
                                                                       {"9.0.10", "gfx90a"},
                                                                       {"gfx90a;", "gfx90a"},
                                                                       {"compute_90", "sm_90"},
                                                                       {"9.0", "sm_90"},
                                                                       {"9.0a", "sm_90a"}}) {
    EXPECT_EQ(parse_arch(typed).name(), meant);
  }
  for (const char* list : {"gfx90a gfx942", "gfx90a;gfx942", "8.0,9.0"}) {
    EXPECT_THAT([&] { parse_arch(list); },
                ThrowsMessage<InputError>(HasSubstr(std::string(list) + "\" lists several")));
  }
  EXPECT_THAT([] { parse_arch("gfx110X-dgpu"); }, ThrowsMessage<InputError>(HasSubstr("a family")));
}

TEST_F(Surroundings, TmpdirMayHaveAColon) {
  use_as_tmpdir("a:b");
  const Outcome outcome = box.run(one_check);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(Surroundings, AFullDiskIsNoMistakeOfTheUsers) {
  const Outcome outcome = box.run(one_check + Arguments{"--report", "/dev/full"});
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr("No space left on device"));
}

TEST_F(Surroundings, AllStandardStreamsMayBeClosed) {
  const Arguments shell{"sh", "-c", R"(exec "$@" <&- >&- 2>&-)", "sh", HIP_CONFORM_EXECUTABLE};
  EXPECT_EQ(box.run_program(shell + one_check).status, 0);
  EXPECT_EQ(box.report().checks.at(0).status, Status::pass);
}

TEST_F(Surroundings, TheNextRunRemovesTheFoldersOfOneThatWasKilledButOfNoOther) {
  use_as_tmpdir("tmp");
  const auto folders = [&] {
    return std::ranges::distance(fs::directory_iterator(box.path("tmp")));
  };
  Sandbox other;
  other.variables = box.variables;
  const pid_t victim = other.start(
      on_emulator() + Arguments{"--filter", "fp16/__hfma", "--jobs", "1", "--depth", "full"});
  while (!fs::exists(other.path("hip-conform-report.json.journal")))
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  EXPECT_EQ(box.run(one_check).status, 0);
  EXPECT_GT(folders(), 0);
  ::kill(victim, SIGKILL);
  other.wait(victim);
  EXPECT_GT(folders(), 0);
  EXPECT_EQ(box.run(one_check).status, 0);
  EXPECT_EQ(folders(), 0);
}

TEST_F(Surroundings, DoctorMarksEachProblemThatItCounts) {
  fs::create_directory(box.path("empty"));
  const std::string out = box.run({"doctor", "--rocm", "empty"}).out;
  std::size_t marks = 0;
  for (auto at = out.find("PROBLEM"); at != std::string::npos; at = out.find("PROBLEM", at + 1))
    ++marks;
  EXPECT_THAT(out, HasSubstr("0 targets ready, " + std::to_string(marks) + " problem"));
}

TEST_F(Surroundings, AReportCannotReplaceTheSourceOfAUsersCheck) {
  box.write("a.hip", "__device__ __half f(float a) { return a; }\n");
  box.write("c.jsonc", R"json({"checks_version": 1, "source": "a.hip",
      "checks": [{"name": "f", "call": "f(a)", "like": "fp16/__float2half"}]})json");
  EXPECT_THAT(box.run(one_check + Arguments{"--checks", "c.jsonc", "--report", "a.hip"}).err,
              HasSubstr("would overwrite"));
  EXPECT_THAT(box.read("a.hip"), HasSubstr("__device__"));
}

}  // namespace
}  // namespace hipconform::testing
