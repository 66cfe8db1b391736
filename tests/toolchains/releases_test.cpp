// Other releases of ROCm and other processors. The tests have only ROCm 6.3.3, so options make its
// compiler and headers behave as another release's are known to.
#include <gmock/gmock.h>

#include "reports/gate/expectations.hpp"
#include "reports/model/counts.hpp"
#include "reports/model/describe.hpp"
#include "suites/harness/device/amd_processors.hpp"
#include "suites/harness/device/program.hpp"
#include "tests/runner/planted.hpp"
#include "tests/support/product.hpp"

namespace hipconform::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

const Arguments reference{"--headers", "reference"};

Arguments options(const Arguments& flags) {
  Arguments arguments;
  for (const std::string& flag : flags) arguments.push_back("--option=" + flag);
  return arguments;
}

class Releases : public ::testing::Test {
 protected:
  Report run(const Arguments& arguments) const {
    const Outcome outcome = box.run(arguments);
    EXPECT_NE(outcome.status, 2) << outcome.err;
    return box.report();
  }

  void expect_all_pass(const Arguments& arguments) const {
    for (const CheckResult& check : run(arguments).checks) {
      EXPECT_EQ(check.status, Status::pass) << check.id << ": " << check.reason;
    }
  }

  Sandbox box;
};

const Arguments sample = filters({"fp16/__half2ll_ru", "warp/warpSize", "warp/__shfl_xor",
                                  "fence/MP+data.agent", "fence/code.__threadfence"});

TEST_F(Releases, EachKindOfProcessorRunsTheReferenceSet) {
  for (const char* arch : {"gfx906", "gfx908", "gfx1010", "gfx1036", "gfx1151", "gfx1200"}) {
    SCOPED_TRACE(arch);
    expect_all_pass(on_emulator(arch) + reference + sample);
  }
}

// This release cannot find its own device library for them, and the sample needs none.
TEST_F(Releases, GenericTargetsRun) {
  for (const char* arch : {"gfx9-generic", "gfx10-3-generic", "gfx12-generic"}) {
    SCOPED_TRACE(arch);
    expect_all_pass(on_emulator(arch) + reference + sample + options({"-nogpulib"}));
  }
  const Outcome with_library = box.run(on_emulator("gfx11-generic") + sample);
  EXPECT_EQ(with_library.status, 3);
  EXPECT_THAT(with_library.err, HasSubstr("cannot find ROCm device library"));
}

TEST_F(Releases, TheReferenceSetKnowsOf64LanesWithoutTheMacroThatLlvm22Dropped) {
  for (const char* arch : {"gfx1030", "gfx1100", "gfx1201"}) {
    SCOPED_TRACE(arch);
    expect_all_pass(
        on_emulator(arch) + reference + sample +
        options({"-mwavefrontsize64", "-U__AMDGCN_WAVEFRONT_SIZE", "-U__AMDGCN_WAVEFRONT_SIZE__"}));
  }
}

TEST_F(Releases, NoDeprecatedBuiltinIsNeeded) {
  Arguments removals{"-D__builtin_amdgcn_uicmp=removed"};
  for (const std::string name :
       {"load", "store", "fetch_add", "fetch_min", "fetch_max", "fetch_and", "fetch_or",
        "fetch_xor", "exchange", "compare_exchange_strong"}) {
    removals.push_back("-D__hip_atomic_" + name + "=removed");
  }
  expect_all_pass(on_emulator() + reference + options(removals) + sample +
                  filters({"warp/__syncthreads_count", "runtime/*ATOMIC*"}));
}

TEST_F(Releases, AFenceIsJudgedOnlyInTheModeThatItWasBuiltIn) {
  const auto without = [](const std::string& feature) {
    return options({"-Xclang", "-target-feature", "-Xclang", "-" + feature});
  };
  const std::string id = "fence/code.__threadfence_block";
  EXPECT_EQ(result_of(run(on_emulator("gfx942") + filters({id})), id).compared, 2);
  // LLVM 23 takes -mtgsplit and ignores it.
  const CheckResult unsplit =
      result_of(run(on_emulator("gfx942") + filters({id}) + without("tgsplit")), id);
  EXPECT_EQ(unsplit.status, Status::pass);
  EXPECT_EQ(unsplit.compared, 1);
  EXPECT_THAT(unsplit.notes, Contains(HasSubstr("with tgsplit: not judged")));

  const Report wgp_only =
      run(on_emulator() + without("cumode") +
          filters({"fence/code.cu_mode_release_is_transitive", "fence/cu_mode.agent"}));
  EXPECT_EQ(count_of(wgp_only, Status::skip), 2);
}

TEST_F(Releases, TheCompilerSaysWhetherThereAreImages) {
  const auto reason_on = [&](const std::string& arch, const Arguments& more) {
    return run(Arguments{"--rocm", test_rocm(), "--compile-only", "--arch", arch, "--filter",
                         "interop/image_round_trip"} +
               more)
        .checks.at(0)
        .reason;
  };
  EXPECT_EQ(reason_on("gfx1201", {}), "compiled, but not run");
  EXPECT_EQ(reason_on("gfx942", {}), "the GPU has no image instructions");
  // As for gfx1250.
  EXPECT_EQ(reason_on("gfx1201", options({"-D__HIP_NO_IMAGE_SUPPORT=1"})),
            "the GPU has no image instructions");
}

TEST_F(Releases, HeadersWithNoSyncFunctionSkipThemButOneThatIsMissingFails) {
  const Arguments checks =
      on_emulator() + filters({"warp/__any_sync", "warp/__activemask", "warp/__any"});
  // The tree of ROCm 5.7 has nothing in this file's place, and nothing after it uses the functions.
  const std::string none = "#undef HIP_ENABLE_WARP_SYNC_BUILTINS\n";
  box.write("tree/hip/amd_detail/amd_warp_sync_functions.h", none);
  const Report old = run(checks + Arguments{"--headers", "tree"});
  EXPECT_EQ(result_of(old, "warp/__any_sync").status, Status::skip);
  EXPECT_THAT(result_of(old, "warp/__activemask").reason, HasSubstr("none of the _sync functions"));
  EXPECT_EQ(result_of(old, "warp/__any").status, Status::pass);

  box.write("tree/hip/amd_detail/amd_warp_sync_functions.h",
            none + "__device__ unsigned long long __ballot_sync(unsigned long long, int);\n");
  EXPECT_EQ(result_of(run(checks + Arguments{"--headers", "tree"}), "warp/__any_sync").status,
            Status::fail);
}

TEST(SkipFromTheCompiler, CountsOnlyAsTheFirstError) {
  const std::string skip = "a.hip:2:1: error: static assertion failed: " + std::string(skip_marker);
  EXPECT_EQ(skip_reason_in("a.h:1:1: warning: hipError_t\n" + skip + "no such thing\nmore"),
            "no such thing");
  EXPECT_EQ(skip_reason_in("a.h:1:1: error: a fault in the header\n" + skip + "no such thing"),
            std::nullopt);
}

TEST_F(Releases, AnInstructionThatTheEmulatorLacksIsASkipThatHidesNoWrongResult) {
  const Report report = run(planted("LACKING_INSTRUCTION") +
                            filters({"fp16/hceil", "fp16/hfloor", "codegen/level_O3"}));
  EXPECT_EQ(result_of(report, "fp16/hceil").status, Status::skip);
  EXPECT_EQ(result_of(report, "fp16/hceil").reason,
            "the emulator lacks the image instruction buffer_load_format_x");
  EXPECT_EQ(result_of(report, "fp16/hfloor").status, Status::pass);
  EXPECT_EQ(result_of(report, "codegen/level_O3").status, Status::error);
}

TEST(Overrides, OfOneNodeAreShownToo) {
  Report report{.environment = {.target = {.kind = TargetKind::gpu}}};
  EXPECT_THAT(caveats_of(report), ::testing::Not(Contains(HasSubstr("OVERRIDDEN"))));
  for (const std::string name : {"HSA_OVERRIDE_GFX_VERSION", "HSA_OVERRIDE_GFX_VERSION_1"}) {
    report.environment.variables = {{name, "11.0.0"}};
    EXPECT_THAT(caveats_of(report), Contains(HasSubstr("OVERRIDDEN: " + name + " is set")));
  }
}

TEST(ShippedExpectations, ApplyToEveryPatchOfTheirOwnReleaseOnly) {
  const std::map<std::string, std::string> hip_versions{
      {"6.3.3", "6.3.42131"}, {"6.4.3", "6.4.43482"}, {"7.2.4", "7.2.53211"}};
  for (const auto& [release, own_version] : hip_versions) {
    SCOPED_TRACE(release);
    const Expectations expectations = read_expectations(
        HIP_CONFORM_SOURCE_DIR "/reports/expectations/rocm-" + release + ".jsonc");
    for (const auto& [other, version] : hip_versions) {
      const Report report{.environment = {.target = {.arch = "gfx1102"},
                                          .toolchain = {.name = "rocm", .version = version},
                                          .header_set = "vendor"},
                          .settings = {.options = {"-O2"}}};
      EXPECT_EQ(expectations.in_force(report).empty(), other != release) << other;
    }
  }
}

TEST(Processors, AreAllInTheManual) {
  const std::string page = read_file(HIP_CONFORM_SOURCE_DIR "/docs/emulator.md", 1 << 20);
  for (const AmdProcessor& processor : amd_processors)
    EXPECT_THAT(page, HasSubstr(std::string(processor.name)));
}

}  // namespace
}  // namespace hipconform::testing
