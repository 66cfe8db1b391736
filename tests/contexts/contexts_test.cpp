#include <gmock/gmock.h>

#include <bit>
#include <set>

#include "base/text.hpp"
#include "runner/amdgpu/disassembly.hpp"
#include "runner/mutation/mutant.hpp"
#include "suites/contexts/value_kernels.hpp"
#include "tests/emulator/rig.hpp"
#include "tests/support/matchers.hpp"

namespace hipconform::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;

TEST(Contexts, EveryValueFunctionAndCrossLaneFunctionHasACheck) {
  std::set<std::string> in_contexts;
  for (const Check* check : catalogue().select({"contexts"})) {
    for (const std::string& name : check->covered_names()) in_contexts.insert(name);
  }
  for (const Check& check : catalogue().checks()) {
    if (check.sweeps.empty() && !check.id.starts_with("warp/")) continue;
    // The manual says why these have none.
    if (check.id == "warp/__syncwarp" || check.rule.basis == "HIP, AMD's ISA") continue;
    for (const std::string& name : check.covered_names())
      EXPECT_TRUE(in_contexts.contains(name)) << name;
  }
}

// Each of these faults shows only in one context.
TEST(Contexts, TheirMutantsAreCaughtThereAndByNoPlainCheck) {
  const Sandbox box;
  const std::string list = HIP_CONFORM_SOURCE_DIR "/suites/contexts/mutants.txt";
  EXPECT_THAT(box.run({"mutate", "--rocm", test_rocm(), "--depth", "quick", list}),
              gives(0, " 0 missed, 0 broken"));

  const std::vector<Mutant> mutants = parse_mutants(read_file(list, 1 << 20), list);
  const auto first = std::ranges::find(mutants, "contexts/fp16.__hmul", &Mutant::check);
  for (const auto& [name, text] : mutated_files(*first)) box.write("hdr/" + name, text);
  box.run(on_emulator() + Arguments{"--headers", "hdr"} + filters({first->check, "fp16/__hmul"}));
  EXPECT_EQ(result_of(box.report(), "fp16/__hmul").status, Status::pass);
  EXPECT_THAT(result_of(box.report(), first->check).classes, ElementsAre(Key("in_block_shape")));
}

TEST(Contexts, AddNothingToAFailureOfThePlainCall) {
  const Sandbox box;
  box.run(on_emulator() + filters({"fp16/__hne", "contexts/fp16.__hne", "warp/any_delta",
                                   "contexts/warp.__shfl_down"}));
  const Report report = box.report();
  EXPECT_EQ(result_of(report, "fp16/__hne").status, Status::fail);
  EXPECT_EQ(result_of(report, "contexts/fp16.__hne").status, Status::pass);
  EXPECT_EQ(result_of(report, "contexts/warp.__shfl_down").status, Status::pass);
}

TEST(Contexts, ReportAWrongPlainCallThatItsOwnCheckDidNotMeet) {
  const Sandbox box;
  box.write("pre.h", "#define __dmul_rn(a, b) (b == 0.1 ? 7 : __dmul_rn(a, b))\n");
  const Arguments run =
      on_emulator() + Arguments{"--option=-include", "--option=pre.h"} + filters({"*__dmul_rn"});
  EXPECT_THAT(box.run(run), gives(1, "1 check failed"));
  const Report report = box.report();
  EXPECT_THAT(result_of(report, "contexts/rounding.__dmul_rn").classes,
              ElementsAre(Key("in_plain_call")));
  box.run(run + Arguments{"--shard", "1/2", "--report", "1.json"});
  box.run(run + Arguments{"--shard", "2/2", "--report", "2.json"});
  EXPECT_EQ(box.run({"merge", "1.json", "2.json", "--report", "merged.json"}).status, 1);
  EXPECT_EQ(without_times(box.report("merged.json")), without_times(report));
}

TEST(Contexts, AreSkippedIfThePlainCallDoesNotBuildAndFailIfOnlyTheirOwnDoNot) {
  const Sandbox box;
  box.write("pre.h", R"(
      #define hceil(a) no_such_function(a)
      __device__ void refuse() __attribute__((error("no constant")));
      #define __popc(a) (__builtin_constant_p(a) ? (refuse(), 0) : __popc(a))
  )");
  box.run(on_emulator() + Arguments{"--option=-include", "--option=pre.h"} +
          filters({"contexts/fp16.hceil", "contexts/devlib.__popc"}));
  EXPECT_EQ(result_of(box.report(), "contexts/fp16.hceil").skip_kind, SkipKind::unsupported);
  EXPECT_THAT(result_of(box.report(), "contexts/devlib.__popc").classes,
              ElementsAre(Key("does_not_build")));
}

TEST(Contexts, FailIfOnlyTheirOwnCodeCrashesTheCompiler) {
  const auto result_if_crashing_on = [](const std::string& word) {
    const Sandbox box;
    box.write("pre.h", "#define " + word + R"( _Pragma("clang __debug crash") )" + word + "\n");
    box.run(on_emulator() + Arguments{"--option=-include", "--option=pre.h"} +
            filters({"contexts/devlib.__popc"}));
    return box.report().checks.at(0);
  };
  const CheckResult in_context = result_if_crashing_on("mode_probes");
  EXPECT_EQ(in_context.status, Status::fail);
  EXPECT_THAT(in_context.reason, HasSubstr("does not build: the compiler crashed with SIG"));
  EXPECT_EQ(result_if_crashing_on("__popc").status, Status::error);
}

TEST(Contexts, TakeNoConstantForWhichAFunctionIsUndefined) {
  for (const contexts::ConstantCall& call : contexts::constant_calls(
           catalogue().at("rounding/__float2uint_rz").sweeps[0], Depth::exhaustive)) {
    const auto value = std::bit_cast<float>(call.values[0]);
    EXPECT_TRUE(value > -1 && value < 0x1p32F) << value;
  }
  for (const contexts::ConstantCall& call : contexts::constant_calls(
           catalogue().at("devlib/__ockl_mul24_u32").sweeps[0], Depth::exhaustive)) {
    EXPECT_LT(call.values[0] | call.values[1], 1U << 24);
  }
}

TEST(Contexts, TheLoopIsVectorisedAndUniformOperandsReachTheScalarUnit) {
  Sandbox box;
  box.has_own_cache = true;
  ASSERT_EQ(
      box.run(on_emulator() + filters({"contexts/fp16.__hmul", "contexts/devlib.__brev"})).status,
      0);
  const auto code_of = [&](const char* id, const char* suffix) {
    const std::string kernel = contexts::kernel_stem(catalogue().at(id).sweeps[0]) + suffix;
    for (const auto& entry : std::filesystem::directory_iterator(box.path("cache"))) {
      const std::string bytes = box.read(entry.path());
      if (bytes.find(kernel) == std::string::npos) continue;
      return joined(
          disassemble_kernel(test::comgr(), bytes.substr(bytes.find("\177ELF")), "gfx1100", kernel),
          "\n");
    }
    return std::string();
  };
  EXPECT_THAT(code_of("fp16/__hmul", "_loop"), HasSubstr("v_pk_mul_f16"));
  EXPECT_THAT(code_of("devlib/__brev", "_uniform"), HasSubstr("s_brev_b32"));
}

}  // namespace
}  // namespace hipconform::testing
