// --compiler hipcc, with the distribution's own ROCm.
#include <gmock/gmock.h>

#include "tests/support/matchers.hpp"
#include "tests/support/product.hpp"

namespace hipconform::testing {
namespace {

using ::testing::Contains;
using ::testing::EndsWith;
using ::testing::Key;

const Arguments with_hipcc{"--rocm",   "/usr",     "--arch",     "gfx90a",
                           "--target", "emulator", "--compiler", "hipcc"};

TEST(Hipcc, BuildsTheSameKernelsWithTheHeadersOnDisk) {
  const Sandbox box;
  box.write("my flags.h", "#ifdef __HIPCC_RTC__\n#error this is hipRTC\n#endif\n");
  const Outcome run =
      box.run(with_hipcc + filters({"fp16/__half2int_r[nz]"}) +
              Arguments{"--option", "-include 'my flags.h' '-DTEXT=$(touch made)'"});
  EXPECT_THAT(run, gives(1, "built with hipcc"));
  EXPECT_FALSE(std::filesystem::exists(box.path("made")));
  const Report report = box.report();
  EXPECT_EQ(result_of(report, "fp16/__half2int_rn").mismatches, 11264);
  EXPECT_EQ(result_of(report, "fp16/__half2int_rz").status, Status::pass);
  EXPECT_THAT(report.environment.files, Contains(Key(EndsWith("/amd_hip_fp16.h"))));
  EXPECT_THAT(report.environment.files, Contains(Key(EndsWith("/my flags.h"))));
}

TEST(Hipcc, IsRefusedWhereItCannotServe) {
  const Sandbox box;
  EXPECT_THAT(box.run(on_emulator() + Arguments{"--compiler", "hipcc"}),
              gives(3, "bin/hipcc, which is not installed"));
  EXPECT_THAT(box.run(with_hipcc + Arguments{"--headers", "reference"}),
              gives(2, "headers on disk"));
  EXPECT_THAT(
      box.run({"certify", "--key", "k", "--vendor", "v", "--bundle", "b", "--compiler", "hipcc"}),
      gives(2, "not hipcc"));
}

}  // namespace
}  // namespace hipconform::testing
