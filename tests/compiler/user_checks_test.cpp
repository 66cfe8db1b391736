// --checks FILE
#include <gmock/gmock.h>

#include "reports/model/counts.hpp"
#include "runner/user/inputs.hpp"
#include "tests/support/matchers.hpp"
#include "tests/support/product.hpp"

namespace hipconform::testing {
namespace {

class UserChecks : public ::testing::Test {
 protected:
  UserChecks() {
    std::filesystem::create_directory(box.path("my code"));
    box.write("my code/scale.h", "#include <hip/hip_runtime.h>\n#define SCALE 0.5f\n");
    write_source("x * SCALE");
    write_checks(halving);
  }

  void write_source(const std::string& value) const {
    box.write("my code/f.hip",
              "\xef\xbb\xbf#include \"scale.h\"\r\n__device__ float f(float x) {\r\n  return " +
                  value + ";\r\n}");
  }

  void write_checks(const std::string& entries) const {
    box.write("my code/checks.jsonc",
              "{\"checks_version\": 1,\n\"source\": \"f.hip\", // mine\n\"checks\": [\n" + entries +
                  "]}");
  }

  Outcome run(const Arguments& more = {}, const std::string& command = "run") const {
    return box.run(Arguments{command} + on_emulator() + own + Arguments{"--filter", "user"} + more);
  }

  const std::string halving =
      R"({"name": "f", "call": "f(a) ", "operands": ["float"], "result": "float",
                                  "reference": "a / 2", "max_ulps": 0.5, "range": [1, 1.001]})";
  const Arguments own{"--checks", "my code/checks.jsonc"};
  Sandbox box;
};

TEST_F(UserChecks, TheShippedExampleGivesWhatTheTutorialShows) {
  const Outcome outcome = box.run(on_emulator() + Arguments{"--filter", "user", "--checks",
                                                            HIP_CONFORM_SOURCE_DIR
                                                            "/docs/examples/checks/checks.jsonc"});
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome, gives(0, "WORST user/gelu_tanh: 914 ULP in all 36,866 cases"));
  const Report report = box.report();
  EXPECT_EQ(count_of(report, Status::pass), 3);
  EXPECT_EQ(result_of(report, "user/gelu").compared, 2 * (0x4800 + 1));
  EXPECT_TRUE(result_of(report, "user/gelu").exhaustive);
}

TEST_F(UserChecks, OneWrongInputIsFoundAndHasAReproducer) {
  const Arguments exhaustive{"--depth", "exhaustive"};
  EXPECT_EQ(run(exhaustive).status, 0);
  EXPECT_EQ(box.report().checks.at(0).compared, 8389);
  write_source("x == 0x1.000246p0f ? 0x1.000248p-1f : x * SCALE");
  EXPECT_THAT(run(exhaustive), gives(1, "f(1.0000347)"));
  EXPECT_EQ(box.report().checks.at(0).mismatches, 1);
  EXPECT_THAT(box.run(Arguments{"repro", "user/f", "3f800123", "--option=-O1"} + own),
              gives(0, "-O1 '-Imy code/' repro.hip"));
  EXPECT_THAT(box.run(Arguments{"repro", "user/f", "3f800123"} + own),
              gives(0, "__device__ float f("));
  EXPECT_THAT(box.run(Arguments{"golden", "user/f"} + own, "40000000\n"), gives(0, "0x3f800000"));
  EXPECT_THAT(box.run(Arguments{"list", "--filter", "user"} + own),
              gives(0, "within 0.5 ULP of a / 2"));
}

TEST_F(UserChecks, LikeBorrowsARuleThatCanFailAndBeExpected) {
  write_checks(R"({"name": "f", "call": "__float2half(f(a)) ", "like": "fp16/__float2half"})");
  EXPECT_EQ(run().status, 1);
  EXPECT_EQ(run({"--expect", "known.jsonc", "--update-expect"}).status, 0);
  EXPECT_EQ(run({"--expect", "known.jsonc"}).status, 0);
  write_source("x");
  EXPECT_EQ(run().status, 0);
  EXPECT_THAT(run({}, "screen"), gives(0, "1 pass"));
}

TEST_F(UserChecks, TheFileAndEachSourceArePartOfTheRunsIdentity) {
  const auto merged_after = [&](const std::function<void()>& change) {
    run({"--shard", "1/2", "--report", "1.json"});
    change();
    run({"--shard", "2/2", "--report", "2.json"});
    return box.run({"merge", "1.json", "2.json", "--report", "all.json"});
  };
  write_checks(halving + R"(, {"name": "g", "call": "f(a) * 2", "like": "math/fabsf"})");
  EXPECT_THAT(merged_after([] {}), gives(1, "1 pass, 1 fail"));
  EXPECT_THAT(merged_after([&] { write_source("SCALE * x"); }), gives(2, "checks and sources"));
  EXPECT_THAT(merged_after([&] { box.write("my code/scale.h", "#define SCALE .5f\n"); }),
              gives(2, "scale.h"));
  EXPECT_THAT(box.run(Arguments{"certify", "--key", "k", "--vendor", "v", "--bundle", "b"} + own),
              gives(2, "--checks adds checks"));
}

TEST_F(UserChecks, AMistakeIsRefusedWithItsLine) {
  const auto changed = [&](const std::string& from, const std::string& to) {
    return std::string(halving).replace(halving.find(from), from.size(), to);
  };
  for (const auto& [entries, complaint] : std::vector<std::pair<std::string, std::string>>{
           {changed("a / 2", "a / "), "checks.jsonc:5: \"reference\" is not a formula: at its end"},
           {changed("max_ulps", "max_ulp"), ":5: \"max_ulp\" is not known"},
           {changed("0.5", "0"), ":5: \"max_ulps\" must be at least 0.5"},
           {changed("[1, 1.001]", "[2, 1]"), ":5: \"range\" must be [lowest, highest]"},
           {changed("[1, 1.001]", "[1e50, 1e60]"), "holds no value"},
           {changed("[\"float\"]", "[\"fp16\"]"), "the types are half, bf16"},
           {changed(R"("result": "float")", R"("result": "int")"), ":4: \"result\" must be half"},
           {changed("\"f\"", "\"<f>\""), ":4: \"name\" must be 1 to 64 letters"},
           {changed("\"f\"", R"("f", "like": "fp16/hsin")"), "cannot go with \"like\""},
           {halving + ",\n" + halving, R"(:6: "name" is "f", as that of an earlier check is)"},
           {R"({"name": "f", "call": "f", "like": "fp16/hsim"})", "did you mean fp16/hsin"},
           {R"({"name": "f", "call": "f", "like": "warp/__shfl"})",
            "not of a function from values"},
           {R"({"name": "f", "call": "f"})", "needs either"},
           {"", ":3: \"checks\" must list from 1"}}) {
    write_checks(entries);
    EXPECT_THAT(run(), gives(2, complaint));
  }
  EXPECT_THAT(box.run(on_emulator() + filters({"user"})), gives(2, "--checks FILE"));
}

TEST_F(UserChecks, CodeThatDoesNotBuildIsRefusedWithItsLineAndLeavesNoOldReport) {
  EXPECT_EQ(run().status, 0);
  write_source("y");
  EXPECT_THAT(run(), gives(2, "my code/f.hip:3:"));
  EXPECT_FALSE(std::filesystem::exists(box.path("hip-conform-report.json")));
  write_source("x");
  write_checks(
      "\n"
      R"({"name": "f", "call": "g(a) ", "like": "math/fabsf"})");
  EXPECT_THAT(run(), gives(2, "my code/checks.jsonc:5:"));
  std::filesystem::remove(box.path("my code/f.hip"));
  EXPECT_THAT(run(), gives(2, "checks.jsonc:2: \"source\" is unusable"));
}

TEST_F(UserChecks, OneThatCannotRunLeavesNoVerdict) {
  write_checks(halving + R"(, {"name": "g", "call": "a", "like": "bf16/__habs"})");
  EXPECT_THAT(run(), gives(3, "user/g cannot run: hip/hip_bf16.h is not installed"));
}

TEST_F(UserChecks, AnAbsoluteBoundAloneShowsTheAbsoluteError) {
  write_source("x * SCALE + 0.25f");
  const auto bounded_by = [&](const std::string& limit) {
    write_checks(R"({"name": "f", "call": "f(a) ", "operands": ["signed char"], "result": "float",
                     "reference": "a / 2", "max_absolute": )" +
                 limit + "}");
    return run();
  };
  EXPECT_THAT(bounded_by("0.25"), gives(0, "and 0.25 absolute in all 256 cases; 0 wrong"));
  EXPECT_THAT(bounded_by("0.24"), gives(1, "256 wrong"));
}

TEST(UserInputs, ASampleStaysInItsRangesAndReachesTheirEnds) {
  const Grid grid = operands_in({type::f64, type::i32}, {{-3, 1e10}, {-2.5, 7}}, false)
                        .make(Depth::quick, 1)
                        .grids.at(0);
  std::vector<double> reals;
  std::vector<int> integers;
  for (std::uint64_t k = 0; k < 4096; ++k) {
    reals.push_back(std::bit_cast<double>(grid.row(k)[0]));
    integers.push_back(static_cast<int>(grid.row(k)[1]));
  }
  EXPECT_EQ(std::ranges::min(reals), -3);
  EXPECT_EQ(std::ranges::max(reals), 1e10);
  EXPECT_EQ(std::ranges::min(integers), -2);
  EXPECT_EQ(std::ranges::max(integers), 7);
}

}  // namespace
}  // namespace hipconform::testing
