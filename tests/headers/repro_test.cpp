#include <gmock/gmock.h>

#include "tests/support/product.hpp"

namespace hipconform::testing {
namespace {

using ::testing::HasSubstr;

class Repro : public ::testing::Test {
 protected:
  std::string program_for(const Arguments& arguments) const {
    const Outcome outcome = sandbox.run(Arguments{"repro"} + arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
  }

  void build_with_fake_hip(const Arguments& arguments) const {
    std::filesystem::create_directory(sandbox.path("hip"));
    sandbox.write("hip/hip_runtime.h", "#include <tests/headers/fake_hip.h>\n");
    sandbox.write("hip/hip_fp16.h", "\n");
    const Outcome built = sandbox.run_program(
        {HIP_CONFORM_HOST_COMPILER, "-I.", "-I", HIP_CONFORM_SOURCE_DIR,
         sandbox.write("repro.cpp", program_for(arguments)), "-o", sandbox.path("repro")});
    ASSERT_EQ(built.status, 0) << built.err;
  }

  Outcome run_where_the_result_is(const std::string& bits) const {
    return sandbox.run_program({"env", "RESULT=" + bits, sandbox.path("repro")});
  }

  Sandbox sandbox;
};

TEST_F(Repro, StatesTheCaseAndItsRule) {
  const std::string program = program_for({"fp16/__half2int_rn", "0x3e00"});
  EXPECT_THAT(program, HasSubstr("__half2int_rn(1.5) [bits 0x3e00] should be 2"));
  EXPECT_THAT(program, HasSubstr("Rule: the value, rounded to an integer"));
}

TEST_F(Repro, ProgramFailsJustIfTheResultIsWrong) {
  build_with_fake_hip({"fp16/__half2int_rn", "3e00"});
  EXPECT_EQ(run_where_the_result_is("2").status, 0);
  const Outcome truncated = run_where_the_result_is("1");
  EXPECT_EQ(truncated.status, 1);
  EXPECT_THAT(truncated.out, HasSubstr("expected 0x2, got 0x1: WRONG"));
}

TEST_F(Repro, ProgramAcceptsAnyNanButOnlyInItsLane) {
  build_with_fake_hip({"fp16/__hadd2", "7e003c00", "3c003c00"});
  EXPECT_EQ(run_where_the_result_is("fd014000").status, 0);
  EXPECT_EQ(run_where_the_result_is("7c004000").status, 1);
  EXPECT_EQ(run_where_the_result_is("7e004001").status, 1);
}

TEST_F(Repro, ProgramOfABoundedFunctionFailsJustOutsideTheIntervalThatItPrints) {
  build_with_fake_hip({"math/sincosf", "3f800000"});
  const Outcome inside = run_where_the_result_is("3f0a5144");
  EXPECT_EQ(inside.status, 0);
  EXPECT_THAT(inside.out, HasSubstr("result 2, should lie from 0.5403021 to 0.5403025"));
  for (const char* bits : {"3f0a5145", "3f0a513c", "bf0a5140", "7fc00000"})
    EXPECT_EQ(run_where_the_result_is(bits).status, 1) << bits;
}

TEST_F(Repro, ProgramsCompileWithHipcc) {
  for (const Arguments& arguments : std::vector<Arguments>{{"fp16/__half2int_rn", "3e00"},
                                                           {"fp16/__half2::operator++"},
                                                           {"math/frexpf"},
                                                           {"devlib/__ockl_sad_u32"},
                                                           {"warp/__ballot"},
                                                           {"atomics/atomicAdd.float.host"},
                                                           {"fence/MP.agent"}}) {
    const Outcome built = sandbox.run_program({"hipcc", "-std=c++17", "--offload-arch=gfx90a",
                                               sandbox.write("repro.hip", program_for(arguments))});
    EXPECT_EQ(built.status, 0) << arguments.front() << '\n' << built.err;
  }
}

TEST_F(Repro, RefusesWhatIsNotOneCaseOfAFunction) {
  const auto refusal = [&](const Arguments& arguments) {
    const Outcome outcome = sandbox.run(Arguments{"repro"} + arguments);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(outcome.out, "");
    return outcome.err;
  };
  EXPECT_THAT(refusal({"fp16/__hadd", "3c00"}), HasSubstr("expected 2 operands"));
  EXPECT_THAT(refusal({"fp16/hsin", "1.5"}), HasSubstr("not hex bits"));
  EXPECT_THAT(refusal({"fp16/hsin", "13c00"}), HasSubstr("too wide"));
  EXPECT_THAT(refusal({"headers/together", "3c00"}), HasSubstr("not a function"));
  EXPECT_THAT(refusal({"groups/grid.sync"}), HasSubstr("--save-temps"));
  EXPECT_THAT(refusal({"contexts/fp16.__hadd"}), HasSubstr("--report"));
}

}  // namespace
}  // namespace hipconform::testing
