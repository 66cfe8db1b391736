// One round of `screen` on the emulator's four units.
#include <fmt/core.h>

#include "base/host.hpp"
#include "reports/model/counts.hpp"
#include "tests/screen/screening.hpp"

namespace hipconform::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

TEST_F(Screening, AHealthyDevicePassesTheDefaultSet) {
  const Outcome outcome = screen({});
  EXPECT_EQ(outcome.status, 0) << outcome.out;
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("NO FAULTY UNIT"), HasSubstr("Agreement, not conformance")));
  const Report report = box.report();
  EXPECT_EQ(report.environment.target.units, unit_ids);
  EXPECT_EQ(report.environment.host_name, host_name());
  for (const CheckResult& check : report.checks) {
    if (check.id.starts_with("units/matrix_")) continue;
    EXPECT_EQ(check.status, Status::pass) << check.id;
    ASSERT_TRUE(check.units) << check.id;
    EXPECT_EQ(check.units->tested, 4);
    EXPECT_EQ(check.units->agreement_only, check.id.starts_with("units/approximate_")) << check.id;
  }
}

TEST_F(Screening, EveryCheckOfTheDefaultSetCanNameAUnit) {
  // The highest bit of the first word changes every kind of result, a NaN included.
  const Outcome outcome = with_fault(
      "if (hc::unit_id() == 32 && w[0] % 64 == 1) stored.at[0] ^= 1 << (8 * sizeof stored.at[0] - "
      "2);",
      {});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("FAULTY CARD: unit 32 failed"));
  for (const CheckResult& check : box.report().checks) {
    if (check.id.starts_with("units/matrix_")) continue;
    EXPECT_THAT(ids_of(faulty_in(check.id)), ElementsAre(32)) << check.id;
    EXPECT_THAT(names_in(failure_kind(check)), ElementsAre("faulty_unit")) << check.id;
  }
}

TEST_F(Screening, NamesTheUnitTheLaneTheOperandsAndTheBits) {
  struct Case {
    const char* arch;
    unsigned unit;
    unsigned lane;
  };
  // 0x3e00 is in row 62. Each processor has another layout of the id registers.
  for (const auto& [arch, unit, lane] : {Case{"gfx906", 18, 62},
                                         {"gfx90a", 0, 62},
                                         {"gfx942", 357, 62},
                                         {"gfx1030", 101, 30},
                                         {"gfx1201", 32, 30}}) {
    const std::string fault = fmt::format(
        "if (hc::unit_id() == {} && w[0] == 0x3e00 && hc::thread_x() % 64 % {} == {}) stored.at[0] "
        "^= 0x104;",
        unit, lane == 62 ? 64 : 32, lane);
    EXPECT_EQ(with_fault(fault, htrunc, "screen", arch).status, 1) << arch;
    const std::vector<FaultyUnit> faulty = faulty_in("fp16/htrunc");
    ASSERT_THAT(ids_of(faulty), ElementsAre(unit)) << arch;
    EXPECT_EQ(faulty[0].mismatches, 1);
    EXPECT_EQ(faulty[0].lane, lane);
    EXPECT_EQ(faulty[0].differing_bits, "0x0104");
    EXPECT_THAT(faulty[0].example.inputs, ElementsAre("0x3e00"));
    EXPECT_THAT(faulty[0].example.text, HasSubstr("htrunc(1.5) = 1.25391, expected 1"));
    EXPECT_FALSE(faulty[0].intermittent);
    EXPECT_EQ(faulty[0].retests_wrong, faulty[0].retests);
  }
}

TEST_F(Screening, CountsExactlyWhateverIsReadBack) {
  for (const Arguments& more : {Arguments{}, {"--readback"}}) {
    with_fault("if (hc::unit_id() == 18 && w[0] % 16 == 3) stored.at[0] ^= 0x4000;", htrunc + more);
    EXPECT_EQ(faulty_in("fp16/htrunc").at(0).mismatches, 4096);
    EXPECT_EQ(result("fp16/htrunc").classes, (ClassCounts{{"faulty_unit", 4096}}));
  }
}

TEST_F(Screening, TheHostOutvotesAMajorityAndWithoutItATieNamesBothSides) {
  const Arguments checks = filters({"fp16/htrunc", "units/approximate_rcp_f32"});
  const auto wrong_if = [](const std::string& condition) {
    return "if (w[0] % 64 == 1 && (" + condition + ")) stored.at[0] ^= 1;";
  };
  with_fault(wrong_if("hc::unit_id() != 18"), checks);
  EXPECT_THAT(ids_of(faulty_in("fp16/htrunc")), ElementsAre(0, 32, 101));
  EXPECT_THAT(ids_of(faulty_in("units/approximate_rcp_f32")), ElementsAre(18));
  EXPECT_THAT(faulty_in("units/approximate_rcp_f32").at(0).example.text,
              HasSubstr("other units give"));

  with_fault(wrong_if("hc::unit_id() > 18"), checks);
  EXPECT_THAT(ids_of(faulty_in("fp16/htrunc")), ElementsAre(32, 101));
  EXPECT_EQ(ids_of(faulty_in("units/approximate_rcp_f32")), unit_ids);
}

TEST_F(Screening, AUnitThatDiffersWithinABoundIsStillFaulty) {
  const std::string fault = "if (hc::unit_id() == 0 && w[0] == 0x4200) stored.at[0] ^= 1;";
  EXPECT_EQ(with_fault(fault, filters({"fp16/hexp2"})).status, 1);
  EXPECT_THAT(ids_of(faulty_in("fp16/hexp2")), ElementsAre(0));
}

TEST_F(Screening, AFaultOnEveryUnitIsNotTheCards) {
  const Arguments known = filters({"fp16/__half2int_rn"});
  const Outcome outcome = screen(known + Arguments{"--expect", HIP_CONFORM_SOURCE_DIR
                                                   "/reports/expectations/rocm-6.3.3.jsonc"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("ON EVERY UNIT 1"), HasSubstr("NO FAULTY UNIT")));
  const CheckResult screened = result("fp16/__half2int_rn");
  EXPECT_EQ(screened.status, Status::fail);
  EXPECT_THAT(screened.units->faulty, IsEmpty());
  EXPECT_THAT(box.run({"render", "hip-conform-report.json", "--junit", "-"}).out,
              Not(HasSubstr("<failure")));

  box.run(on_emulator() + known);
  EXPECT_EQ(screened.classes, result("fp16/__half2int_rn").classes);
  EXPECT_EQ(screened.mismatch_digest, result("fp16/__half2int_rn").mismatch_digest);

  // It does not hide a unit's own fault in the same case, and no expectation excuses that.
  const std::string fault = "if (hc::unit_id() == 101 && w[0] == 0x3e00) stored.at[0] ^= 8;";
  EXPECT_EQ(with_fault(fault, known + Arguments{"--expect", "k.jsonc", "--update-expect"}).status,
            1);
  EXPECT_THAT(ids_of(faulty_in("fp16/__half2int_rn")), ElementsAre(101));
  EXPECT_THAT(box.read("k.jsonc"), Not(HasSubstr("faulty_unit")));
}

TEST_F(Screening, AFaultThatStrikesOnceIsRecoveredFromItsDigest) {
  const Arguments checks = filters({"fp16/htrunc", "fp16/h2trunc", "rounding/__ll2double_rn"});
  const std::string fault =
      "static __attribute__((device)) hc::u32 struck; if (hc::unit_id() == 18 && hc::thread_x() % "
      "32 == 5 && w[0] % 256 == 77 && "
      "HC_FETCH_ADD(&struck, 1u, HC_DEVICE_SCOPE) == 0) stored.at[sizeof stored.at / 8] ^= 0x4010;";
  EXPECT_EQ(with_fault(fault, checks).status, 1);
  for (const auto& [id, bits] : {std::pair{"fp16/htrunc", "0x4010"},
                                 {"fp16/h2trunc", "0x00004010"},
                                 {"rounding/__ll2double_rn", "0x0000401000000000"}}) {
    const std::vector<FaultyUnit> faulty = faulty_in(id);
    ASSERT_THAT(ids_of(faulty), ElementsAre(18)) << id;
    EXPECT_TRUE(faulty[0].intermittent);
    EXPECT_EQ(faulty[0].retests_wrong, 0);
    EXPECT_EQ(faulty[0].lane, 5);
    EXPECT_EQ(faulty[0].differing_bits, bits);
    EXPECT_THAT(faulty[0].example.inputs.at(0), ::testing::EndsWith("4d"));
  }
}

TEST_F(Screening, SeveralFaultsThatStrikeOnceStillNameTheUnit) {
  const std::string fault =
      "static __attribute__((device)) hc::u32 struck; if (hc::unit_id() == 0 && w[0] >> 8 == 0x3e "
      "&& "
      "HC_FETCH_ADD(&struck, 1u, HC_DEVICE_SCOPE) < 3) stored.at[0] ^= 1;";
  EXPECT_EQ(with_fault(fault, htrunc).status, 1);
  const FaultyUnit unit = faulty_in("fp16/htrunc").at(0);
  EXPECT_TRUE(unit.id == 0 && unit.at_least && unit.intermittent);
  EXPECT_THAT(unit.example.text, HasSubstr("another digest of the 256 cases from htrunc(1.5) on"));
}

TEST_F(Screening, WorkWithNoRecordIsDoneAgainOrLeavesNoVerdict) {
  const std::string once =
      "static __attribute__((device)) hc::u32 ended; if (hc::unit_id() == 18 && "
      "__builtin_amdgcn_readfirstlane(HC_FETCH_ADD(&ended, 1u, HC_DEVICE_SCOPE)) == 0) "
      "__builtin_amdgcn_endpgm();";
  EXPECT_EQ(with_fault(once, htrunc).status, 0);

  const Outcome outcome = with_fault("if (hc::unit_id() == 18) __builtin_amdgcn_endpgm();", htrunc);
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(result("fp16/htrunc").reason, HasSubstr("unit 18 could not be reached"));
}

TEST_F(Screening, TheChecksOfMovesNoticeAValueThatDoesNotMove) {
  screen(filters({"units/lane_*"}) +
         Arguments{"--option=-D__builtin_amdgcn_ds_bpermute(lane,value)=(value)",
                   "--option=-D__builtin_amdgcn_mov_dpp(value,...)=(value)"});
  for (const char* id : {"units/lane_shuffle", "units/lane_dpp"})
    EXPECT_GT(result(id).mismatches, result(id).compared / 2) << id;
}

TEST_F(Screening, MatrixKernelsHoldTheInstructionOfEachProcessor) {
  const std::map<std::string, std::size_t> kinds{{"gfx906", 0}, {"gfx908", 4},  {"gfx90a", 5},
                                                 {"gfx942", 6}, {"gfx1100", 3}, {"gfx1201", 4}};
  for (const auto& [arch, count] : kinds) {
    box.run(Arguments{"screen"} + on_emulator(arch) + filters({"units/matrix_*"}));
    std::size_t reached = 0;
    for (const CheckResult& check : box.report().checks) {
      EXPECT_EQ(check.status, Status::skip) << arch << " " << check.id << ": " << check.reason;
      reached += check.reason.starts_with("the emulator lacks the matrix instruction");
    }
    EXPECT_EQ(reached, count) << arch;
  }
}

TEST_F(Screening, AnOrdinaryRunNamesASteadyUnit) {
  // The rows that differ are read back on unit 0.
  const std::string fault =
      "if (hc::unit_id() == 18 && hc::simd_id() == 0 && w[0] % 256 == 9) stored.at[0] ^= 0x4000;";
  EXPECT_EQ(with_fault(fault, htrunc, "run").status, 1);
  EXPECT_FALSE(result("fp16/htrunc").intermittent);
  EXPECT_THAT(result("fp16/htrunc").reason, AllOf(HasSubstr("unit 18"), HasSubstr("steady")));
}

TEST_F(Screening, ShardsOfOneCardMerge) {
  const std::string fault = "if (hc::unit_id() == 101 && w[0] == 0x3e00) stored.at[0] ^= 1;";
  const Arguments checks = filters({"fp16/htrunc", "fp16/hceil"});
  with_fault(fault, checks + Arguments{"--shard", "1/2", "--report", "1.json"});
  with_fault(fault, checks + Arguments{"--shard", "2/2", "--report", "2.json"});
  const Outcome merged = box.run({"merge", "1.json", "2.json", "--report", "all.json"});
  EXPECT_EQ(merged.status, 1);
  EXPECT_THAT(merged.out, HasSubstr("FAULTY CARD: unit 101 failed 2 checks (4 units tested)"));
}

TEST_F(Screening, RefusesWhatItCannotDo) {
  for (const char* time : {"0", "10x", "m", "-5s", "1h30", "31d", "nan", "1e3"}) {
    const Outcome outcome = screen({std::string("--duration=") + time});
    EXPECT_EQ(outcome.status, 2) << time;
    EXPECT_THAT(outcome.err, HasSubstr("--duration takes a time from 1s to 30d")) << time;
  }
  EXPECT_THAT(screen(filters({"warp"})).err, HasSubstr("only sweeps can be screened"));
  EXPECT_THAT(box.run(on_emulator() + filters({"units"})).err, HasSubstr("hip-conform screen"));
  EXPECT_THAT(box.run({"list", "--screen"}).out,
              AllOf(HasSubstr("units/shared_memory"), Not(HasSubstr("fp16/htrunc"))));
}

}  // namespace
}  // namespace hipconform::testing
