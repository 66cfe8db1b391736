// The sweep engine, on real machine code with planted faults.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "reports/compare/merge.hpp"
#include "runner/jit/compile_config.hpp"
#include "runner/jit/compiler.hpp"
#include "runner/jit/identify.hpp"
#include "runner/worker/executor.hpp"
#include "tests/runner/planted.hpp"
#include "tests/support/product.hpp"

namespace hipconform::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pair;

TEST(Sweep, DigestsFindTheOneWrongInputAmong2To32) {
  const Sandbox box;
  EXPECT_EQ(box.run(planted("ONE_WRONG_INPUT") +
                    Arguments{"--filter", "fp16/__hadd", "--depth", "exhaustive"})
                .status,
            1);
  const CheckResult result = box.report().checks.at(0);
  EXPECT_EQ(result.compared, std::uint64_t{1} << 32);
  EXPECT_TRUE(result.exhaustive);
  EXPECT_EQ(result.mismatches, 1);
  ASSERT_EQ(result.examples.size(), 1);
  EXPECT_THAT(result.examples[0].inputs, ElementsAre("0xb6e3", "0x2a71"));
}

// All of that domain is out of the emulator's reach, so this runs the slice with the fault and the
// slices on either side of it.
TEST(Sweep, DigestsFindTheOneWrongInputAmong2To48) {
  constexpr unsigned slices = 1 << 23;
  constexpr unsigned faulty_slice = 5000003;
  const Check& check = catalogue().at("fp16/__hfma");
  const Grid grid = check.sweeps[0].inputs.make(Depth::full, 1).grids.at(0);
  const Operands row = grid.row(grid.rows / slices * (faulty_slice - 1) + 333);

  WorkerConfig worker_config{.toolchain = *toolchain_at(Vendor::amd, test_rocm()), .threads = 2};
  worker_config.platform.environment.target.arch = "gfx1100";
  worker_config.platform.settings.depth = Depth::full;
  const CompileConfig compile_config{
      .arch = parse_arch("gfx1100"),
      .user_options = {"-include", planted_header, "-DONE_WRONG_INPUT",
                       fmt::format("-DWRONG_A={}", row[0]), fmt::format("-DWRONG_B={}", row[1])}};
  const Program program = programs_of(check, worker_config.platform).at(0);
  const BuiltProgram built =
      Compiler(worker_config.toolchain).compile(compile_config.job(std::array{&program}));
  ASSERT_TRUE(built.built) << built.log;
  const Sandbox box;
  const BuildOutcome code{BuildOutcome::Kind::built, "", box.write("code", built.code_object)};

  Executor executor(worker_config, [](double) {});
  EXPECT_EQ(executor.execute(check, {check.id, {faulty_slice - 1, slices}, {code}}).status,
            Status::pass);
  const CheckResult result = executor.execute(check, {check.id, {faulty_slice, slices}, {code}});
  EXPECT_EQ(result.compared, (std::uint64_t{1} << 48) / slices);
  EXPECT_EQ(result.mismatches, 1);
  EXPECT_THAT(result.examples.at(0).inputs,
              ElementsAre(hex_bits(row[0], 16), hex_bits(row[1], 16), "0x2a71"));
  EXPECT_EQ(executor.execute(check, {check.id, {faulty_slice + 1, slices}, {code}}).status,
            Status::pass);
}

TEST(Sweep, ReadingEverythingBackGivesTheSameResultsAsDigests) {
  const Sandbox box;
  Arguments arguments = planted("WRONG_VALUES");
  for (const char* name : {"hexp2", "h2sin", "__hmul2", "__hbeq2", "__hsub", "__hadd", "__hdiv",
                           "__hle2", "__half2ll_rn", "__ll2half_rz", "__float22half2_rn",
                           "__half22float2", "__half::to_double"}) {
    arguments = arguments + Arguments{"--filter", fmt::format("fp16/{}", name)};
  }
  EXPECT_EQ(box.run(arguments).status, 1);
  EXPECT_EQ(box.run(arguments + Arguments{"--readback", "--report", "all.json"}).status, 1);
  const Report report = box.report();
  EXPECT_EQ(without_times(report), without_times(box.report("all.json")));

  const CheckResult& bounded = result_of(report, "fp16/hexp2");
  EXPECT_EQ(bounded.mismatches, 1);
  EXPECT_EQ(bounded.examples.at(0).text, "hexp2(2) = 4.01172, expected 4");
  EXPECT_EQ(bounded.worst_error->ulps, 3);
  EXPECT_THAT(bounded.accuracy->results_off_by, ElementsAre(1, 0, 1, 0));
  EXPECT_EQ(result_of(report, "fp16/__hmul2").status, Status::fail);  // Swapped lanes.
  EXPECT_EQ(result_of(report, "fp16/__hbeq2").status, Status::fail);  // Ignores the high lane.
  EXPECT_THAT(result_of(report, "fp16/__hsub").classes,
              ElementsAre(Pair("sign_of_zero", ::testing::_)));
  EXPECT_EQ(result_of(report, "fp16/__hadd").status, Status::pass);
  EXPECT_EQ(result_of(report, "fp16/__hdiv").status, Status::inconclusive);
  EXPECT_LE(result_of(report, "fp16/h2sin").worst_error.value().ulps, 2);
}

TEST(Sweep, TheHipProfileLeavesOutWhatRestsOnCudaAlone) {
  const Sandbox box;
  EXPECT_EQ(box.run(on_emulator() + Arguments{"--profile", "hip", "--filter",
                                              "fp16/__half2ll_r[nz]", "--filter", "fp16/__hne"})
                .status,
            1);
  const Report report = box.report();
  const CheckResult& truncating = result_of(report, "fp16/__half2ll_rz");
  EXPECT_EQ(truncating.status, Status::pass);
  EXPECT_EQ(truncating.planned, 65536 - 2048);  // Without the NaNs and infinities.
  EXPECT_FALSE(truncating.exhaustive);
  EXPECT_EQ(result_of(report, "fp16/__hne").status, Status::pass);
  EXPECT_EQ(result_of(report, "fp16/__half2ll_rn").mismatches, 11264);
}

TEST(Sweep, ASliceThatTheProfileLeavesOutIsNoError) {
  const Sandbox box;
  box.run(on_emulator() + Arguments{"--filter", "fp16/__hadd_sat", "--depth", "exhaustive",
                                    "--profile", "hip", "--shard", "64/64"});
  std::vector<CheckResult> slices = box.report().checks;
  ASSERT_EQ(slices.size(), 4);
  EXPECT_EQ(slices[0].status, Status::pass);
  EXPECT_EQ(slices[1].status, Status::skip);  // In its rows, `a` is a NaN.
  slices[0].slice = {1, 2};
  slices[1].slice = {2, 2};
  EXPECT_EQ(joined_slices({slices.data(), &slices[1]}).status, Status::pass);
}

TEST(Sweep, TheCatalogueFindsJustTheKnownFaultsOfRocm) {
  const Sandbox box;
  const Outcome run = box.run(on_emulator() + Arguments{"--expect", HIP_CONFORM_SOURCE_DIR
                                                        "/reports/expectations/rocm-6.3.3.jsonc"});
  EXPECT_EQ(run.status, 0) << run.out;
  EXPECT_THAT(run.out, ::testing::Not(::testing::HasSubstr("by class alone")));
  EXPECT_THAT(run.out, ::testing::Not(::testing::HasSubstr("--update-expect")));
  const Report report = box.report();
  for (const CheckResult& check : report.checks)
    EXPECT_EQ(check.known_issues.empty(), check.status != Status::fail) << check.id;
  EXPECT_THAT(box.run({"render", "hip-conform-report.json", "--expect", "auto"}).out,
              ::testing::HasSubstr("AS EXPECTED"));
  const CheckResult& nearest = result_of(report, "fp16/__half2int_rn");
  EXPECT_EQ(nearest.mismatches, 11264);
  EXPECT_EQ(nearest.compared, 65536);
  EXPECT_THAT(nearest.examples, ::testing::Contains(::testing::Field(
                                    &Example::text, "__half2int_rn(1.5) = 1, expected 2")));
  EXPECT_EQ(result_of(report, "fp16/__short2half_rz").mismatches, 26624);
  EXPECT_EQ(result_of(report, "fp16/__hadd").status, Status::pass);
  EXPECT_EQ(result_of(report, "fp16/__half2int_rz").status, Status::pass);
}

TEST(Sweep, ACorruptCacheIsRebuilt) {
  Sandbox box;
  box.has_own_cache = true;
  const Arguments arguments =
      on_emulator() + Arguments{"--filter", "fp16/htrunc", "--filter", "fp16/__half2int_rn"};
  EXPECT_EQ(box.run(arguments + Arguments{"--no-cache", "--report", "none.json"}).status, 1);
  EXPECT_FALSE(std::filesystem::exists(box.path("cache")));
  box.run(arguments);
  for (const auto& entry : std::filesystem::directory_iterator(box.path("cache"))) {
    std::string bytes = box.read(entry.path());
    bytes.at(bytes.size() / 2) ^= 1;
    box.write(entry.path(), bytes);
  }
  EXPECT_THAT(box.run(arguments).err, HasSubstr("was corrupt: rebuilt"));
  EXPECT_EQ(without_times(box.report()), without_times(box.report("none.json")));
  EXPECT_THAT(box.run(arguments).err, ::testing::Not(HasSubstr("corrupt")));
}

// These wait for several feature probes, which a first run finishes at different times.
TEST(Sweep, ASecondRunFindsEveryKernelInTheCache) {
  Sandbox box;
  box.has_own_cache = true;
  const auto files_after_a_run = [&] {
    box.run(on_emulator() + Arguments{"--headers", "reference", "--compile-only"} +
            filters({"rounding/__*_r[duz]"}));
    return std::distance(std::filesystem::directory_iterator(box.path("cache")), {});
  };
  const auto first = files_after_a_run();
  EXPECT_GT(first, 2);
  EXPECT_EQ(files_after_a_run(), first);
}

TEST(Sweep, CachedDigestsAreUsedOnlyForTheirOwnRuleAndOnlyWhenWhole) {
  const Sandbox box;
  ThreadPool pool(2);
  Cache cache(box.path("cache"));
  const auto golden_of = [](const char* id) {
    return catalogue().at(id).sweeps[0].oracles[0].golden();
  };
  GoldenFunction function = golden_of("fp16/__hadd");
  const Sweep& sweep = catalogue().at("fp16/__hadd").sweeps[0];
  CaseTable table("grid", sweep, Pairing::one_lane,
                  cross(in_operand(0, counting(1024, 6)), in_operand(1, counting(65536))), 1);
  table.turn_to_page(0, pool);
  const auto digests = [&] {
    RowDigests rows;
    GoldenDigests(pool, cache, numeric::host_simd_level())
        .compute(function, table, 0, 0, 1024, rows);
    return std::vector(rows.word(0).begin(), rows.word(0).end());
  };
  const std::vector<std::uint64_t> sums = digests();
  function.fast = golden_of("fp16/__hmul").fast;
  EXPECT_TRUE(digests() == sums);  // Nothing was computed.
  std::filesystem::resize_file(std::filesystem::directory_iterator(cache.folder())->path(), 100);
  const std::vector<std::uint64_t> products = digests();
  EXPECT_FALSE(products == sums);
  EXPECT_EQ(cache.take_damaged(), 1);
  function = golden_of("fp16/__hsub");
  EXPECT_FALSE(digests() == products);
  cache.trim(10000);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(cache.folder()), {}), 1);
}

}  // namespace
}  // namespace hipconform::testing
