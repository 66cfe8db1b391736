// A result is reused, merged or called the same only if all that decided it is the same.
#include <gmock/gmock.h>

#include <csignal>
#include <thread>
#include <utility>

#include "reports/json/report_json.hpp"
#include "tests/support/matchers.hpp"

namespace hipconform::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

const std::string report_name = "hip-conform-report.json";
const std::string broken_hneg = "#define __hneg(a) (a)\n";
const Arguments two_checks = filters({"fp16/__hneg", "fp16/__habs"});
const Arguments with_hdr = on_emulator() + Arguments{"--headers", "hdr"};

class Fingerprint : public ::testing::Test {
 protected:
  // Leaves the journal that a run would have left if it had been killed just before its end.
  void run_and_stop(const Arguments& arguments) const {
    ASSERT_EQ(box.run(arguments).status, 0);
    Report report = box.report();
    std::string results;
    for (const CheckResult& check : std::exchange(report.checks, {}))
      results += to_json_line(check) + "\n";
    box.write(report_name + ".journal", to_json_line(report) + "\n" + results);
  }

  // `change` alters `what` between two runs with the same arguments.
  void expect_noticed(const Arguments& arguments, const std::function<void()>& change,
                      const std::string& what) const {
    box.run(arguments + Arguments{"--shard", "1/2", "--report", "1.json"});
    run_and_stop(arguments);
    ASSERT_THAT(box.run(arguments + Arguments{"--resume"}), gives(0, "resuming after"));
    run_and_stop(arguments);
    fs::copy(box.path(report_name), box.path("before.json"));

    change();
    EXPECT_THAT(box.run(arguments + Arguments{"--resume"}),
                ::testing::AllOf(gives(2, "cannot resume"), gives(2, what)));
    box.run(arguments + Arguments{"--shard", "2/2", "--report", "2.json"});
    EXPECT_THAT(box.run({"merge", "1.json", "2.json", "--report", "merged.json"}), gives(2, what));
    box.run(arguments);
    EXPECT_THAT(box.run({"diff", "before.json", report_name}).out, HasSubstr(what));
  }

  Sandbox box;
};

TEST_F(Fingerprint, CoversAFileThatAnOptionBringsIn) {
  const std::string pre = box.write("pre.h", "\n");
  expect_noticed(
      on_emulator() + two_checks + Arguments{"--option=-include", "--option=pre.h"},
      [&] { box.write("pre.h", broken_hneg); }, "file " + pre);
  EXPECT_EQ(result_of(box.report(), "fp16/__hneg").status, Status::fail);
}

TEST_F(Fingerprint, CoversAFileThatOnlySomeChecksRead) {
  const std::string late = box.write("late.h", "\n");
  box.write("pre.h", "#ifdef HIP_ENABLE_WARP_SYNC_BUILTINS\n#include \"" + late + "\"\n#endif\n");
  expect_noticed(
      on_emulator() + filters({"warp/__any", "warp/__all"}) +
          Arguments{"--option=-include", "--option=pre.h"},
      [&] { box.write("late.h", "#define __any(a) 0\n"); }, "file " + late);
  EXPECT_EQ(result_of(box.report(), "warp/__any").status, Status::fail);
}

TEST_F(Fingerprint, CoversALibraryThatComgrLoads) {
  // The libraries find each other beside themselves, so a copy of comgr brings in this folder's
  // LLVM.
  fs::create_directories(box.path("rocm/lib"));
  std::string llvm;
  for (const fs::directory_entry& entry : fs::directory_iterator(test_rocm() + "/lib")) {
    const std::string name = entry.path().filename();
    if (name.starts_with("libLLVM.so.")) llvm = name;
    fs::copy_options how = fs::copy_options::create_symlinks;
    if (entry.is_directory()) how = fs::copy_options::directories_only;
    if (name == llvm || name.starts_with("libamd_comgr")) how = fs::copy_options::none;
    if (entry.is_symlink()) how = fs::copy_options::copy_symlinks;
    fs::copy(entry.path(), box.path("rocm/lib/" + name), how);
  }
  expect_noticed(
      Arguments{"--rocm", box.path("rocm"), "--target", "emulator"} + two_checks,
      [&] { box.run_program({"truncate", "--size=+1", "rocm/lib/" + llvm}); }, "library " + llvm);
}

TEST_F(Fingerprint, CoversAFileThatAHeaderIncludesByItsPath) {
  const std::string outside = box.write("outside.h", "#define SIGN 0x8000\n");
  edit_reference_header(box, "reference/half_arithmetic.h", "HIP_REF __half __hneg(__half a) {",
                        "#include \"" + outside +
                            "\"\nHIP_REF __half __hneg(__half a) {\n"
                            "return hip_ref::from_bits<__half>(hip_ref::bits_of(a) ^ SIGN);");
  EXPECT_THAT(box.run(with_hdr + two_checks), gives(0, "CONFORMS"));
  box.write("outside.h", "#define SIGN 0\n");
  EXPECT_THAT(box.run(with_hdr + two_checks), gives(1, "DOES NOT CONFORM: 1 check failed"));
}

TEST_F(Fingerprint, CoversHeadersBehindALinkAndRefusesABrokenOne) {
  edit_reference_header(box, "reference/half_arithmetic.h", "^ 0x8000", "^ 0");
  box.write("hdr/hip/hip_gl_interop.h", "\n");
  fs::rename(box.path("hdr/hip/reference"), box.path("elsewhere"));
  fs::create_directory_symlink(box.path("elsewhere"), box.path("hdr/hip/reference"));
  EXPECT_THAT(box.run(with_hdr + two_checks), gives(1, "DOES NOT CONFORM: 1 check failed"));

  fs::create_directory_symlink(".", box.path("elsewhere/loop"));
  EXPECT_THAT(box.run(with_hdr + two_checks), gives(2, "a loop of links"));
  fs::remove_all(box.path("elsewhere"));
  EXPECT_THAT(box.run(with_hdr + two_checks), gives(2, "reference is a link to nothing"));
}

class AnEarlierPass : public ::testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(box.run(run).status, 0);
    earlier = box.read(report_name);
  }

  void expect_set_aside() const {
    EXPECT_FALSE(fs::exists(box.path(report_name)));
    EXPECT_EQ(box.read(report_name + ".stale"), earlier);
    box.write(report_name, earlier);
  }

  Sandbox box;
  const Arguments run = on_emulator() + two_checks;
  std::string earlier;
};

TEST_F(AnEarlierPass, IsSetAsideHoweverEarlyTheRunEnds) {
  box.write("pre.h", "no such thing");
  for (const Arguments& mistake : std::vector<Arguments>{{"--option=-include", "--option=pre.h"},
                                                         {"--filter", "no/such"},
                                                         {"--expect", "missing.jsonc"}}) {
    EXPECT_EQ(box.run(run + mistake).status, 2);
    expect_set_aside();
  }
  EXPECT_EQ(box.run({"merge", "missing.json", "--report", report_name}).status, 2);
  expect_set_aside();
  EXPECT_EQ(box.run({"render", "missing.json", "--junit", report_name}).status, 2);
  expect_set_aside();
  box.variables = {"TMPDIR=" + box.path("missing").string()};
  EXPECT_THAT(box.run(run), gives(3, "cannot make a temporary folder"));
  expect_set_aside();
}

TEST_F(AnEarlierPass, IsSetAsideBeforeAKillDuringStartUp) {
  // The compiler waits for ever to read the pipe.
  box.run_program({"mkfifo", "pipe.h"});
  const pid_t process = box.start(run + Arguments{"--option=-include", "--option=pipe.h"});
  while (fs::is_empty(box.path("tmp"))) std::this_thread::sleep_for(std::chrono::milliseconds(2));
  ::kill(process, SIGKILL);
  EXPECT_EQ(box.wait(process).status, 128 + SIGKILL);
  expect_set_aside();
}

TEST(MakeRules, NameFilesWithSpacesHashesAndDollars) {
  const Sandbox box;
  std::filesystem::create_directory(box.path("own"));
  const std::string odd = box.write("a b#c$d.h", "");
  const std::string rule = box.write("rule", "out: " + box.write("own/source", "") + " \\\n " +
                                                 box.path("a\\ b\\#c$$d.h").string() + "\n");
  EXPECT_THAT(files_in_make_rule(rule, box.path("own")),
              ::testing::ElementsAre(std::filesystem::canonical(odd)));
}

}  // namespace
}  // namespace hipconform::testing
