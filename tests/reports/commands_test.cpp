// The commands that work on reports, and the installed product, as a user runs them.

#include <gmock/gmock.h>

#include <sstream>

#include "reports/certify/bundle.hpp"
#include "reports/json/report_json.hpp"
#include "tests/reports/samples.hpp"
#include "tests/support/links.hpp"
#include "tests/support/matchers.hpp"

namespace hipconform::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

const std::string build_folder = HIP_CONFORM_BUILD_DIR;

// Under ROCm 6.3.3 the first passes, and the second fails.
const Arguments two_checks{"--filter", "fp16/__hneg", "--filter", "fp16/__half2int_rn"};

TEST(Commands, MergedShardsEqualOneRunAndAllFitTheSchema) {
  const Sandbox box;
  const Arguments run = on_emulator() + two_checks + Arguments{"--filter", "fp16/hexp"};
  ASSERT_THAT(box.run(run + Arguments{"--report", "whole.json"}), gives(1, "DOES NOT CONFORM"));
  box.run(run + Arguments{"--shard", "1/2", "--report", "1.json"});
  box.run(run + Arguments{"--shard", "2/2", "--report", "2.json"});

  EXPECT_THAT(box.run({"merge", "2.json", "--report", "m.json"}), gives(2, "shard 1/2 is missing"));
  EXPECT_THAT(box.run({"merge", "1.json", "2.json", "--report", "./2.json"}),
              gives(2, "overwrite"));
  EXPECT_FALSE(fs::exists(box.path("m.json")));
  const Arguments merge{"merge", "2.json", "1.json", "--report", "m.json"};
  EXPECT_THAT(box.run(merge), gives(1, "DOES NOT CONFORM: 1 check failed"));
  EXPECT_EQ(without_times(box.report("m.json")), without_times(box.report("whole.json")));
  EXPECT_THAT(box.run(merge + Arguments{"--expect", "k.jsonc", "--update-expect"}),
              gives(0, "AS EXPECTED"));
  EXPECT_THAT(box.run(run + Arguments{"--expect", "k.jsonc"}), gives(0, "AS EXPECTED"));

  const auto valid =
      samples::validate_against_schema({box.path("1.json"), box.path("m.json"),
                                        HIP_CONFORM_SOURCE_DIR "/reports/examples/h100.json"});
  EXPECT_EQ(valid.status, 0) << valid.output;
}

TEST(Commands, DiffAndRenderGiveTheirStatusesAndKeepTheirInput) {
  const Sandbox box;
  const std::string bad =
      to_json_text(samples::report_of({samples::failing("fp16/a", {{"tie", 1}})}));
  box.write("good.json", to_json_text(samples::report_of({samples::passing("fp16/a")})));
  box.write("bad.json", bad);
  box.write("cut.json", bad.substr(0, 200));
  EXPECT_THAT(box.run({"diff", "good.json", "bad.json"}), gives(1, "1 regressed"));
  EXPECT_THAT(box.run({"diff", "bad.json", "good.json"}), gives(0, "1 fixed"));
  EXPECT_THAT(box.run({"diff", "bad.json", "cut.json"}), gives(2, "cut.json:"));

  EXPECT_THAT(box.run({"render", "bad.json", "--html", "h", "--junit", "j", "--markdown", "-"}),
              gives(0, "## hip-conform: DOES NOT CONFORM"));
  EXPECT_THAT(box.read("h"), AllOf(HasSubstr("<!DOCTYPE html>"), HasSubstr("hip_ldg.h")));
  EXPECT_THAT(box.read("j"), HasSubstr("<failure"));
  EXPECT_THAT(box.run({"render", "bad.json"}), gives(0, "a(1.5) = 1, expected 2"));
  EXPECT_THAT(box.run({"render", "bad.json", "--html", "bad.json"}), gives(2, "overwrite"));
  EXPECT_THAT(box.run({"render", "bad.json", "--html", "x", "--junit", "x"}),
              gives(2, "overwrite"));
  EXPECT_THAT(box.run({"render", "bad.json", "--html", "no/x"}), gives(2, "cannot write"));
  EXPECT_EQ(box.read("bad.json"), bad);
}

void make_keys(const Sandbox& box) {
  box.run_program({"openssl", "genpkey", "-algorithm", "ed25519", "-out", "key"});
  box.run_program({"openssl", "pkey", "-in", "key", "-pubout", "-out", "key.pub"});
}

TEST(Commands, CertifyRefusesBeforeItRuns) {
  Sandbox box;
  make_keys(box);
  box.write("waivers", "{\n oops");
  const Arguments certify{"certify",  "--key", "key",    "--vendor", "V",
                          "--bundle", "out",   "--rocm", test_rocm()};
  for (const auto& [more, message] : std::vector<std::pair<Arguments, std::string>>{
           {{"--target", "emulator"}, "the emulator is not a GPU"},
           {{"--filter", "fp16"}, "a filter leaves out"},
           {{"--option=-O0"}, "alters the compile options"},
           {{"--headers", "reference"}, "headers are not"},
           {{"--depth", "quick"}, "not exhaustive"},
           {{"--waivers", "waivers"}, "waivers:2:"}}) {
    EXPECT_THAT(box.run(certify + more), gives(2, message));
  }
  box.variables = {"HSA_OVERRIDE_GFX_VERSION=11.0.0"};
  EXPECT_THAT(box.run(certify), gives(2, "overrides the arch"));
  box.variables = {"LD_PRELOAD=libm.so.6", "ASAN_OPTIONS=verify_asan_link_order=0"};
  EXPECT_THAT(box.run(certify), gives(2, "LD_PRELOAD can replace any library"));
  box.variables = {"ROCR_VISIBLE_DEVICES="};
  EXPECT_THAT(box.run(certify + Arguments{"--arch", "gfx1100"}), gives(3, "no GPU"));
  EXPECT_FALSE(fs::exists(box.path("out")));
}

TEST(Commands, VerifySaysWhatItFound) {
  const Sandbox box;
  make_keys(box);
  const Key key = Key::read_private(box.path("key"));
  Report report = samples::complete_report();
  write_bundle(box.path("good"), make_bundle(report, {"V\x1b"}, key).files);
  samples::check_in(report, "fp16/hceil") = samples::failing("fp16/hceil", {{"tie", 1}});
  write_bundle(box.path("bad"), make_bundle(report, {"V"}, key).files);

  EXPECT_THAT(box.run({"verify", "good", "--key", "key.pub"}), gives(0, "Stated by \"V\ufffd\""));
  EXPECT_THAT(box.run({"verify", "bad/", "--key", "key.pub"}), gives(1, "DOES NOT CONFORM"));
  EXPECT_THAT(box.run({"verify", "none", "--key", "key.pub"}), gives(2, "cannot read"));
  EXPECT_THAT(box.run({"verify", "good"}), gives(2, "--key is required"));
  box.write("bad/report.json", box.read("good/report.json"));
  EXPECT_THAT(box.run({"verify", "bad", "--key", "key.pub"}),
              gives(1, "NOT VALID: report.json was changed"));
}

TEST(GoogleTestExecutable, FailsSkipsAndPassesAsTheGateDoes) {
  const Sandbox box;
  const Arguments tests = Arguments{build_folder + "/hip-conform-gtest"} + on_emulator();
  const Arguments two = tests + Arguments{"--gtest_filter=fp16.__hneg:fp16.__half2int_rn"};
  EXPECT_THAT(box.run_program(two + Arguments{"--report", "r.json"}),
              AllOf(gives(1, "OK ] fp16.__hneg"), gives(1, "FAILED  ] fp16.__half2int_rn"),
                    gives(1, ", expected ")));
  ASSERT_EQ(box.report("r.json").checks.size(), 2U);
  update_expectations(box.path("k.jsonc"), box.report("r.json"));
  EXPECT_THAT(box.run_program(two + Arguments{"--expect", "k.jsonc"}), gives(0, "known failure"));
  EXPECT_THAT(box.run_program(tests + Arguments{"--gtest_filter=typo"}),
              gives(2, "matches no test"));
  EXPECT_THAT(box.run_program({tests[0], "--rocm", "none", "--gtest_filter=fp16.__hneg"}),
              gives(3, "FAILED  ] fp16.__hneg"));

  const std::string listed = box.run_program({tests[0], "--gtest_list_tests"}).out;
  EXPECT_THAT(listed, AllOf(HasSubstr("  __half_operator_minus_eq\n"), Not(HasSubstr(":"))));
  const std::string ids = box.run({"list"}).out;
  EXPECT_EQ(std::ranges::count(listed, '\n') - std::ranges::count(listed, '.'),
            std::ranges::count(ids, '\n'));
}

TEST(Package, HoldsAProductThatRunsAnywhere) {
  const Sandbox box;
  ASSERT_THAT(
      box.run_program({"cpack", "--config", build_folder + "/CPackConfig.cmake", "-G", "DEB", "-D",
                       "CPACK_DEBIAN_COMPRESSION_TYPE=none", "-B", box.path("made")}),
      gives(0, "generated"));
  ASSERT_THAT(
      box.run_program({"sh", "-c", "dpkg -x made/*.deb root && dpkg -f made/*.deb Depends"}),
      gives(0, "libmpfr"));
  for (const char* file : {"man/man1/hip-conform.1.gz", "doc/hip-conform/copyright",
                           "bash-completion/completions/hip-conform",
                           "hip-conform/schema/report.schema.json", "doc/hip-conform/gating.md"}) {
    EXPECT_TRUE(fs::exists(box.path("root/usr/share") / file)) << file;
  }
  EXPECT_THAT(testing::dead_links_in(box.path("root/usr/share/doc")), ::testing::IsEmpty());
  EXPECT_THAT(box.run_program(Arguments{"root/usr/bin/hip-conform"} + on_emulator() + two_checks),
              gives(1, "1 pass, 1 fail"));
}

// What bash offers for the last of `words`.
Arguments completions(const Arguments& words) {
  const std::string script = R"(source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
      COMP_LINE="$*"; COMP_POINT=${#COMP_LINE}; last=${@: -1}
      _hip_conform "$1" "${last##*[=:]}" "${@: -2:1}"; echo "${COMPREPLY[@]}")";
  const std::string completion = HIP_CONFORM_SOURCE_DIR "/packaging/completion.bash";
  const Arguments bash{"bash", "-c", script, completion, HIP_CONFORM_EXECUTABLE};
  std::istringstream offers(Sandbox().run_program(bash + words).out);
  return {std::istream_iterator<std::string>(offers), {}};
}

TEST(Package, CompletesCommandsOptionsAndValues) {
  EXPECT_EQ(completions({"cer"}), Arguments{"certify"});
  EXPECT_EQ(completions({"render", "r.json", "--ht"}), Arguments{"--html"});
  EXPECT_EQ(completions({"--target", ""}), (Arguments{"auto", "gpu", "emulator"}));
  EXPECT_EQ(completions({"--resume", "--dep"}), Arguments{"--depth"});
  EXPECT_EQ(completions({"golden", "fp16/__half2int_ru"}), Arguments{"fp16/__half2int_ru"});
  EXPECT_EQ(completions({"--arch", "gfx120"}), (Arguments{"gfx1201", "gfx1200"}));
  EXPECT_THAT(completions({"--exclude", "fp1"}), ::testing::Contains("fp16"));
  EXPECT_EQ(completions({"explain", "half-to-int"}), Arguments{"half-to-int-rounding"});
  EXPECT_EQ(completions({"--expect", "au"}), Arguments{"auto"});
  EXPECT_EQ(completions({"--update-expect", "--dep"}), Arguments{"--depth"});
  EXPECT_EQ(completions({"--depth=q"}), Arguments{"quick"});
  EXPECT_EQ(completions({"--filter", "fp16/__half::to_sh"}), Arguments{"to_short"});
  EXPECT_EQ(completions({"--report", ""}), Arguments{});  // Bash then offers files.
}

TEST(Package, HasAManPageThatNamesEveryCommandAndOption) {
  std::string page = read_file(build_folder + "/hip-conform.1", 1 << 20);
  std::erase(page, '\\');
  const Arguments commands = completions({""});
  ASSERT_GE(commands.size(), 9U);
  for (const std::string& command : commands) {
    EXPECT_NE(page.find(".SS " + command + "\n"), std::string::npos) << command;
    for (const std::string& option : completions({command, "--"})) {
      EXPECT_NE(page.find(option), std::string::npos) << command << " " << option;
    }
  }
}

}  // namespace
}  // namespace hipconform::testing
