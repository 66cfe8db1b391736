#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/library.hpp"
#include "base/sha256.hpp"
#include "base/text.hpp"
#include "runner/jit/header_overlay.hpp"
#include "suites/numeric/operations.hpp"
#include "tests/emulator/rig.hpp"
#include "tests/support/product.hpp"

namespace hipconform::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

const std::string reference_folder = HIP_CONFORM_SOURCE_DIR "/headers/include";
const std::string fp16_name = "hip/amd_detail/amd_hip_fp16.h";

// The vendor's amd_hip_fp16.h, as hipRTC holds it.
std::string vendors_fp16() {
  const SharedLibrary builtins(test_rocm() + "/lib/libhiprtc-builtins.so");
  const std::string_view text(builtins.require<const char>("__hipRTC_header"),
                              *builtins.require<const std::uint32_t>("__hipRTC_header_size"));
  for (const std::string_view section : split(text, "/*\nCopyright")) {
    if (section.find("struct __half2_raw") != std::string_view::npos) {
      return "/*" + std::string(section);
    }
  }
  throw std::runtime_error("the built-in header has no fp16 section");
}

class Headers : public ::testing::Test {
 protected:
  void put(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories(sandbox.path("tree/" + name).parent_path());
    sandbox.write("tree/" + name, text);
  }

  Outcome run(const std::string& headers, const Arguments& ids) const {
    return sandbox.run(on_emulator() + Arguments{"--headers", headers} + filters(ids));
  }

  Status status_of(const std::string& id) const { return result_of(sandbox.report(), id).status; }

  HeaderIdentity identity_of(const std::string& name) const {
    const std::vector<HeaderIdentity> headers = sandbox.report().environment.headers;
    return headers.at(std::ranges::find(headers, name, &HeaderIdentity::name) - headers.begin());
  }

  std::string refusal_of(const std::string& headers) const {
    const Outcome outcome = run(headers, {"fp16/__habs"});
    EXPECT_EQ(outcome.status, 2) << outcome.out;
    EXPECT_FALSE(std::filesystem::exists(sandbox.path("hip-conform-report.json")));
    return outcome.err;
  }

  Sandbox sandbox;
};

TEST_F(Headers, TheReferenceSetPassesEveryCheckOfFp16AndHeaders) {
  ASSERT_EQ(run("reference", {"fp16", "headers"}).status, 0) << sandbox.read("stdout");
  for (const CheckResult& result : sandbox.report().checks) {
    if (result.reason.starts_with("the reference headers lack hip/")) continue;
    EXPECT_EQ(result.status, Status::pass) << result.id;
  }
  EXPECT_EQ(identity_of("hip/hip_fp16.h"),
            (HeaderIdentity{"hip/hip_fp16.h", "reference",
                            sha256_of_file(reference_folder + "/hip/hip_fp16.h")}));
}

TEST_F(Headers, TheReferenceSetPassesOnOtherArchitecturesLevelsAndToolchains) {
  const Arguments some = filters({"fp16/__half2ll_ru", "fp16/__short2half_rd", "fp16/h2sin",
                                  "fp16/hrcp", "fp16/__half::from_double", "headers/together"});
  for (const Arguments& setting : {
           on_emulator("gfx90a") + Arguments{"--option=-O0"},
           on_emulator("gfx942") + Arguments{"--option=-O1"},
           on_emulator("gfx1030") + Arguments{"--option=-O2"},
           on_emulator("gfx1201"),
           Arguments{"--rocm", "/usr", "--arch", "gfx90a", "--target", "emulator"},
       }) {
    const Outcome outcome = sandbox.run(setting + Arguments{"--headers", "reference"} + some);
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("6 checks passed"));
  }
}

TEST(ReferenceSet, DividesAndTakesRootsRightlyWhicheverWayTheHardwareErrs) {
  const test::Rig rig("gfx1100", test::build_kernels("gfx1100", {"../../headers/users_kernel.hip"},
                                                     {"-I" + reference_folder}));
  constexpr std::uint32_t dividends = 1024;
  constexpr std::uint32_t values = 2048;
  constexpr numeric::Bits one = numeric::binary16.one();
  std::vector<std::uint16_t> quotients(dividends * values);
  std::vector<std::uint16_t> roots(values);
  for (std::uint32_t i = 0; i < quotients.size(); ++i) {
    quotients[i] = divide(numeric::binary16, one + i / values, one + i % values).bits & 0xffff;
    if (i < values) roots[i] = square_root(numeric::binary16, one + i).bits & 0xffff;
  }
  for (const int ulp_bias : {-1, 1}) {
    const DeviceAddress out = rig.upload(std::vector<std::uint16_t>(quotients.size()));
    const DeviceAddress roots_out = rig.upload(std::vector<std::uint16_t>(values));
    rig.device->emulation()->set_slack({.ulp_bias = ulp_bias});
    rig.launch("divide_and_root", {.grid = {values / 256, dividends}, .block = {256}}, out,
               roots_out);
    EXPECT_TRUE(rig.device->emulation()->take_approximate());
    EXPECT_TRUE(rig.download<std::uint16_t>(out, quotients.size()) == quotients) << ulp_bias;
    EXPECT_EQ(rig.download<std::uint16_t>(roots_out, values), roots) << ulp_bias;
  }
}

TEST_F(Headers, TheBuiltInHeaderFailsOnlyBesideTheStandardLibrary) {
  EXPECT_EQ(run("vendor", {"headers"}).status, 1);
  for (const CheckResult& result : sandbox.report().checks) {
    if (result.id == "headers/beside_std") {
      EXPECT_THAT(result.reason, HasSubstr("error: typedef redefinition"));
    } else {
      EXPECT_THAT(result.status, ::testing::AnyOf(Status::pass, Status::skip)) << result.id;
    }
  }
  EXPECT_EQ(status_of("headers/linked_units"), Status::pass);
  EXPECT_THAT(result_of(sandbox.report(), "headers/alone_hip_gl_interop").reason,
              HasSubstr("not meant for hipRTC"));
}

TEST_F(Headers, TheCopyInTheFolderIsTheOneCompiled) {
  const Arguments ids{"fp16/__half2int_rn", "fp16/__habs"};
  put(fp16_name, vendors_fp16());
  run("tree", ids);
  EXPECT_EQ(result_of(sandbox.report(), ids[0]).mismatches, 11264U);
  EXPECT_EQ(status_of(ids[1]), Status::pass);

  // Fixes one function and breaks the other. The cache holds the first run's code.
  const std::string patched = "\xef\xbb\xbf" + vendors_fp16() +
                              "#define __half2int_rn(a) __half2int_rz(hrint(a))\n"
                              "#define __habs(a) (a)\n";
  put(fp16_name, patched);
  run("tree", ids);
  EXPECT_EQ(status_of(ids[0]), Status::pass);
  EXPECT_EQ(status_of(ids[1]), Status::fail);
  EXPECT_EQ(identity_of(fp16_name).sha256, sha256(patched));
  EXPECT_EQ(identity_of(fp16_name).copy, canonical(sandbox.path("tree")) / fp16_name);
  EXPECT_EQ(identity_of("hip/amd_detail/amd_warp_functions.h").copy, "built-in");
}

TEST_F(Headers, APublicHeaderAloneReachesTheBuiltInCopyOfWhatItIncludes) {
  put("hip/hip_fp16.h", "#include <" + fp16_name + ">\n#define __hneg(a) (a)\n");
  run("tree", {"fp16/__hneg", "fp16/__habs", "headers/alone_hip_fp16"});
  EXPECT_EQ(status_of("fp16/__hneg"), Status::fail);
  EXPECT_EQ(status_of("fp16/__habs"), Status::pass);
  EXPECT_EQ(status_of("headers/alone_hip_fp16"), Status::pass);
  EXPECT_EQ(identity_of(fp16_name).copy, "built-in");
}

TEST_F(Headers, ACopyOfLdgHidesThePreprocessedOne) {
  put("hip/amd_detail/hip_ldg.h", "__device__ inline int __ldg(const int* p) { return *p; }\n");
  run("tree", {"headers/signatures_hip_ldg"});
  EXPECT_EQ(result_of(sandbox.report(), "headers/signatures_hip_ldg").mismatches, 28U);
}

TEST_F(Headers, AnOlderLayoutIsPutInItsOwnOrder) {
  const std::string built_in =
      "core\n"
      "/*\nCopyright */ void __assert_fail\n"
      "/*\nCopyright */ define HIP_INCLUDE_HIP_AMD_DETAIL_WARP_FUNCTIONS_H int __lane_id "
      "__activemask\n"
      "/*\nCopyright */ define HIP_INCLUDE_HIP_AMD_DETAIL_DEVICE_FUNCTIONS_H\n"
      "/*\nCopyright */ __match_all_sync(\n"
      "/*\nCopyright */ the rest\n";
  put("hip/amd_detail/amd_warp_functions.h", "__shfl");
  put("hip/amd_detail/amd_device_functions.h", "int __lane_id, void __assert_fail");
  const std::string text = overlay_headers(built_in, sandbox.path("tree")).built_in;
  EXPECT_THAT(text,
              ContainsRegex("core\n[^\n]*device_functions.h>\n[^\n]*warp_functions.h>\n.*rest"));
  EXPECT_THAT(text, Not(HasSubstr("__match_all_sync")));
}

TEST_F(Headers, SectionsAreFoundUnderAnyStyleOfLicenceComment) {
  put(fp16_name, "mine");
  for (const std::string opening :
       {"/*\n * Copyright (c) Someone\n *\n * SPDX-License-Identifier: MIT\n */",
        "/* SPDX-License-Identifier: MIT */", "/*\r\nCopyright */"}) {
    const std::string built_in = fmt::format(
        "core\n{0} before\n{0}\n#define HIP_INCLUDE_HIP_AMD_DETAIL_HIP_FP16_H /* a remark */ "
        "theirs\n{0} after\n",
        opening);
    const std::string text = overlay_headers(built_in, sandbox.path("tree")).built_in;
    EXPECT_THAT(text, ContainsRegex("before\n#include <" + fp16_name + ">\n.*after"));
    EXPECT_THAT(text, Not(HasSubstr("theirs")));
  }
}

TEST_F(Headers, ACopyOfTheReferenceSetIsRecognisedAndCompleted) {
  const std::string name = "hip/reference/half_comparisons.h";
  put(name, read_file(reference_folder + "/" + name, 1 << 20) + "#define __hisinf __hisnan\n");
  run("tree", {"fp16/__hisinf", "fp16/__half2int_rn"});
  EXPECT_EQ(status_of("fp16/__hisinf"), Status::fail);
  EXPECT_EQ(status_of("fp16/__half2int_rn"), Status::pass);
  EXPECT_EQ(identity_of("hip/hip_ldg.h").copy, "reference");
}

TEST_F(Headers, AFolderThatCannotBeTestedIsRefused) {
  EXPECT_THAT(refusal_of("tree"), HasSubstr("No such file or directory"));
  std::filesystem::create_directory(sandbox.path("tree"));
  EXPECT_THAT(refusal_of("tree"), HasSubstr("has no hip/"));
  put("hip/hip_version.h", "\n");
  EXPECT_THAT(refusal_of("tree"), HasSubstr("has no header that hipRTC compiles"));
  EXPECT_THAT(refusal_of("tree/hip"), ContainsRegex("holds hip/, which is .*/tree\n"));
  put(fp16_name, "");
  EXPECT_THAT(refusal_of("tree"), HasSubstr("amd_hip_fp16.h is empty"));
  put(fp16_name, vendors_fp16() + '\0' + "#error hidden\n");
  EXPECT_THAT(refusal_of("tree"), HasSubstr("amd_hip_fp16.h is not text"));
  put(fp16_name, "\n\nint broken(;\n");
  EXPECT_THAT(refusal_of("tree"), ContainsRegex("tree/" + fp16_name + ":3:[0-9]+: error"));
}

}  // namespace
}  // namespace hipconform::testing
