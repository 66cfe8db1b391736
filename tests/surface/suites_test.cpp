// The catalogue against the API surface, and the loads, constants, runtime and interop suites as a
// user runs them.
#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "suites/api/surface.hpp"
#include "suites/constants/definitions.hpp"
#include "tests/support/product.hpp"

namespace hipconform::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Key;
using ::testing::UnorderedElementsAre;

const Platform& amd_gpu() {
  static const Platform platform = [] {
    Platform gpu{.processor = "gfx1100",
                 .environment = {.target = {.kind = TargetKind::gpu}, .header_set = "vendor"}};
    for (const Header* header : header::installed) {
      const std::string file = file_of(*header, Vendor::amd);
      gpu.environment.headers.push_back({.name = file, .copy = "/usr/include/" + file});
    }
    return gpu;
  }();
  return platform;
}

bool runs(const Check& check) { return !unmet_need(check.needs, amd_gpu()); }

std::vector<std::string> uncovered_rows(const std::vector<Check>& checks) {
  std::vector<std::string> rows;
  for (const ApiItem& item : api_surface()) {
    // That a function or constant is declared says nothing of what it does.
    const bool declaration_will_do = item.kind == "type" || item.kind == "switch";
    const auto covers = [&](const Check& check) {
      return check.covers_item(item) && runs(check) &&
             (declaration_will_do || !check.id.starts_with("headers/"));
    };
    if (std::ranges::none_of(checks, covers)) {
      rows.push_back(std::string(item.name) + " " + std::string(item.signature));
    }
  }
  return rows;
}

TEST(Catalogue, EveryRowOfTheSurfaceHasACheckThatRuns) {
  const std::string list = read_file(HIP_CONFORM_SOURCE_DIR "/suites/api/surface.tsv", 1 << 20);
  EXPECT_EQ(api_surface().size() + 1, std::ranges::count(list, '\n')) << "a line was not read";
  EXPECT_THAT(uncovered_rows(catalogue().checks()), IsEmpty());
}

TEST(Catalogue, AMissingOverloadAndACheckThatSkipsAreNoticed) {
  std::vector<Check> checks = catalogue().checks();
  std::erase_if(checks, [](const Check& check) { return check.id == "loads/__ldg.long"; });
  std::ranges::find(checks, "constants/HIP_PI", &Check::id)->needs.vendor = {Vendor::nvidia, ""};
  EXPECT_THAT(uncovered_rows(checks), ElementsAre("__ldg long(const long*)", "HIP_PI double"));
}

TEST(Catalogue, FunctionsOfOneNameStayApart) {
  std::vector<Check> checks = catalogue().checks();
  std::erase_if(checks, [](const Check& check) { return check.id.starts_with("contexts/"); });
  // devlib/__hadd is the average of two ints. The other takes the half's signature in another
  // header.
  std::ranges::find(checks, "fp16/__hadd", &Check::id)->declared_in(header::hip_runtime);
  EXPECT_THAT(uncovered_rows(checks), ElementsAre("__hadd __half(__half, __half)"));
}

TEST(Catalogue, FeatureMacrosHaveTheValuesThatTheSurfaceLists) {
  int seen = 0;
  for (const ApiItem& item : api_surface()) {
    if (!item.name.starts_with("__HIP_ARCH_HAS_")) continue;
    ++seen;
    EXPECT_TRUE(
        catalogue().at("runtime/" + std::string(item.name)).rule.text.starts_with(item.signature))
        << item.name;
  }
  EXPECT_GT(seen, 0);
}

TEST(Constants, AgreeWithTheSurfaceAndTheStandardLibrary) {
  std::map<std::string, MathConstant, std::less<>> constants;
  for (const MathConstant& constant : math_constants()) constants.emplace(constant.name, constant);
  EXPECT_EQ(constants.size(), std::ranges::count(api_surface(), "constant", &ApiItem::kind));
  for (const ApiItem& item : api_surface()) {
    if (item.kind != "constant") continue;
    const std::string_view type = item.signature.substr(0, item.signature.find(','));
    EXPECT_TRUE(constants.at(std::string(item.name)).type.spelling.starts_with(type)) << item.name;
  }

  const auto value = [&](const char* name) {
    return std::bit_cast<double>(constants.at(name).value());
  };
  EXPECT_EQ(value("HIP_PI"), std::numbers::pi);
  EXPECT_EQ(value("HIP_LGE"), std::numbers::log10e);
  EXPECT_EQ(value("HIP_LNT_HI"), std::numbers::ln10);
  EXPECT_EQ(value("HIP_PI_LO"), std::sin(std::numbers::pi));  // sin(pi - d) is d, for a tiny d.
  EXPECT_EQ(constants.at("HIP_L2E_F").value(),
            std::bit_cast<std::uint32_t>(std::numbers::log2e_v<float>));
  EXPECT_EQ(constants.at("HIP_MIN_DENORM_F").value(), 1);
}

std::vector<std::string> ids_that_did_not_pass(const Report& report) {
  std::vector<std::string> ids;
  for (const CheckResult& check : report.checks) {
    if (check.status != Status::pass) ids.push_back(check.id);
  }
  return ids;
}

TEST(SurfaceSuites, TheReferenceHeadersPassEverythingThatNeedsNoGpu) {
  const Sandbox sandbox;
  const Outcome outcome =
      sandbox.run(on_emulator("gfx942") + Arguments{"--headers", "reference"} +
                  filters({"loads/*", "constants/*", "runtime/*", "interop/*"}));
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_THAT(ids_that_did_not_pass(sandbox.report()),
              UnorderedElementsAre("interop/bad_arguments", "interop/hipGLGetDevices",
                                   "interop/buffer_round_trip", "interop/image_round_trip"));
}

TEST(SurfaceSuites, RocmLacksItsMacrosUnderHiprtcAndNamesItsBuild) {
  const Sandbox sandbox;
  const Outcome outcome =
      sandbox.run(on_emulator() +
                  filters({"runtime/hipGridDim", "runtime/*_DOUBLES__", "runtime/hc_get_group_id",
                           "runtime/build_identity", "runtime/host_macros"}));
  EXPECT_EQ(outcome.status, 1) << outcome.out << outcome.err;
  const Report report = sandbox.report();
  EXPECT_THAT(result_of(report, "runtime/hipGridDim").classes, ElementsAre(Key("undefined")));

  const CheckResult& doubles = result_of(report, "runtime/__HIP_ARCH_HAS_DOUBLES__");
  EXPECT_THAT(doubles.classes, ElementsAre(Key("undefined")));
  EXPECT_GT(doubles.compared, 1000) << "the feature is used even so";

  const CheckResult& legacy = result_of(report, "runtime/hc_get_group_id");
  EXPECT_EQ(legacy.status, Status::pass);
  EXPECT_THAT(legacy.notes, Contains(HasSubstr("its successor __ockl_get_group_id was tested")));

  // Another ROCm's hipcc is on PATH, and must not stand in for this one's.
  EXPECT_EQ(result_of(report, "runtime/host_macros").status, Status::skip);

  EXPECT_EQ(result_of(report, "runtime/build_identity").status, Status::pass);
  ASSERT_TRUE(report.environment.runtime_build.has_value());
  EXPECT_THAT(report.environment.runtime_build->git_hash, ::testing::MatchesRegex("[0-9a-f]+"));
}

TEST(SurfaceSuites, HostCodeIsBuiltWithTheInstalledHipcc) {
  const Sandbox sandbox;
  sandbox.run(Arguments{"--rocm", "/usr", "--arch", "gfx90a", "--target", "emulator"} +
              filters({"runtime/host_macros", "interop/hipGLDeviceList"}));
  const Report report = sandbox.report();
  EXPECT_THAT(ids_that_did_not_pass(report), IsEmpty());
  EXPECT_THAT(result_of(report, "runtime/host_macros").notes, Contains(HasSubstr("/bin/hipcc")));
}

TEST(SurfaceSuites, HostCodeTakesOnlyHipsHeadersFromTheChosenFolder) {
  const Sandbox sandbox;
  std::filesystem::create_directories(sandbox.path("tree/hip/reference"));
  sandbox.write("tree/hip/reference/unused.h", "#pragma once\n");
  sandbox.write("tree/stdio.h", "#error another system's\n");
  sandbox.run(on_emulator() + Arguments{"--headers", "tree"} +
              filters({"interop/hipGLDeviceList"}));
  EXPECT_EQ(sandbox.report().checks.at(0).status, Status::pass);
}

TEST(SurfaceSuites, ConstantsThatAreNotBuiltInComeFromTheInstalledHeader) {
  // ROCm 5.2 has none of them, so its libraries can stand for a version that has them on disk.
  const Sandbox sandbox;
  std::filesystem::create_directories(sandbox.path("rocm/include/hip/amd_detail"));
  std::filesystem::create_directory_symlink("/usr/lib", sandbox.path("rocm/lib"));
  sandbox.write("rocm/include/hip/amd_detail/amd_hip_math_constants.h", "#define HIP_ONE 1.0\n");
  sandbox.run(Arguments{"--rocm", "rocm", "--arch", "gfx90a", "--target", "emulator"} +
              filters({"constants/HIP_ONE*"}));
  const Report report = sandbox.report();
  EXPECT_EQ(result_of(report, "constants/HIP_ONE").status, Status::pass);
  EXPECT_THAT(result_of(report, "constants/HIP_ONE_F").classes, ElementsAre(Key("undefined")));
}

TEST(SurfaceSuites, AConstantWithoutItsParenthesesFailsAlone) {
  const Sandbox sandbox;
  std::filesystem::create_directories(sandbox.path("copy/hip/reference"));
  sandbox.write(
      "copy/hip/hip_math_constants.h",
      read_file(HIP_CONFORM_SOURCE_DIR "/headers/include/hip/hip_math_constants.h", 1 << 20) +
          "#undef HIP_THIRD\n#define HIP_THIRD 1.0 / 3.0\n");
  sandbox.run(on_emulator() + Arguments{"--headers", "copy"} + filters({"constants/*THIRD"}));
  const Report report = sandbox.report();
  EXPECT_EQ(result_of(report, "constants/HIP_THIRD").status, Status::fail);
  EXPECT_EQ(result_of(report, "constants/HIP_TWOTHIRD").status, Status::pass);
}

}  // namespace
}  // namespace hipconform::testing
