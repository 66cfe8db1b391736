// The compiler suite, on the compiler of ROCm 6.3.3.
#include <gmock/gmock.h>

#include "reports/json/report_json.hpp"
#include "suites/numeric/expression/text.hpp"
#include "tests/support/matchers.hpp"
#include "tests/support/product.hpp"

namespace hipconform::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

TEST(CompilerSuite, NoInputHasUndefinedBehaviour) {
  Random random(1);
  std::size_t sweeps = 0;
  for (const Check* check : catalogue().select({"compiler"})) {
    for (const Sweep& sweep : check->sweeps) {
      unsigned bits = 0;
      for (const ValueType& type : sweep.signature.operands) bits += type.bits();
      // Wider inputs are picked one by one.
      if (!sweep.inputs.admits || bits > 32) continue;
      ++sweeps;
      for (const Grid& grid : sweep.inputs.make(Depth::exhaustive, 1).grids) {
        for (int k = 0; k < 20; ++k)
          ASSERT_TRUE(sweep.inputs.admits(grid.operands_at(random() % grid.cases()))) << check->id;
      }
    }
  }
  EXPECT_GT(sweeps, 300);
}

TEST(CompilerSuite, GoldenAndReproRefuseACaseWithUndefinedBehaviour) {
  const Sandbox box;
  EXPECT_THAT(box.run({"golden", "compiler/divide.i16.i16"}, "8000 ffff\n"),
              gives(0, "0x00008000"));
  EXPECT_THAT(box.run({"golden", "compiler/divide.i16.i16"}, "1 0\n"),
              gives(2, "undefined behaviour"));
  EXPECT_THAT(box.run({"repro", "compiler/divide.i16.i16", "1", "0"}),
              gives(2, "undefined behaviour"));
}

TEST(CompilerSuite, ASeedFixesTheExpressionsAndNoSeedChangesTheCounts) {
  const Check& check = catalogue().at("compiler/generated.floating.01");
  const auto programs = [&](std::uint64_t seed) {
    return check.programs({.settings = {.seed = seed}});
  };
  EXPECT_EQ(programs(1), programs(1));
  EXPECT_NE(programs(1), programs(2));
  EXPECT_EQ(programs(1).size(), programs(2).size());
}

// With this seed the check meets ROCm's wrong division.
TEST(CompilerSuite, AFailingExpressionIsShrunkAndReproPrintsIt) {
  const Sandbox box;
  const std::string id = "compiler/generated.integer.08";
  ASSERT_EQ(box.run(on_emulator() + Arguments{"--filter", id, "--seed", "4"}).status, 1);
  Report report = box.report();
  const CheckResult result = result_of(report, id);
  EXPECT_EQ(result.compared, 4 * 2048);
  const expression::Node small =
      expression::parse_declaration(result.examples.at(0).expression).root;
  EXPECT_LE(node_count(small), 5);
  EXPECT_GT(result.notes.at(0).size(), 2 * result.examples[0].expression.size());
  const Outcome repro = box.run({"repro", id});
  EXPECT_THAT(repro.out, AllOf(HasSubstr("r0 = " + source_of(small) + ";"),
                               HasSubstr(result.examples[0].inputs.at(0))));

  report.checks[0].examples[0].expression = "int a: a; system(a)";
  box.write("odd.json", to_json_text(report));
  EXPECT_THAT(box.run({"repro", id, "--report", "odd.json"}), gives(2, "expected an operator"));
  EXPECT_THAT(box.run({"repro", "compiler/generated.floating.01"}),
              gives(2, "needs a report with a wrong result"));
}

TEST(CompilerSuite, MutantsOfEachKindOfCheckAreCaught) {
  const Sandbox box;
  const Outcome run =
      box.run(Arguments{"mutate", "--rocm", test_rocm(), "--depth", "quick"} +
              filters({"compiler/shift.u8.i8", "compiler/to_i8.f32", "compiler/generated.*.01"}));
  EXPECT_THAT(run, gives(0, "0 missed, 0 broken"));
}

}  // namespace
}  // namespace hipconform::testing
