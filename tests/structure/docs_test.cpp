// What the manual repeats of the code.
#include <gmock/gmock.h>

#include <map>
#include <regex>
#include <set>

#include "base/text.hpp"
#include "reports/model/mismatch.hpp"
#include "tests/support/product.hpp"

namespace hipconform::testing {
namespace {

namespace fs = std::filesystem;

std::string page(const fs::path& path) { return read_file(HIP_CONFORM_SOURCE_DIR / path, 1 << 20); }

std::vector<fs::path> all_pages() {
  std::vector<fs::path> pages{"README.md", "CHANGELOG.md"};
  for (const auto& entry : fs::recursive_directory_iterator(HIP_CONFORM_SOURCE_DIR "/docs")) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  return pages;
}

// The groups of each match.
std::vector<std::vector<std::string>> matches_in(const std::string& text, const char* pattern) {
  const std::regex expression(pattern);
  std::vector<std::vector<std::string>> all;
  for (std::sregex_iterator match(text.begin(), text.end(), expression), end; match != end; ++match)
    all.emplace_back(match->begin() + 1, match->end());
  return all;
}

TEST(Docs, DefineEveryMismatchClass) {
  const std::string text = page("docs/reports.md");
  for (const std::string_view name : mismatch_names) {
    EXPECT_TRUE(text.find("`" + std::string(name) + "`") != std::string::npos) << name;
  }
}

TEST(Docs, CountTheChecksOfEverySuite) {
  std::size_t total = 0;
  for (const auto& row :
       matches_in(page("README.md"), R"(\| \[([^\]]+)\]\(docs/suites/\S+\) \| ([0-9,]+) \|)")) {
    const std::vector<std::string_view> suites = split(row[0], ", ");
    const std::size_t count = catalogue().select({suites.begin(), suites.end()}).size();
    EXPECT_EQ(row[1], with_separators(count)) << row[0];
    total += count;
  }
  EXPECT_EQ(total, catalogue().select({}).size());
}

TEST(Docs, UseOnlyCommandsAndOptionsThatExist) {
  const Sandbox box;
  std::map<std::string, Outcome> help;
  for (const fs::path& path : all_pages()) {
    const std::string text = std::regex_replace(page(path), std::regex(R"(\\\n)"), "");
    for (const auto& line :
         matches_in(text, R"((?:\$ |`|build/)hip-conform ([a-z]*)([^`|;#>\n]*))")) {
      const std::string command = line[0].empty() ? "run" : line[0];
      if (!help.contains(command)) help[command] = box.run({command, "--help"});
      EXPECT_EQ(help[command].status, 0) << path << ": " << command;
      for (const auto& option : matches_in(" " + line[1], " (--[a-z-]+)")) {
        EXPECT_THAT(help[command].out + "--help --help-man --version ",
                    ::testing::HasSubstr(option[0] + " "))
            << path << ": " << command;
      }
    }
  }
  EXPECT_GE(help.size(), 12);
}

TEST(Docs, NameOnlyChecksThatExist) {
  std::set<std::string> suites;
  for (const Check& check : catalogue().checks())
    suites.insert(check.id.substr(0, check.id.find('/')));
  suites.erase("headers");  // It is also the name of a folder.
  int named = 0;
  for (const fs::path& path : all_pages()) {
    // Capitals stand for a part of an id, as in `math/NAME`.
    for (const auto& id : matches_in(page(path), "`([a-z0-9]+)(/[a-z0-9_.:*]+)`")) {
      if (!suites.contains(id[0])) continue;
      EXPECT_NO_THROW(catalogue().select({id[0] + id[1]})) << path << ": " << id[0] << id[1];
      ++named;
    }
  }
  EXPECT_GE(named, 50);
}

TEST(Docs, HaveAChangelogForThisVersion) {
  const std::string version = Sandbox().run({"--version"}).out;
  EXPECT_THAT(page("CHANGELOG.md"),
              ::testing::StartsWith("# Changelog\n\n##" + version.substr(version.find(' '))));
}

}  // namespace
}  // namespace hipconform::testing
