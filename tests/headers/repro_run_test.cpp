// Programs from `repro`, built with hipRTC and run on a virtual GPU through the real runtime.
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "tests/support/product.hpp"

namespace hipconform::testing {
namespace {

using ::testing::HasSubstr;

class ReproOnAVirtualGpu : public ::testing::Test {
 protected:
  std::string program_for(const std::string& id, const Arguments& more = {}) const {
    const Outcome outcome = box.run(Arguments{"repro", id, "--compiler", "hiprtc"} + more);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
  }

  Outcome run(const std::string& program) const {
    const std::string libraries = test_rocm() + "/lib";
    const Outcome built =
        box.run_program({HIP_CONFORM_HOST_COMPILER, "-std=c++17", "-D__HIP_PLATFORM_AMD__", "-I",
                         HIP_INCLUDE_DIR, box.write("repro.cpp", program), "-o", "repro",
                         "-L" + libraries, "-Wl,-rpath," + libraries, "-lamdhip64", "-lhiprtc"});
    EXPECT_EQ(built.status, 0) << built.err;
    const std::string preload = "LD_PRELOAD=" HIP_CONFORM_HSA_STAND_IN;
    return box.run_program({"env", preload, "HIP_CONFORM_VIRTUAL_GPUS=gfx1100",
                            "ASAN_OPTIONS=verify_asan_link_order=0", "./repro"});
  }

  void expect_the_fault(const std::string& program, const std::string& sign) const {
    const Outcome outcome = run(program);
    EXPECT_EQ(outcome.status, 1) << outcome.err;
    EXPECT_THAT(outcome.out, ::testing::AllOf(HasSubstr(sign), HasSubstr("WRONG")));
  }

  static std::string with_replaced(const std::string& text, const std::string& original,
                                   const std::string& replacement) {
    EXPECT_THAT(text, HasSubstr(original));
    return replaced(text, original, replacement);
  }

  Sandbox box;
};

TEST_F(ReproOnAVirtualGpu, ShowsEachKindOfFaultFromAReport) {
  const std::map<std::string, std::string> signs{
      {"math/scalblnf", "scalblnf("},
      {"fp16/__half::to_uchar", "got 0x7fff"},
      {"warp/any_delta", "__shfl_up on int"},
      {"atomics/atomicMin_system.float.shared", "it returns"},
      {"contexts/fp16.__half2uint_rz", "got 0xa5a5a5a5"},
      {"devlib/result_types", "__umul24"},
      {"runtime/hipThreadIdx", "hipThreadIdx_x is not defined"},
      {"groups/nested_tile.size", "tiled_partition_internal"},
      {"headers/beside_std", "redefinition"}};
  Arguments ids;
  for (const auto& [id, sign] : signs) ids.push_back(id);
  box.run(on_emulator() + filters(ids));
  for (const auto& [id, sign] : signs) {
    SCOPED_TRACE(id);
    expect_the_fault(program_for(id), sign);
  }
}

TEST_F(ReproOnAVirtualGpu, TriesSpecialValuesWithNoReport) {
  expect_the_fault(program_for("fp16/__hne"), "NaN");
}

TEST_F(ReproOnAVirtualGpu, ExitsWithZeroWhereAllIsRight) {
  for (const char* id : {"warp/__shfl_xor", "atomics/atomicCAS.int.global"})
    EXPECT_EQ(run(program_for(id)).status, 0) << id;
}

TEST_F(ReproOnAVirtualGpu, ALitmusTestFailsOnAForbiddenOutcome) {
  const std::string program = program_for("fence/SB.agent");
  const Outcome outcome = run(program);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("The control"));
  const std::string faulty =
      with_replaced(program, "(actor.at[location], value);", "(actor.at[location], value - 1);");
  expect_the_fault(faulty, "r0=0 r1=0, which the fences forbid");
}

TEST_F(ReproOnAVirtualGpu, AnAdditionThatIsNotAtomicLosesUpdates) {
  box.write("racy.h",
            "template <class T> __device__ T racy(T* p, T v) { T old = *(volatile T*)p; "
            "*(volatile T*)p = old + v; return old; }\n#define atomicAdd racy\n");
  const std::string id = "atomics/atomicAdd.int.global";
  box.run(on_emulator() + Arguments{"--filter", id, "--option=-include racy.h"});
  const std::string program = program_for(id);
  expect_the_fault(program, "updates that no thread saw");
  EXPECT_EQ(run(with_replaced(program, R"(, "-include", "racy.h")", "")).status, 0);
}

TEST_F(ReproOnAVirtualGpu, AReportsTextStaysText) {
  box.run(on_emulator() + Arguments{"--filter", "fp16/__half2int_rn", R"(--option=-DA="\)hip")"});
  box.write("hip-conform-report.json",
            with_replaced(box.read("hip-conform-report.json"), "= 0, expected 1",
                          R"(\n#error injected\n\\)"));
  expect_the_fault(program_for("fp16/__half2int_rn"), "__half2int_rn(1.5)");
}

}  // namespace
}  // namespace hipconform::testing
