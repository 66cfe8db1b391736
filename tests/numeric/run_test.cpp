// The rounding, devlib and codegen suites, run on the emulator by the real executable.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/product.hpp"

namespace hipconform::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;

class NumericRun : public ::testing::Test {
 protected:
  Report run(const Arguments& globs, const Arguments& more = {},
             const std::string& arch = "gfx1100") {
    const Outcome outcome = sandbox.run(on_emulator(arch) + more + filters(globs));
    EXPECT_LE(outcome.status, 1) << outcome.out << outcome.err;
    return sandbox.report();
  }

  Sandbox sandbox;
};

TEST_F(NumericRun, ADirectedModeIsSkippedOnlyWhereTheHeadersLackIt) {
  const Report vendor = run({"rounding/__fadd_r[nz]"});
  EXPECT_EQ(result_of(vendor, "rounding/__fadd_rn").status, Status::pass);
  EXPECT_EQ(result_of(vendor, "rounding/__fadd_rz").status, Status::skip);
  EXPECT_THAT(result_of(vendor, "rounding/__fadd_rz").reason, HasSubstr("HIP documents"));

  const Report reference = run({"rounding/__fadd_rz"}, {"--headers", "reference"});
  EXPECT_EQ(result_of(reference, "rounding/__fadd_rz").status, Status::pass);
}

TEST_F(NumericRun, ContractionIsAFaultOnlyWhereItIsForbidden) {
  const std::string forbidden = "codegen/forbidden_contraction_float";
  const std::string permitted = "codegen/permitted_contraction_float";
  const Arguments globs{"codegen/*contraction*_float"};
  // By digests, and value by value.
  for (const Arguments& more : {Arguments{}, Arguments{"--readback"}}) {
    const Report fusing = run(globs, more);
    EXPECT_EQ(result_of(fusing, forbidden).status, Status::fail);
    EXPECT_THAT(result_of(fusing, forbidden).classes, ElementsAre(Key("fused_value")));
    EXPECT_EQ(result_of(fusing, "codegen/contraction_control_float").status, Status::pass);
    EXPECT_EQ(result_of(fusing, permitted).status, Status::pass);
    EXPECT_THAT(result_of(fusing, permitted).notes, ElementsAre("a * b + c gave the fused value"));

    const Report stepwise = run(globs, more + Arguments{"--option=-ffp-contract=off"});
    EXPECT_EQ(result_of(stepwise, forbidden).status, Status::pass);
    EXPECT_THAT(result_of(stepwise, permitted).notes, ElementsAre("a * b + c rounded each step"));
  }
  const CheckResult by_hip = result_of(run(globs, {"--profile", "hip"}), forbidden);
  EXPECT_EQ(by_hip.status, Status::pass);
  EXPECT_THAT(by_hip.notes, Contains(HasSubstr("gave the fused value")));
}

TEST_F(NumericRun, ALegacyNameThatIsGoneHasItsSuccessorTested) {
  const std::string id = "devlib/__to_local";
  const CheckResult present = result_of(run({id}), id);
  EXPECT_EQ(present.status, Status::pass);
  EXPECT_THAT(present.notes, ElementsAre("tested __to_local itself"));

  const std::filesystem::path headers = sandbox.path("include");
  std::filesystem::copy(HIP_CONFORM_SOURCE_DIR "/headers/include", headers,
                        std::filesystem::copy_options::recursive);
  const std::string file = "include/hip/device_library_decls.h";
  std::string text = sandbox.read(file);
  text.insert(text.find("__to_local"), "gone");
  sandbox.write(file, text);
  const CheckResult gone = result_of(run({id}, {"--headers", headers.string()}), id);
  EXPECT_EQ(gone.status, Status::pass);
  EXPECT_THAT(gone.notes, ElementsAre(HasSubstr("tested its successor")));
}

TEST_F(NumericRun, EveryMutantOfTheHeadersIsCaughtAtQuickDepth) {
  const std::string suites = HIP_CONFORM_SOURCE_DIR "/suites/";
  const Outcome outcome = sandbox.run(
      {"mutate", "--rocm", test_rocm(), "--depth", "quick", suites + "rounding/mutants.txt",
       suites + "devlib/mutants.txt", suites + "codegen/mutants.txt"});
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

}  // namespace
}  // namespace hipconform::testing
