// Where ROCm is looked for.
#include <gmock/gmock.h>

#include "runner/toolchain/toolchain.hpp"
#include "tests/support/product.hpp"

namespace hipconform::testing {
namespace {

namespace fs = std::filesystem;

// Finding a ROCm loads nothing, so empty files will do.
fs::path make_rocm(const Sandbox& box, const std::string& folder) {
  box.write(folder + "/lib/libhiprtc.so.7", "");
  box.write(folder + "/lib/libamd_comgr.so.3", "");
  return fs::canonical(box.path(folder));
}

TEST(Search, TakesTheLinkedOrElseTheNewestCoreFolder) {
  const Sandbox box;
  const auto found = [&] { return toolchain_at(Vendor::amd, box.path("rocm")).value().root; };
  const fs::path older = make_rocm(box, "rocm/core-7.9");
  const fs::path newer = make_rocm(box, "rocm/core-7.14");
  fs::create_directory(box.path("rocm/core-10.0"));  // What an uninstalled release leaves.
  EXPECT_EQ(found(), newer);
  fs::create_directory_symlink("core-7.9", box.path("rocm/core"));
  EXPECT_EQ(found(), older);
  const fs::path flat = make_rocm(box, "rocm");
  EXPECT_EQ(found(), flat);
}

TEST(Search, FindsAWheelBeforeTheDistributionsRocm) {
  if (toolchain_at(Vendor::amd, "/opt/rocm")) GTEST_SKIP() << "/opt/rocm comes first";
  Sandbox box;
  const std::string packages = "/lib/python3.12/site-packages";
  const fs::path in_environment = make_rocm(box, "venv" + packages + "/_rocm_sdk_core");
  const fs::path of_user = make_rocm(box, "home/.local" + packages + "/_rocm_sdk_core");
  fs::create_directory(box.path("venv/bin"));
  const std::string venv = box.path("venv");
  const std::vector<std::pair<std::string, fs::path>> cases{
      {"PATH=/usr/bin:" + venv + "/bin/", in_environment},
      {"VIRTUAL_ENV=" + venv, in_environment},
      {"PYTHONPATH=:" + venv + packages, in_environment},
      {"HOME=" + box.path("home").string(), of_user},
  };
  for (const auto& [variable, root] : cases) {
    box.variables = {"ROCM_PATH=", variable};
    EXPECT_THAT(box.run({"--arch", "gfx1100", "--target", "emulator"}).err,
                ::testing::HasSubstr("the toolchain in " + root.string() + " is broken"));
  }
}

}  // namespace
}  // namespace hipconform::testing
