// Gates on real runs, whose headers change between one run and the next.
#include <gmock/gmock.h>

#include "tests/support/matchers.hpp"

namespace hipconform::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class Gating : public ::testing::Test {
 protected:
  Outcome gate(const Arguments& more = {}) const {
    return box.run(on_emulator(arch) + filters({id, "fp16/__habs"}) +
                   Arguments{"--headers", "hdr", "--expect", "known.jsonc"} + more);
  }
  void update() const { ASSERT_EQ(gate({"--update-expect", "--report", "before.json"}).status, 0); }
  Outcome diff() const { return box.run({"diff", "before.json", "hip-conform-report.json"}); }

  Sandbox box;
  std::string arch = "gfx1100";
  std::string id;
};

TEST_F(Gating, AFunctionThatVanishesFailsTheGateAndDiff) {
  id = "rounding/__fadd_rz";
  edit_reference_header(box, "reference/arithmetic.h", "__fadd_rz", "__fadd_rz");
  update();
  edit_reference_header(box, "reference/arithmetic.h", "__fadd_rz", "gone");
  EXPECT_THAT(gate(), gives(1, "GATE FAILED: 1 check no longer judged"));
  EXPECT_EQ(result_of(box.report(), id).skip_kind, SkipKind::unsupported);
  EXPECT_THAT(diff(), gives(1, "1 no longer judged"));
}

TEST_F(Gating, AFenceThatCanNoLongerBeReadFailsTheGate) {
  id = "fence/code.__threadfence_system";
  arch = "gfx90a";
  const std::string fence = "HIP_REF void __threadfence_system() { __llvm_fence_sc_sys(); }";
  edit_reference_header(box, "reference/fences.h", fence, fence);
  update();
  edit_reference_header(box, "reference/fences.h", fence,
                        "__device__ __attribute__((noinline)) inline void __threadfence_system() { "
                        "__llvm_fence_sc_dev(); }");
  EXPECT_THAT(gate(),
              AllOf(gives(1, "GATE FAILED: 1 check no longer judged"), gives(1, "not inlined")));
}

TEST_F(Gating, APinForAFailedBuildGainsCounts) {
  id = "fp16/hceil";
  const auto plant = [&](const std::string& code) {
    edit_reference_header(box, "hip_fp16.h", "#pragma once",
                          "#pragma once\n#include <hip/planted.h>");
    box.write("hdr/hip/planted.h",
              "#include <hip/reference/half_math.h>\n#define hceil(a) " + code + "\n");
  };
  plant("no_such_function(a)");
  update();
  EXPECT_THAT(box.read("known.jsonc"), HasSubstr(R"(["does_not_build"])"));
  plant("(hip_ref::bits_of(a) == 0x4400 ? __half(9.0f) : hceil(a))");
  update();
  EXPECT_THAT(box.read("known.jsonc"), HasSubstr(R"({"whole": {"value": 1, "digest": ")"));
  plant("((hip_ref::bits_of(a) & 0xff00) == 0x4400 ? __half(9.0f) : hceil(a))");
  EXPECT_THAT(gate(),
              gives(1, "256 wrong results of class value, which is 255 more than expected"));
}

TEST_F(Gating, AnotherFaultWithTheSameCountsIsAChangedFailure) {
  id = "fp16/hexp";
  const auto plant = [&](const std::string& wrong_bits) {
    edit_reference_header(
        box, "reference/half_math.h", "hexp(__half a) {",
        "hexp(__half a) { if (hip_ref::bits_of(a) == 0x3c00) return hip_ref::from_bits<__half>(" +
            wrong_bits + ");");
  };
  plant("0x4175");
  update();
  EXPECT_THAT(gate({"--seed", "7", "--readback"}), gives(0, "AS EXPECTED"));
  plant("0x5400");
  EXPECT_THAT(gate(),
              gives(1, "the same counts, but other wrong results; the worst is 31,376 ULP"));
  EXPECT_THAT(diff(), gives(1, "1 regressed"));
}

TEST_F(Gating, APassPinForNoCheckIsRefusedWithItsLine) {
  id = "fp16/hceil";
  box.write("known.jsonc", R"({"expectations_version": 1, "entries": [{"reason": "ours", "checks": {
      "fp16/hciel": "pass"}}]})");
  EXPECT_THAT(gate(), AllOf(gives(2, R"(known.jsonc:2: "fp16/hciel" is pinned to pass)"),
                            gives(2, "fp16/hceil")));
}

// hip-conform 0.1 wrote the file from a run with the first of these filters.
TEST_F(Gating, AFileOfTheFirstReleaseKeepsItsVerdict) {
  box.write("known.jsonc",
            read_file(HIP_CONFORM_SOURCE_DIR "/tests/released/0.1/expectations.jsonc", 1 << 20));
  const Arguments run = on_emulator() + filters({"fp16/__half2*", "contexts/fp16.__half2int_rz"}) +
                        Arguments{"--expect", "known.jsonc"};
  EXPECT_THAT(box.run(run), AllOf(gives(0, "AS EXPECTED"), gives(0, "FAIL IN NEWER CHECK 1")));
  EXPECT_THAT(box.run(run + Arguments{"--update-expect"}), gives(0, "no other"));
  EXPECT_THAT(box.read("known.jsonc"), HasSubstr(R"("contexts/fp16.__half2int_rz": {"quick/1")"));
}

}  // namespace
}  // namespace hipconform::testing
