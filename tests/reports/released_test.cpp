// Files that hip-conform 0.1 wrote or shipped. The tests of bundles and of gating have two more.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "reports/json/report_json.hpp"
#include "tests/support/matchers.hpp"

namespace hipconform::testing {
namespace {

std::string released(const std::string& name) {
  return HIP_CONFORM_SOURCE_DIR "/tests/released/0.1/" + name;
}

TEST(FirstRelease, ReportsKeepEveryValueWhenReadAndWrittenAgain) {
  const Sandbox box;
  ASSERT_EQ(box.run_program({"tar", "-xf", released("bundle.tar.gz")}).status, 0);
  for (const std::string& path :
       {released("report.json"), released("shard-1.json"), released("shard-2.json"),
        released("h100-all-fma-inputs.json"), box.path("bundle/report.json").string()}) {
    const auto before = nlohmann::json::parse(read_file(path, 1 << 20));
    const auto after = nlohmann::json::parse(to_json_text(read_report(path)));
    for (const auto& change : nlohmann::json::diff(before, after))
      EXPECT_EQ(change["op"], "add") << path << ": " << change;
  }
}

TEST(FirstRelease, ReportsServeEveryCommandThatTakesOne) {
  const Sandbox box;
  const std::string report = released("report.json");
  EXPECT_THAT(box.run({"merge", released("shard-2.json"), released("shard-1.json"), "--report",
                       "merged.json"}),
              gives(1, "3 checks failed"));
  EXPECT_EQ(without_times(box.report("merged.json")).size(), 11);
  EXPECT_EQ(box.run({"diff", report, "merged.json"}).status, 0);
  EXPECT_EQ(box.run({"compare", report, "merged.json"}).status, 0);
  EXPECT_THAT(box.run({"render", report, "--html", "-"}), gives(0, "fp16/__half2int_ru"));
  EXPECT_THAT(box.run({"explain", "fp16/__half2int_rn", "--report", report, "--rocm", test_rocm()}),
              gives(0, "11,264"));
  EXPECT_THAT(box.run({"repro", "fp16/__half2int_rn", "--report", report}),
              gives(0, "__half2int_rn"));
}

TEST(FirstRelease, ShippedExpectationsAcceptTheSameChecksToday) {
  const Sandbox box;
  Arguments run = on_emulator() + Arguments{"--expect", released("rocm-6.3.3.jsonc")};
  for (const CheckResult& check : read_report(released("report.json")).checks)
    run = run + filters({check.id});
  EXPECT_THAT(box.run(run), gives(0, "AS EXPECTED: 3 known failures, no other"));
  EXPECT_EQ(box.run({"diff", released("report.json"), "hip-conform-report.json"}).status, 0);
}

}  // namespace
}  // namespace hipconform::testing
