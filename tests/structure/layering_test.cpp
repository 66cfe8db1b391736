// Which of the product's folders may include which.
#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>

#include "base/files.hpp"
#include "base/text.hpp"

namespace hipconform {
namespace {

namespace fs = std::filesystem;
using ::testing::IsEmpty;

struct Layer {
  std::string_view folder;
  // It may include these, and all that they may. Each stands earlier in the table, so there can be
  // no cycle.
  std::vector<std::string_view> uses;
};

// Any folder of suites/ that has no row of its own is a suite.
constexpr std::string_view any_suite = "suites/*";

const std::vector<Layer> layers{
    {"base", {}},
    {"reports/model", {"base"}},
    {"reports/json", {"reports/model"}},
    {"reports/known", {"reports/json"}},
    {"reports/gate", {"reports/known"}},
    {"reports/compare", {"reports/gate"}},
    {"reports/render", {"reports/compare"}},
    {"reports/certify", {"reports/render"}},

    {"suites/api", {"base"}},
    {"suites/numeric", {"base"}},
    {"suites/numeric/inputs", {"suites/numeric"}},
    {"suites/numeric/math", {"suites/numeric"}},
    {"suites/numeric/oracles", {"suites/numeric"}},
    {"suites/numeric/expression", {"suites/numeric/inputs", "suites/numeric/math"}},
    {"suites/harness/device", {"reports/model"}},
    {"suites/harness/sweep", {"suites/harness/device", "suites/numeric/expression"}},
    {"suites/harness", {"suites/harness/sweep", "suites/api"}},
    {"suites/harness/litmus", {"suites/harness"}},
    {"suites/harness/wave", {"suites/harness"}},
    {"suites/float16", {"suites/harness", "suites/numeric/oracles"}},
    {any_suite, {"suites/harness/litmus", "suites/harness/wave", "suites/float16"}},
    {"suites", {any_suite}},

    {"runner/amdgpu", {"base"}},
    {"runner/emulator/machine", {"suites/harness/device"}},
    {"runner/emulator/memory", {"runner/emulator/machine"}},
    {"runner/emulator/operations", {"runner/emulator/machine"}},
    {"runner/emulator/decode",
     {"runner/amdgpu", "runner/emulator/memory", "runner/emulator/operations"}},
    {"runner/emulator/launch", {"runner/emulator/decode"}},
    {"runner/emulator", {"runner/emulator/launch"}},
    {"runner/gpu", {"suites/harness/device"}},
    {"runner/toolchain", {"suites/harness/device"}},
    {"runner/jit", {"runner/amdgpu", "runner/gpu", "runner/toolchain", "suites/api"}},
    {"runner/sweep", {"suites/harness"}},
    {"runner/repro", {"runner/sweep"}},
    {"runner/screen", {"runner/sweep"}},
    {"runner/user", {"reports/json", "suites/harness"}},
    {"runner/worker", {"runner/user", "runner/emulator", "runner/jit", "runner/screen"}},
    {"runner/supervisor", {"reports/compare", "runner/worker"}},
    {"runner/mutation", {"runner/supervisor"}},
    {"runner/cli", {"reports/certify", "runner/mutation", "runner/repro"}},
    {"runner/gtest", {"runner/cli", "suites"}},
    {"runner/must_pass", {"reports/gate", "runner/sweep", "suites"}},
    {"runner/main", {"runner/cli", "suites"}},
};

std::size_t row_named(std::string_view folder) {
  return std::ranges::find(layers, folder, &Layer::folder) - layers.begin();
}

// A subfolder with no row belongs to its parent. It is layers.size() if none has a row.
std::size_t row_of(fs::path folder) {
  for (; !folder.empty(); folder = folder.parent_path()) {
    if (const std::size_t row = row_named(folder.native()); row < layers.size()) return row;
    if (folder.parent_path() == "suites") return row_named(any_suite);
  }
  return layers.size();
}

bool reaches(std::size_t from, std::size_t to) {
  return from == to || std::ranges::any_of(layers[from].uses, [&](std::string_view used) {
           return row_named(used) < from && reaches(row_named(used), to);
         });
}

bool may_include(const fs::path& file, const fs::path& included) {
  if (included.parent_path() == "embedded") return true;  // The build writes these.
  const std::size_t from = row_of(file.parent_path());
  const std::size_t to = row_of(included.parent_path());
  if (from == layers.size() || to == layers.size()) return false;
  if (from == to && from == row_named(any_suite)) return *++file.begin() == *++included.begin();
  return reaches(from, to);
}

TEST(Layering, EveryIncludeIsAllowed) {
  constexpr std::string_view directive = "#include \"";
  const fs::path root = HIP_CONFORM_SOURCE_DIR;
  std::vector<std::string> forbidden;
  std::size_t seen = 0;
  for (const char* folder : {"base", "reports", "runner", "suites"}) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root / folder)) {
      const fs::path& file = entry.path();
      if (file.extension() != ".cpp" && file.extension() != ".hpp") continue;
      const fs::path name = file.lexically_relative(root);
      const std::string text = read_file(file, 1 << 20);
      for (const std::string_view line : split(text, "\n")) {
        if (!line.starts_with(directive)) continue;
        ++seen;
        if (!may_include(name, split(line, "\"")[1]))
          forbidden.push_back(name.string() + ": " + std::string(line));
      }
    }
  }
  EXPECT_THAT(forbidden, IsEmpty());
  EXPECT_GT(seen, 500);
}

TEST(Layering, TheTableForbidsWhatTheDesignDoes) {
  EXPECT_TRUE(may_include("suites/fp16/a.cpp", "suites/fp16/b.hpp"));
  EXPECT_TRUE(may_include("suites/new/a.cpp", "suites/numeric/oracles/b.hpp"));
  EXPECT_FALSE(may_include("suites/devlib/a.cpp", "suites/rounding/b.hpp"));
  EXPECT_FALSE(may_include("suites/fp16/a.cpp", "suites/catalogue.hpp"));
  EXPECT_FALSE(may_include("suites/fp16/a.cpp", "reports/render/b.hpp"));
  EXPECT_FALSE(may_include("suites/numeric/a.cpp", "reports/model/b.hpp"));
  EXPECT_FALSE(may_include("suites/numeric/a.cpp", "suites/harness/check.hpp"));
  EXPECT_FALSE(may_include("runner/worker/a.cpp", "suites/catalogue.hpp"));
  EXPECT_FALSE(may_include("runner/unlisted/a.cpp", "base/b.hpp"));
  EXPECT_FALSE(may_include("base/a.cpp", "reports/model/b.hpp"));
}

}  // namespace
}  // namespace hipconform
