#include <gmock/gmock.h>

#include "base/files.hpp"
#include "reports/model/mismatch.hpp"

namespace hipconform {
namespace {

TEST(Docs, DefineEveryMismatchClass) {
  const std::string page = read_file(HIP_CONFORM_SOURCE_DIR "/docs/reports.md", 1 << 20);
  for (const std::string_view name : mismatch_names) {
    EXPECT_TRUE(page.find("`" + std::string(name) + "`") != std::string::npos) << name;
  }
}

}  // namespace
}  // namespace hipconform
