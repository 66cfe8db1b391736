#include <gmock/gmock.h>
#include <unistd.h>

#include <sstream>

#include "base/files.hpp"
#include "base/text.hpp"
#include "reports/render/formats.hpp"
#include "reports/render/html.hpp"
#include "reports/render/terminal.hpp"
#include "tests/reports/samples.hpp"

namespace hipconform {
namespace {

using namespace samples;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

std::vector<std::string> summary_lines(const Report& report, const Expectations& known = {}) {
  std::istringstream text(
      terminal_summary(report, judge(report, known), {.columns = terminal_columns}));
  std::vector<std::string> lines;
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  return lines;
}

// Runs a tool with a file that holds `text` as its last argument.
ToolRun run_on(const std::string& text, std::vector<std::string> words) {
  const TemporaryFolder folder;
  words.push_back(folder.path() / "input.html");
  write_file_atomically(words.back(), text, Durability::cache);
  return run_tool(words);
}

TEST(PlainText, CannotSteerATerminalAndIsCutBetweenCharacters) {
  EXPECT_EQ(printable("a\x1b\xc2\x9b\xff\xed\xa0\x80\xc0\x80é\r\n"), "a�����é\n");
  EXPECT_EQ(clipped("ééééé", 5), "ééééé");
  EXPECT_EQ(clipped("é\néééé", 5), "é ...");
}

TEST(Terminal, GroupsFailuresByCauseWithAnExample) {
  const Report report = report_of({failing("fp16/a", {{"tie", 1}}), failing("fp16/b", {{"tie", 9}}),
                                   failing("fp16/c", {{"nan", 1}}), passing("fp16/d")});
  const std::vector<std::string> lines = summary_lines(report);
  EXPECT_THAT(joined(lines, "\n"),
              ::testing::StartsWith("UNEXPLAINED 3  rule: rounds to nearest\n"
                                    "   2x fp16/a: a(1.5) = 1, expected 2  [tie]\n"
                                    "   1x fp16/c: c(1.5) = 1, expected 2  [nan]\n"
                                    "      fp16/a fp16/b fp16/c\n"));
  EXPECT_EQ(lines.back(), "DOES NOT CONFORM: 3 checks failed");
  const Expectations known = parse_expectations(updated_expectations("", report));
  EXPECT_THAT(summary_lines(report, known).front(), HasSubstr("KNOWN 3  Not yet explained"));
  EXPECT_THAT(terminal_summary(report, judge(report, {}), {.colour = true}),
              HasSubstr("\x1b[1;31mUNEXPLAINED 3\x1b[0m"));
}

TEST(Terminal, FitsOneScreenAndHidesNoKindOfResult) {
  Report report = report_of({ended("fence/quiet", Status::inconclusive, "no weak outcome")});
  for (int index = 0; index < 300; ++index) {
    const std::string name = std::to_string(index) + std::string(index, 'x');
    report.checks.push_back(failing("fp16/" + name, {{name, 1}}));
    report.checks.back().rule.text = "rule " + name;
  }
  report.environment.target = {.kind = TargetKind::emulator, .fallback = true};
  report.settings = {.depth = Depth::quick, .filters = {"f*"}, .shard = {1, 2}};
  report.interrupted = true;
  const std::vector<std::string> lines = summary_lines(report);
  EXPECT_LE(lines.size(), terminal_lines);
  EXPECT_THAT(lines, ::testing::Each(::testing::SizeIs(::testing::Le(terminal_columns))));
  EXPECT_THAT(joined(lines, "\n"),
              AllOf(HasSubstr("INCONCLUSIVE 1  fence/quiet"), HasSubstr("300 fail"),
                    HasSubstr("EMULATED"), HasSubstr("INTERRUPTED"), HasSubstr("quick depth"),
                    HasSubstr("shard 1 of 2"), HasSubstr("only f*")));
  EXPECT_THAT(lines.back(), HasSubstr("NO VERDICT: the emulator stood in for a missing GPU"));
}

TEST(Terminal, PassesOnNoControlCharacter) {
  const Report report = rich_report("\x1b[2J\r\x07\xc2\x9b\nCONFORMS");
  for (const std::string& line : summary_lines(report)) {
    EXPECT_EQ(line.find_first_of("\x1b\r\x07\x9b"), std::string::npos);
    EXPECT_FALSE(line.starts_with("CONFORMS"));
  }
}

std::string xpath(const Report& report, const Expectations& known, const std::string& query) {
  return run_on(junit_xml(report, judge(report, known)), {"xmllint", "--xpath", query}).output;
}

TEST(Junit, IsWellFormedAndKeepsMarkupAsText) {
  const Report report = rich_report(hostile);
  EXPECT_EQ(xpath(report, {},
                  "concat(count(//testcase), count(//failure), count(//error), "
                  "count(//skipped), count(//script), /*/@tests, /*/@failures)"),
            "6112061\n");
  EXPECT_THAT(xpath(report, {}, "string(//error)"), HasSubstr(printable(hostile)));
}

TEST(Junit, FailsJustWhereTheGateDoes) {
  Report report = report_of({failing("fp16/a", {{"tie", 1}}), failing("fp16/b", {{"tie", 1}})});
  const Expectations known = parse_expectations(updated_expectations("", report));
  const std::string query = "concat(//failure/../@name, ' ', //error/../@name, ' ', /*/@skipped)";
  EXPECT_EQ(xpath(report, known, query), "  2\n");
  report.environment.target.fallback = true;
  EXPECT_EQ(xpath(report, known, query), " verdict 2\n");
  report.checks[1] = passing("fp16/b");
  EXPECT_EQ(xpath(report, known, query), "fp16/b  1\n");
}

TEST(Markdown, KeepsMarkupAsTextUnderGitHubsParser) {
  const auto html_of = [](const Report& report) {
    return run_on(markdown_summary(report, judge(report, {})),
                  {"cmark-gfm", "--unsafe", "-e", "table", "-e", "autolink", "-e", "strikethrough"})
        .output;
  };
  const auto tags_of = [](const std::string& html) {
    std::string tags;
    for (auto at = html.find('<'); at != std::string::npos; at = html.find('<', at + 1)) {
      tags += html.substr(at, html.find('>', at) - at);
    }
    return tags;
  };
  const std::string html = html_of(rich_report(hostile));
  EXPECT_EQ(tags_of(html), tags_of(html_of(rich_report("plain"))));
  EXPECT_THAT(html, AllOf(HasSubstr("<h2>hip-conform: NO VERDICT"), HasSubstr("fp16/__hadd"),
                          HasSubstr("**bold** `tick` | [link](x)"), HasSubstr("<td>gfx1100</td>")));
}

TEST(Html, WorksInChromiumAndKeepsMarkupAsText) {
  const Report report = rich_report(hostile);
  const std::string page =
      html_page(report, judge(report, {}), {}, Attestation{hostile, hostile, 1});
  const std::string probe =
      read_file(HIP_CONFORM_SOURCE_DIR "/tests/reports/page_probe.js", 1 << 16);
  const TemporaryFolder profile;
  std::vector<std::string> chromium{"chromium",
                                    "--headless",
                                    "--disable-gpu",
                                    "--disable-quic",
                                    "--no-first-run",
                                    "--disable-background-networking",
                                    "--disable-component-update",
                                    "--disable-sync",
                                    "--host-resolver-rules=MAP * ~NOTFOUND",
                                    "--dump-dom",
                                    "--user-data-dir=" + profile.path().string()};
  if (::geteuid() == 0)
    chromium.emplace_back("--no-sandbox");  // It will not start as root otherwise.
  const std::string seen = run_on(page + "<script>" + probe + "</script>", chromium).output;
  const std::string all =
      "warp/broken fp16/__hadd fence/quiet interop/gl fp16/hsin fence/message_passing";
  EXPECT_THAT(
      seen.substr(seen.rfind("<body>") + 1),
      HasSubstr("folded=true;scripts=2;foreign=0;ran=false;literal=true;overflow=false;"
                "plots=1 1 1;all=" +
                all + ";searched=fp16/hsin;cleared=" + all +
                ";passes=fp16/hsin fence/message_passing;fences=fence/message_passing;linked=" +
                all + "<"));
}

TEST(Html, LinksToACheckWhoseIdHasAPerCentSign) {
  const Report report = report_of({failing("vector/operator%=", {{"tie", 1}})});
  EXPECT_THAT(
      html_page(report, judge(report, {}), {}),
      AllOf(HasSubstr(R"(id="vector/operator%=")"), HasSubstr(R"(href="#vector/operator%25=")")));
}

TEST(Html, CountsANameAsItsWorstCheck) {
  const Report report = report_of({passing("runtime/__host__"), passing("runtime/__device__"),
                                   failing("codegen/add", {{"tie", 1}})});
  ApiCoverage coverage;
  coverage["host_defines.h"] = {{"__host__", {"runtime/__host__", "codegen/add"}},
                                {"__device__", {"runtime/__device__"}},
                                {"a", {}},
                                {"b", {}}};
  const std::string page = html_page(report, judge(report, {}), coverage);
  const std::size_t row = page.find("host_defines.h");
  EXPECT_THAT(page.substr(row, page.find("</tr>", row) - row),
              AllOf(HasSubstr(R"("pass" style="flex:1")"), HasSubstr(R"("fail" style="flex:1")"),
                    HasSubstr(R"(<i style="flex:2">)")));
  EXPECT_THAT(page, Not(HasSubstr("Memory ordering")));
}

}  // namespace
}  // namespace hipconform
