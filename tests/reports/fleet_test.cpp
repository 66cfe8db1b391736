// `compare`, and the verdict on a stored screening.
#include "reports/render/fleet.hpp"

#include <gmock/gmock.h>

#include "reports/compare/merge.hpp"
#include "reports/gate/verdict.hpp"
#include "reports/json/report_json.hpp"
#include "reports/render/html.hpp"
#include "tests/reports/samples.hpp"
#include "tests/support/product.hpp"

namespace hipconform::samples {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

std::vector<Report> machines(std::size_t count) {
  std::vector reports(count,
                      report_of({passing("fp16/a"), sampled(failing("fp16/b", {{"tie", 8}}))}));
  for (std::size_t k = 0; k < count; ++k) {
    reports[k].environment.host_name = "n" + std::to_string(k);
    reports[k].environment.target.uuid = "GPU-" + std::to_string(k);
    reports[k].checks[1].mismatch_digest = 5;
  }
  return reports;
}

FleetComparison compared(const std::vector<Report>& reports) {
  Fleet fleet;
  for (const Report& report : reports) fleet.add(report.environment.host_name + ".json", report);
  return fleet.compare();
}

Report screening() {
  Report report = machines(1).front();
  report.settings.screen = true;
  report.environment.target.units = {0, 1, 5};
  report.environment.target.wave_size = 32;
  for (CheckResult& check : report.checks) check.units = {.tested = 3};
  return report;
}

void break_unit(Report& report, unsigned id) {
  report.checks[0] = failing("fp16/a", {{"faulty_unit", 1}});
  report.checks[0].units = {.tested = 3, .faulty = {{.id = id, .mismatches = 1}}};
}

TEST(Fleet, LikeMachinesDifferInNothing) {
  std::vector<Report> reports = machines(3);
  reports[1].checks[1].mismatch_digest = 0;  // As in a report of 0.1.
  const FleetComparison comparison = compared(reports);
  EXPECT_FALSE(is_uneven(comparison));
  EXPECT_THAT(comparison.environment, IsEmpty());
  EXPECT_THAT(comparison_text(comparison),
              EndsWith("ALL ALIKE: 2 checks have the same result in 3 reports\n"));
}

TEST(Fleet, EachKindOfDifferenceMakesAnOddOne) {
  const std::vector<std::pair<std::function<void(Report&)>, std::string>> changes{
      {[](Report& r) { r.checks[0] = failing("fp16/a", {{"value", 2}}); }, "fail: value 2"},
      {[](Report& r) { r.checks[1].classes["tie"] = r.checks[1].mismatches = 9; }, "fail: tie 9"},
      {[](Report& r) { r.checks[1].mismatch_digest = 6; }, "fail: tie 8 (digest 6)"},
      {[](Report& r) { r.checks[0] = ended("fp16/a", Status::skip, "why"); }, "skip"},
      {[](Report& r) { r.checks.pop_back(); }, "absent"},
      {[](Report& r) { break_unit(r, 37); }, "fail on unit 37"}};
  for (const auto& [change, value] : changes) {
    for (const std::size_t odd : {0, 4}) {
      std::vector<Report> reports = machines(5);
      change(reports[odd]);
      const FleetComparison comparison = compared(reports);
      EXPECT_THAT(comparison.odd_ones, ElementsAre(odd)) << value;
      ASSERT_EQ(comparison.results.size(), 1) << value;
      EXPECT_EQ(comparison.results[0].variants.at(1).value, value);
    }
  }
}

TEST(Fleet, WhatDependsOnTheSeedOrOnChanceIsNoDifference) {
  std::vector<Report> reports = machines(3);
  reports[2].settings.seed = 7;
  reports[2].checks[1].classes["tie"] = reports[2].checks[1].mismatches = 9;
  reports[2].checks[0] = ended("fp16/a", Status::inconclusive, "the control was silent");
  reports[2].checks[0].litmus = {{.name = "mp"}};
  const FleetComparison comparison = compared(reports);
  EXPECT_FALSE(is_uneven(comparison));
  EXPECT_THAT(comparison_text(comparison),
              HasSubstr("seed\n      2x 1\n      1x 7  <- n2 (n2.json)"));
}

TEST(Fleet, ATieAccusesOnlyWhatDidNotPass) {
  std::vector<Report> reports = machines(2);
  reports[0].checks[1].mismatch_digest = 6;
  EXPECT_THAT(comparison_text(compared(reports)), HasSubstr("NO MAJORITY"));
  reports[0].checks[0] = failing("fp16/a", {{"value", 2}});
  EXPECT_THAT(compared(reports).odd_ones, ElementsAre(0));

  // The same card on two nights is as faulty as on one.
  reports = machines(2);
  for (Report& report : reports) break_unit(report, 5);
  EXPECT_THAT(compared(reports).odd_ones, ElementsAre(0, 1));
}

TEST(Fleet, TheCommandGivesATableAPageAndAStatus) {
  const testing::Sandbox box;
  std::vector<Report> reports = machines(3);
  reports[1].environment.host_name = reports[1].environment.target.driver = hostile;
  reports[1].checks[0] = failing("fp16/a", {{hostile, 2}});
  for (std::size_t k = 0; k < 3; ++k) box.write(std::to_string(k), to_json_text(reports[k]));
  EXPECT_EQ(box.run({"compare", "0", "2"}).status, 0);

  const testing::Outcome outcome = box.run({"compare", "0", "1", "2", "--html", "page"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("GPU-2"), HasSubstr("ODD ONE OUT"), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(box.read("page"),
              AllOf(HasSubstr("ODD ONE OUT"), HasSubstr("&lt;script"), Not(HasSubstr("<script"))));

  box.write("bad", "{");
  EXPECT_THAT(box.run({"compare", "0", "bad"}).err, HasSubstr("bad:1"));
  EXPECT_EQ(box.run({"compare", "0", "2", "--html", "2"}).status, 2);
  EXPECT_EQ(box.report("2"), reports[2]);
}

TEST(ScreeningVerdict, NeedsEveryUnitInEveryCheck) {
  const auto status_after = [](const std::function<void(Report&)>& change) {
    Report report = screening();
    change(report);
    return judge(report, {}).status;
  };
  using enum ExitStatus;
  EXPECT_EQ(status_after([](Report&) {}), conforms);
  EXPECT_EQ(status_after([](Report& r) { r.checks[0].units->tested = 2; }), no_verdict);
  EXPECT_EQ(status_after([](Report& r) { r.checks[0].units.reset(); }), no_verdict);
  EXPECT_EQ(status_after([](Report& r) { r.environment.target.units.clear(); }), no_verdict);
  EXPECT_EQ(status_after([](Report& r) { r.environment.target.fallback = true; }), no_verdict);
  EXPECT_EQ(status_after([](Report& r) { r.checks[1].intermittent = true; }), deviates);
  EXPECT_EQ(status_after([](Report& r) {
              break_unit(r, 5);
              r.interrupted = true;
            }),
            deviates);
}

TEST(ScreeningVerdict, ThePageMapsTheUnits) {
  Report report = screening();
  break_unit(report, 5);
  EXPECT_THAT(
      html_page(report, judge(report, {}), {}),
      HasSubstr(
          R"(<li class="pass">0</li><li class="pass">1</li><li class="fail" title="1 wrong result">5</li>)"));
}

TEST(ScreeningVerdict, ShardsOfDifferentCardsDoNotMerge) {
  std::vector<ShardReport> shards{{"a", screening()}, {"b", screening()}};
  shards[1].report.environment.target.uuid = "GPU-9";
  EXPECT_THAT(refusal_of([&] { merge_shards(shards); }), HasSubstr("they screen different cards"));
}

}  // namespace
}  // namespace hipconform::samples
