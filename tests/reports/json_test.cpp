#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <limits>

#include "base/files.hpp"
#include "reports/json/editor.hpp"
#include "reports/json/report_json.hpp"
#include "tests/reports/samples.hpp"

namespace hipconform {
namespace {

using namespace samples;
using ::testing::HasSubstr;
using ::testing::Not;

std::string refusal(const std::string& text) {
  return refusal_of([&] { parse_report(text, "in.json"); });
}

std::string with(std::string text, const std::string& old_part, const std::string& new_part) {
  return text.replace(text.find(old_part), old_part.size(), new_part);
}

std::string random_text(std::mt19937_64& random) {
  const std::vector<std::string> pieces{"\"", "\\", "\n", std::string(1, '\0'),
                                        "é",  "😀", "//", "a"};
  std::string text;
  for (auto count = random() % 9; count > 0; --count) text += pieces[random() % pieces.size()];
  return text;
}

TEST(ReportJson, RandomReportsComeBackExactly) {
  auto random = seeded(1);
  for (int round = 0; round < 200; ++round) {
    Report report = rich_report(random_text(random));
    const auto any_double = std::bit_cast<double>(random());
    report.checks[1].worst_error->ulps = std::isnan(any_double) ? 0 : any_double;
    report.checks[0].planned = report.settings.seed = random();
    ASSERT_EQ(parse_report(to_json_text(report)), report);
    ASSERT_EQ(parse_report(to_json_line(report)), report);
    ASSERT_THAT(to_json_line(report), Not(HasSubstr("\n")));
    for (const CheckResult& check : report.checks) {
      ASSERT_EQ(parse_check_result(to_json_line(check)), check);
    }
  }
}

TEST(ReportJson, KeepsInfiniteErrorsAndEmptyReports) {
  CheckResult check = passing("fp16/hexp");
  check.worst_error = {std::numeric_limits<double>::infinity()};
  EXPECT_EQ(parse_check_result(to_json_line(check)), check);
  EXPECT_EQ(parse_report(to_json_text({})), Report{});
}

TEST(ReportJson, ReplacesBytesThatAreNotUtf8) {
  const CheckResult check = ended("fp16/x", Status::error, "log \xff end");
  EXPECT_EQ(parse_check_result(to_json_line(check)).reason, "log \ufffd end");
}

TEST(ReportJson, WritesDerivedCountsAndPassesOverUnknownFields) {
  const Report report = rich_report("x");
  const std::string text = to_json_text(report);
  EXPECT_EQ(parse_json(text).at("counts").at("pass").as_count(), 2U);
  EXPECT_THAT(text, HasSubstr("\"not_correctly_rounded\": 42"));
  EXPECT_EQ(parse_report(with(text, "\"started\"", "\"later\": [{}], \"started\"")), report);
}

TEST(ReportJson, RefusesBadFilesAndSaysWhy) {
  const std::string good = to_json_text(report_of({passing("fp16/a")}));
  std::string crowded = "[";
  for (std::size_t i = 0; i < json_max_values; ++i) crowded += "0,";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "in.json:1: it is empty"},
      {good.substr(0, good.find("\"checks\"")), "truncated"},
      {good + good, "not valid JSON"},
      {R"({"name": "something else"})", "not a hip-conform report"},
      {"[1, 2]", "not a hip-conform report"},
      {std::string("\xff\xfe{\0}\0", 6), "UTF-16"},
      {with(good, ": 1,", ": 2,"), "in.json:2: \"schema_version\" is 2"},
      {std::string(1'000'000, '['), "nested deeper than the limit of 32"},
      {crowded, "more than the limit of 2000000 values"},
      {with(good, "\"planned\": 65536", "\"planned\": -1"), "\"planned\" must be a whole number"},
      {with(good, "\"planned\": 65536", "\"planned\": 18446744073709551616"), "whole number"},
      {with(good, "\"planned\": 65536,", ""), "lacks \"planned\""},
      {with(good, R"("status": "pass")", R"("status": "ok")"), "must be one of pass, fail"},
      {with(good, "\"status\"", R"("status": "fail", "status")"), "\"status\" is given twice"},
  };
  for (const auto& [text, message] : cases) EXPECT_THAT(refusal(text), HasSubstr(message));
}

TEST(ReportJson, RefusesOversizedAndSelfContradictingFiles) {
  const TemporaryFolder folder;
  const std::filesystem::path path = folder.path() / "report.json";
  const auto refusal_for = [&](const Report& report) {
    write_file_atomically(path, to_json_text(report), Durability::cache);
    return refusal_of([&] { read_report(path); });
  };
  Report report = report_of({passing("fp16/a"), passing("fp16/a")});
  EXPECT_THAT(refusal_for(report), HasSubstr("fp16/a is listed twice"));
  report.checks[0].mismatches = 1;
  EXPECT_THAT(refusal_for(report), HasSubstr("passes, yet has mismatches"));
  report.checks[0].compared = 5;
  EXPECT_THAT(refusal_for(report), HasSubstr("compared 5 of 65536"));
  std::filesystem::resize_file(path, std::uint64_t{1} << 33);  // Sparse: it takes no room.
  EXPECT_THAT(refusal_of([&] { read_report(path); }), HasSubstr("larger than the limit"));
}

TEST(ReportJson, RefusesEveryTruncation) {
  const std::string line = to_json_line(report_of({failing("fp16/a", {{"tie", 3}})}));
  for (std::size_t size = 0; size < line.size(); ++size) {
    ASSERT_THAT(refusal(line.substr(0, size)), ::testing::StartsWith("in.json:1: "));
  }
}

TEST(ReportJson, MangledTextIsRefusedOrReadConsistently) {
  auto random = seeded(2);
  const std::string good = to_json_text(rich_report("x"));
  int accepted = 0;
  for (int round = 0; round < 3000; ++round) {
    const std::string text = mangled(good, random);
    if (refusal(text) != "accepted") continue;
    ++accepted;
    const Report report = parse_report(text);
    ASSERT_EQ(parse_report(to_json_text(report)), report);
  }
  EXPECT_THAT(accepted, ::testing::AllOf(::testing::Gt(100), ::testing::Lt(2000)));
}

TEST(ReportSchema, AcceptsWhatIsWrittenAndRejectsWhatIsWrong) {
  const TemporaryFolder folder;
  const std::filesystem::path path = folder.path() / "report.json";
  Report report = rich_report("<é>");
  report.settings.screen = true;
  report.settings.duration_seconds = 60;
  write_file_atomically(path, to_json_text(report));
  const ToolRun valid = validate_against_schema({path});
  EXPECT_EQ(valid.status, 0) << valid.output;

  report.checks[0].reason = "";
  report.checks[0].examples[0].actual = "12";
  report.checks[1].mismatches = 1;
  write_file_atomically(path, to_json_text(report));
  EXPECT_THAT(validate_against_schema({path}).output,
              ::testing::AllOf(HasSubstr("'reason' is a required"), HasSubstr("examples[0].actual"),
                               HasSubstr("checks[1].mismatches")));
}

// Whatever goes or comes, the text stays valid and keeps each comment.
TEST(JsonEditor, KeepsCommentsAndCommasRight) {
  const std::vector<std::string> gaps{"", " ", "\n  ", "\r\n", " /* C, ] */ ", " // C \",\n"};
  const auto comments_in = [](const std::string& text) { return std::ranges::count(text, 'C'); };
  auto random = seeded(3);
  for (int round = 0; round < 2000; ++round) {
    const auto gap = [&] { return gaps[random() % gaps.size()]; };
    std::string text = "[" + gap();
    for (std::size_t i = 0, count = random() % 4; i < count; ++i) {
      text += (i > 0 ? "," + gap() : "") + R"("\"\\)" + std::to_string(i) + '"' + gap();
    }
    text += "]";

    JsonEditor remover(text);
    std::set<const Json*> gone;
    std::vector<std::string> left;
    for (const Json& item : remover.root().items) {
      if (random() % 2 == 0) gone.insert(&item);
      if (!gone.contains(&item)) left.push_back(item.text);
    }
    remover.remove(remover.root(), gone);
    JsonEditor adder(remover.result());
    adder.append(adder.root(), {"\"new\""}, 2);
    left.emplace_back("new");
    ASSERT_EQ(parse_json(adder.result(), JsonComments::allowed).as_strings(), left) << text;
    ASSERT_EQ(comments_in(adder.result()), comments_in(text)) << text;
  }
}

}  // namespace
}  // namespace hipconform
