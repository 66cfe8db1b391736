// Arguments, mistakes, the terminal, and the commands that need no toolchain.
#include <gmock/gmock.h>

#include <numeric>
#include <set>

#include "base/text.hpp"
#include "runner/supervisor/plan.hpp"
#include "tests/support/product.hpp"

namespace hipconform::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

void expect_refusal(const Sandbox& box, const Arguments& arguments, int status,
                    const std::string& message) {
  const Outcome run = box.run(arguments);
  EXPECT_EQ(run.status, status) << joined(arguments, " ");
  EXPECT_THAT(run.err, HasSubstr(message));
  EXPECT_EQ(run.out, "") << joined(arguments, " ");
  EXPECT_FALSE(std::filesystem::exists(box.path("hip-conform-report.json")));
}

TEST(CommandLine, WrongUsageEndsWithTwoAndNamesTheCause) {
  const Sandbox box;
  const std::vector<std::pair<Arguments, std::string>> mistakes{
      {{"--arch", "vega"}, "unknown arch \"vega\""},
      {{"--arch", ""}, "not empty"},
      {{"--arch", "gfx90a:xnack"}, "bad feature \"xnack\""},
      {{"--arch", "sm_90", "--target", "emulator"}, "does not run sm_90"},
      {on_emulator("gfx110"), "or gfx1100 or"},
      {on_emulator("gfx803"), "does not run gfx803"},
      {on_emulator("gfx950"), "needs a newer ROCm"},
      {on_emulator("gfx1100:xnack+"), "gfx1100 does not have the features of gfx1100:xnack+"},
      {on_emulator() + Arguments{"--option=-fno-such-thing"}, "-fno-such-thing"},
      {on_emulator() + Arguments{"--option=--offload-arch=gfx90a"}, "with --arch"},
      {on_emulator() + Arguments{"--report", "missing/r.json"}, "cannot write"},
      {on_emulator() + Arguments{"--report", "."}, "Is a directory"},
      {on_emulator() + Arguments{"--expect", "missing.jsonc"}, "cannot read missing.jsonc"},
      {{"--filter", "fp16/*", "--filter", "fp61/*"}, "\"fp61/*\" matches no check"},
      {{"--filter", "__hsub"}, "did you mean fp16/__hsub?"},
      {{"--depth", "deep"}, "quick or exhaustive or full"},
      {{"--shard", "0/4"}, "from 1 to 4"},
      {{"--shard", "5/4"}, "from 1 to 4"},
      {{"--seed=-1"}, "--seed takes a whole number"},
      {{"--device", "left"}, "bad --device"},
      {{"--report", "-"}, "--markdown need a file"},
      {{"--no-such-flag"}, "--no-such-flag"},
      {{"lsit"}, "did you mean list?"},
      {{"golden", "fp16/__hadd*"}, "one whole id"},
  };
  for (const auto& [arguments, message] : mistakes) expect_refusal(box, arguments, 2, message);
}

TEST(CommandLine, AMissingOrBrokenToolchainEndsWithThreeAndNoOtherIsTested) {
  Sandbox box;
  const Arguments emulator{"--arch", "gfx1100", "--target", "emulator"};
  expect_refusal(box, emulator + Arguments{"--rocm", "missing"}, 3, "is not a folder");
  expect_refusal(box, emulator + Arguments{"--rocm", "."}, 3, "holds no ROCm");
  box.write("broken/lib/libhiprtc.so.6", "not a library");
  box.write("broken/lib/libamd_comgr.so.2", "not a library");
  expect_refusal(box, emulator + Arguments{"--rocm", "broken"}, 3, "is broken: cannot load");
  box.variables = {"ROCM_PATH=missing"};
  expect_refusal(box, emulator, 3, "(from ROCM_PATH)");
}

TEST(CommandLine, StandardOutputIsAddedToAndItsErrorsAreNoticed) {
  const Sandbox box;
  const auto in_shell = [&](const std::string& script, const Arguments& arguments) {
    return box.run_program(Arguments{"sh", "-c", script, HIP_CONFORM_EXECUTABLE} + arguments);
  };
  const Outcome logged = in_shell(R"(echo before; "$0" "$@" --report /dev/stdout; echo after)",
                                  on_emulator() + Arguments{"--filter", "fp16/htrunc"});
  EXPECT_THAT(logged.out, ::testing::MatchesRegex("before\n.*schema_version.*CONFORMS.*after\n"));
  EXPECT_EQ(in_shell(R"("$0" list > /dev/full)", {}).status, 3);
  EXPECT_EQ(box.run({"golden", "fp16/__hneg"},
                    "\xef\xbb\xbf"
                    "3c00\r\n")
                .out,
            "0xbc00\n");
}

TEST(CommandLine, TwoRunsCannotWriteOneReport) {
  const Sandbox box;
  const Arguments locked{"flock", "r.json.journal", HIP_CONFORM_EXECUTABLE, "--report", "r.json"};
  const Outcome second = box.run_program(locked + on_emulator() + filters({"fp16/htrunc"}));
  EXPECT_EQ(second.status, 2);
  EXPECT_THAT(second.err, HasSubstr("another run is still writing r.json"));
}

TEST(CommandLine, ATerminalGetsColourUnlessNoColorIsSetAndAPipeGetsPlainLines) {
  Sandbox box;
  const Arguments arguments = on_emulator() + Arguments{"--filter", "fp16/__half2int_rn"};
  const Outcome piped = box.run(arguments);
  EXPECT_THAT(piped.out + piped.err, Not(::testing::ContainsRegex("[\x1b\r]")));
  EXPECT_THAT(piped.err, HasSubstr("[1/1] fail fp16/__half2int_rn: 11,264 of 65,536 cases"));

  const Arguments on_terminal{
      "script",    "--quiet",
      "--return",  "/dev/null",
      "--command", "'" HIP_CONFORM_EXECUTABLE "' --no-cache '" + joined(arguments, "' '") + "'"};
  const auto colour = ::testing::ContainsRegex("\x1b\\[[0-9;]+m");
  box.variables = {"TERM=xterm", "CI=", "NO_COLOR="};
  const Outcome live = box.run_program(on_terminal);
  EXPECT_EQ(live.status, 1);
  EXPECT_THAT(live.out, colour);
  EXPECT_THAT(live.out, Not(HasSubstr("[1/1]")));
  box.variables.emplace_back("NO_COLOR=1");
  EXPECT_THAT(box.run_program(on_terminal).out, Not(colour));
}

TEST(GoldenCommand, GivesTheRightValueWhereHeadersHaveShippedAWrongOne) {
  const Sandbox box;
  const std::vector<std::array<std::string, 3>> cases{
      {"__half2int_rn", "3e00", "0x00000002"},
      {"__half2short_rd", "0xbe00", "0xfffe"},
      {"__int2half_rz", "803", "0x6801"},
      {"__int2half_rz", "fff0", "0x7bff"},
      {"__half2ll_rz", "7e00", "0x8000000000000000"},
      {"__hne", "7e00 3c00", "0x0"},
      {"__half::operator<=", "7e00 3c00", "0x0"},
      {"__hisnan2", "7e000000", "0x3c000000"},
      {"__hbequ2", "7e003c00 00003c00", "0x1"},
      {"__hmax", "8000 0000", "0x0000"},
      {"__hadd_sat", "7e00 3c00", "0x0000"},
      {"__half::from_double", "3ff0020000400000", "0x3c01"},  // 1 + 2^-11 + 2^-30
      {"__hfma", "3e00 6801 8001", "0x6a01"},                 // A tie that only the addend breaks.
      {"__floats2half2_rn", "3f800000 40000000", "0x40003c00"},
      {"__half22float2", "40003c00", "0x400000003f800000"},
      {"hsin", "3c00", "0x3abb"},
      {"hrsqrt", "8000", "0xfc00"},
      {"amd_mixed_dot", "40003c00 42004200 3f800000 0", "0x41200000"},
  };
  for (const auto& [name, operands, value] : cases) {
    EXPECT_EQ(box.run({"golden", "fp16/" + name}, operands).out, value + "\n") << name;
  }
}

TEST(GoldenCommand, TakesUntidyLinesAndNamesABadOne) {
  const Sandbox box;
  const Arguments add{"golden", "fp16/__hadd"};
  EXPECT_EQ(box.run(add, "# two\r\n 0x3C00,\t3c00\r\n\n1 1").out, "0x4000\n0x0002\n");
  for (const auto& [input, message] : std::vector<std::pair<std::string, std::string>>{
           {"0 0\n1.5 0\n", "line 2: \"1.5\" is not hex"},
           {"0 10000\n", "too wide for __half"},
           {"0\n", "expected 2 operands"},
           {std::string(5000, '0'), "line 1 is longer"}}) {
    const Outcome run = box.run(add, input);
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr(message));
  }
}

TEST(ListCommand, PrintsEveryCheckAsTextOrJson) {
  const Sandbox box;
  EXPECT_EQ(std::ranges::count(box.run({"list"}).out, '\n'), catalogue().checks().size());
  EXPECT_THAT(box.run({"list", "--json", "--filter", "fp16/__hadd"}).out,
              ::testing::StartsWith("[\n"
                                    R"({"id":"fp16/__hadd","covers":["__hadd"],"rule":{"text":)"));
}

TEST(Plan, AnIdSelectsItselfEvenIfItLooksLikeAGlob) {
  EXPECT_EQ(catalogue().select({"fp16/__half::operator*"}).size(), 1);
  EXPECT_EQ(catalogue().select({"fp16"}), catalogue().select({"fp16/*", "fp16/__hadd"}));
}

TEST(Plan, ShardsShareOutEverySliceOnceAndEvenly) {
  for (const char* filter : {"fp16/__hadd", "fp16/__h*"}) {
    Platform platform{.settings = {.depth = Depth::exhaustive}};
    std::map<const Check*, std::multiset<unsigned>> slices;
    std::map<const Check*, unsigned> counts;
    std::vector<double> loads;
    for (unsigned index = 1; index <= 3; ++index) {
      platform.settings.shard = {index, 3};
      double& load = loads.emplace_back();
      for (const WorkItem& item : plan_work(catalogue().select({filter}), platform)) {
        slices[item.check].insert(item.slice.index);
        counts[item.check] = item.slice.count;
        load += item.cost;
      }
    }
    EXPECT_LT(std::ranges::max(loads), 1.3 * std::ranges::min(loads));
    EXPECT_EQ(slices.size(), catalogue().select({filter}).size());
    for (const auto& [check, indices] : slices) {
      std::vector<unsigned> all(counts[check]);
      std::iota(all.begin(), all.end(), 1);
      EXPECT_TRUE(std::ranges::equal(indices, all)) << check->id;
    }
  }
}

}  // namespace
}  // namespace hipconform::testing
