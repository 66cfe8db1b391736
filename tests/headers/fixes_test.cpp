#include <gmock/gmock.h>

#include "reports/gate/known_failures.hpp"
#include "reports/model/counts.hpp"
#include "tests/support/product.hpp"

namespace hipconform::testing {
namespace {

class Fixes : public ::testing::Test {
 protected:
  Fixes() { box.write("hip_fixes.h", box.run({"fixes"}).out); }

  Sandbox box;
};

// Constructors and casts are members of ROCm's types, and cannot be replaced.
bool is_replaceable(const std::string& id, const ExpectationEntry& entry) {
  const bool is_member =
      id.find("::") != std::string::npos && id.find("::operator") == std::string::npos;
  return !is_member && !entry.issues.empty() &&
         std::ranges::all_of(entry.issues, &KnownIssue::has_fix);
}

TEST_F(Fixes, ReplaceEveryFunctionThatAKnownIssueSendsThemTo) {
  Arguments ids;
  const Report run{.environment = {.target = {.arch = "gfx90a"},
                                   .toolchain = {.name = "rocm", .version = "6.3.42134"},
                                   .header_set = "vendor"}};
  for (const auto& [id, entry] : nearest_release(run)->failures.in_force(run)) {
    if (is_replaceable(id, *entry)) ids.push_back(id);
  }
  EXPECT_GT(ids.size(), 150);
  const Outcome outcome =
      box.run(on_emulator("gfx90a") + filters(ids) +
              Arguments{"--option=-DHIP_CONFORM_REPLACE -Werror=gcc-compat -include hip_fixes.h"});
  EXPECT_EQ(count_of(box.report(), Status::pass), ids.size()) << outcome.out;
}

TEST_F(Fixes, LeaveThePlainNamesAloneUnlessAsked) {
  box.write("own.hip", "#include \"hip_fixes.h\"\n");
  box.write("checks.jsonc", R"json({"checks_version": 1, "source": "own.hip", "checks": [
      {"name": "fixed", "call": "hip_fixed::__half2int_rn(a)", "like": "fp16/__half2int_rn"},
      {"name": "cast", "call": "hip_fixed::convert<signed char>(a)", "like": "fp16/__half::to_schar"},
      {"name": "other_overload", "call": "hip_fixed::__hadd(a, b)", "like": "fp16/__hadd"},
      {"name": "plain", "call": "__half2int_rn(a)", "like": "fp16/__half2int_rn"}]})json");
  const Outcome outcome =
      box.run(on_emulator() + Arguments{"--checks", "checks.jsonc", "--filter", "user"});
  const Report report = box.report();
  EXPECT_EQ(count_of(report, Status::pass), 3) << outcome.out << outcome.err;
  EXPECT_EQ(result_of(report, "user/plain").status, Status::fail);
}

// As ROCm's hip_fp8.h is for gfx942 under hipRTC. The ROCm of these tests has no such header.
TEST_F(Fixes, BuildWhereOnlyOneFamilyOfFp8TypesExists) {
  std::filesystem::create_directory(box.path("hip"));
  box.write("hip/hip_fp8.h", R"(
      #define ENABLE_OCP_HIPRTC 0
      #define ENABLE_FNUZ_HIPRTC 1
      struct __hip_bfloat16_raw; struct __hip_bfloat162_raw;
      enum __hip_saturation_t {}; enum __hip_fp8_interpretation_t {};
      struct __hip_fp8_e4m3_fnuz; struct __hip_fp8x2_e4m3_fnuz; struct __hip_fp8x4_e4m3_fnuz;
      struct __hip_fp8_e5m2_fnuz; struct __hip_fp8x2_e5m2_fnuz; struct __hip_fp8x4_e5m2_fnuz;)");
  const Outcome outcome = box.run(on_emulator("gfx942") + filters({"fp16/__hneg"}) +
                                  Arguments{"--option=-I. -include hip_fixes.h"});
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

}  // namespace
}  // namespace hipconform::testing
