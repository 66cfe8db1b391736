// From a red run to its cause: --expect auto, the outputs of a run, `explain` and --save-temps.
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "tests/support/matchers.hpp"

namespace hipconform::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class Findings : public ::testing::Test {
 protected:
  Outcome run(const Arguments& more) const {
    return box.run(on_emulator("gfx1102") + filters({"fp16/__half2int_r?"}) + more);
  }

  Outcome explain(const Arguments& arguments) const {
    return box.run(Arguments{"explain", "--rocm", test_rocm()} + arguments);
  }

  Sandbox box;
};

TEST_F(Findings, ExpectAutoPassesKnownIssuesAndFailsANewFaultInTheSameFunction) {
  const Outcome known = run({"--expect", "auto", "--option=-O2"});
  EXPECT_EQ(known.status, 0) << known.out;
  EXPECT_THAT(known.err, AllOf(HasSubstr("known fp16/__half2int_rn"), Not(HasSubstr("fail"))));
  EXPECT_THAT(result_of(box.report(), "fp16/__half2int_rn").known_issues,
              ElementsAre("half-to-int-rounding"));

  // It makes one wrong result another wrong one, which changes no count.
  box.write("fault.h",
            "#define __half2int_rn(a) (__half_as_ushort(a) == 0x3e00 ? 3 : __half2int_rn(a))\n");
  const Arguments faulty{"--expect", "auto", "--option=-include fault.h", "--quiet"};
  const Outcome red = run(faulty);
  EXPECT_EQ(red.status, 1);
  EXPECT_EQ(red.err, "");
  EXPECT_THAT(red.out, AllOf(HasSubstr("UNEXPLAINED 1"), HasSubstr("KNOWN 2  as expected"),
                             HasSubstr("options -include fault.h"),
                             HasSubstr("Broke: fp16/__half2int_rn: ")));
  EXPECT_THAT(explain({"fp16/__half2int_rn"}).out,
              AllOf(HasSubstr("Unexplained"), HasSubstr("--option=-include --option=fault.h")));

  EXPECT_EQ(run(faulty + Arguments{"--expect", "team.jsonc", "--update-expect"}).status, 0);
  EXPECT_THAT(box.read("team.jsonc"), Not(HasSubstr("__half2int_rd")));
  EXPECT_EQ(run(faulty + Arguments{"--expect", "team.jsonc"}).status, 0);
  EXPECT_THAT(run({"--expect", "auto", "--update-expect"}).err, HasSubstr("needs a file"));
}

TEST_F(Findings, ARedRunLeadsToTheOptionAndToTheOperandsThatAreNewlyWrong) {
  run({"--report", "good.json"});
  box.write("site.h",
            "#define __half2int_rn(a) (__half_as_ushort(a) == 0x3c00 ? 0 : __half2int_rn(a))\n"
            "#define __half2int_rz(a) 7\n");
  const Arguments faulty{"--expect", "auto", "--option=-include site.h"};
  EXPECT_THAT(run(faulty).out,
              AllOf(HasSubstr("which is 1 more than expected"),
                    HasSubstr("Next: hip-conform explain fp16/__half2int_rz "),
                    HasSubstr("run it without `--option`"), HasSubstr("only if you accept")));
  EXPECT_THAT(box.run({"diff", "good.json", "hip-conform-report.json"}).out,
              HasSubstr("more are wrong where the bits of a begin with 0011110000"));
  EXPECT_THAT(explain({"fp16/__half2int_rz", "--option=-include site.h"}).out,
              HasSubstr("the name may be a macro"));
  EXPECT_THAT(box.run({"repro", "fp16/__half2int_rz"}).out,
              AllOf(HasSubstr("-lhiprtc"), HasSubstr("This program needs a GPU")));

  EXPECT_THAT(run(faulty + Arguments{"--expect", "team.jsonc", "--update-expect"}).out,
              HasSubstr("The file accepts 2 failures with no reason"));
  EXPECT_THAT(run({"--expect", "team.jsonc", "--option=-include site.h"}).out,
              HasSubstr("add `--expect auto`"));
}

TEST_F(Findings, ARunLeavesOutWhatIsExcludedAndWritesEveryFormat) {
  const Outcome outcome = run({"--exclude", "*_r[dnu]", "--html", "r.html", "--junit", "r.xml",
                               "--markdown", "r.md", "--save-temps", "temps"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(box.report().checks.size(), 1);
  EXPECT_THAT(outcome.out, HasSubstr("without *_r[dnu]"));
  for (const char* name : {"r.html", "r.md"}) EXPECT_THAT(box.read(name), HasSubstr("CONFORMS"));
  EXPECT_THAT(box.read("r.xml"), HasSubstr("fp16/__half2int_rz"));

  const std::string index = box.read("temps/index.tsv");
  ASSERT_TRUE(index.starts_with("fp16/__half2int_rz\t")) << index;
  const std::string unit = "temps/" + index.substr(index.find('\t') + 1, 12);
  EXPECT_THAT(box.read(unit + ".hip"), HasSubstr("__half2int_rz(a)"));
  EXPECT_THAT(box.read(unit + ".options"), HasSubstr("--offload-arch=gfx1102"));
  EXPECT_TRUE(box.read(unit + ".co").starts_with("\177ELF"));
  EXPECT_THAT(box.read("temps/hiprtc_runtime.h"), HasSubstr("int __half2int_rn(__half x)"));

  EXPECT_THAT(run({"--exclude", "fp16", "--html", "r.html"}).err, HasSubstr("leaves no check"));
  EXPECT_FALSE(fs::exists(box.path("r.html")));
  EXPECT_THAT(run({"--exclude", "fp61"}).err, HasSubstr("matches no check"));
  EXPECT_THAT(run({"--html", "same", "--junit", "same"}).err, HasSubstr("would overwrite"));
}

TEST_F(Findings, ExplainGoesFromTheRuleToTheHeadersLineAndTheInstructions) {
  run({"--save-temps", "temps"});
  const Outcome outcome = explain({"fp16/__half2int_rn"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("with __half a, which gives int"), HasSubstr("[bits 0x3e00"),
                    HasSubstr("Known issue half-to-int-rounding"), HasSubstr("for gfx1102"),
                    ContainsRegex("> v_cvt_i32_f32"), HasSubstr("hip-conform repro")));
  const std::string_view place = "hiprtc_runtime.h:";
  const std::size_t at = outcome.out.find(place);
  ASSERT_NE(at, std::string::npos) << outcome.out;
  const std::string header = box.read("temps/hiprtc_runtime.h");
  EXPECT_THAT(split(header, "\n").at(std::stoul(outcome.out.substr(at + place.size())) - 1),
              HasSubstr("return static_cast<__half_raw>(x).data;"));
  EXPECT_THAT(outcome.out, HasSubstr("(built into hipRTC), in __half2int_rn"));

  EXPECT_THAT(explain({"release-write-back"}).out, HasSubstr("--filter fence/code.write_back"));
  EXPECT_THAT(explain({"half-to-int-roundin"}).err, HasSubstr("did you mean half-to-int-rounding"));
  EXPECT_THAT(explain({"fp16/hsin", "--report", "hip-conform-report.json"}).err,
              HasSubstr("has no result of fp16/hsin"));
}

TEST_F(Findings, FenceCodeIsJudgedWithNoDevice) {
  const Outcome outcome =
      box.run(Arguments{"--rocm", test_rocm(), "--compile-only", "--arch", "gfx942"} +
              filters({"fence/code.write_back_is_awaited", "fence/code.__threadfence"}));
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("release-write-back"));
  EXPECT_EQ(result_of(box.report(), "fence/code.__threadfence").status, Status::pass);
}

// The header counts the bits of an uninitialised mask, and the compiler takes a pointer for it.
// That would give the right rank, 0, if the emulator's addresses had a low word of 0.
TEST_F(Findings, IncludeAResultThatDependsOnAnUninitialisedVariable) {
  for (const char* arch : {"gfx90a", "gfx1100"}) {
    EXPECT_THAT(box.run(on_emulator(arch) + filters({"groups/thread.thread_rank"})),
                gives(1, "this-thread-rank"));
  }
}

}  // namespace
}  // namespace hipconform::testing
