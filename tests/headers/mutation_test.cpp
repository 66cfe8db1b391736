#include <gmock/gmock.h>

#include <set>

#include "base/errors.hpp"
#include "runner/mutation/mutant.hpp"
#include "tests/support/matchers.hpp"

namespace hipconform::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::ThrowsMessage;

std::string mutated(const std::string& edit) {
  const std::string list = "file reference/half_conversions.h\nmutant id fault\n" + edit;
  return mutated_files(parse_mutants(list, "list").at(0)).begin()->second;
}

Outcome mutate(const Sandbox& sandbox, const Arguments& arguments) {
  return sandbox.run(Arguments{"mutate", "--rocm", test_rocm()} + arguments);
}

TEST(MutantList, EveryShippedMutantFitsTheHeadersAndNamesACheck) {
  const std::vector<Mutant> mutants = shipped_mutants();
  EXPECT_GE(mutants.size(), 100U);
  for (const Mutant& mutant : mutants) {
    EXPECT_NE(catalogue().find(mutant.check), nullptr) << mutant.origin;
    EXPECT_NO_THROW(mutated_files(mutant));
  }
}

TEST(MutantList, EveryCheckHasAMutantOrTheManualSaysWhyNot) {
  std::set<std::string> with_mutant;
  for (const Mutant& mutant : shipped_mutants()) with_mutant.insert(mutant.check);
  const std::string manual = read_file(HIP_CONFORM_SOURCE_DIR "/docs/mutation.md", 1 << 20);
  for (const Check& check : catalogue().checks()) {
    std::set<std::size_t> programs;
    for (const GenericMutant& mutant : generic_mutants_of(check, {}, Vendor::amd))
      programs.insert(mutant.program);
    EXPECT_GE(programs.size(), check.sweeps.size())
        << "a sweep of " << check.id << " has no mutant";
    if (programs.empty() && !with_mutant.contains(check.id)) {
      EXPECT_THAT(manual, HasSubstr("`" + check.id + "`"));
    }
  }
}

TEST(MutantList, AnEditFollowsItsAnchorWhateverTheSpacing) {
  const std::string text = mutated("after __high2half (__half2 a)\r\nreplace a . y\nwith b\\nc\n");
  EXPECT_THAT(text, HasSubstr("__high2half(__half2 a) { return b\nc; }"));
  EXPECT_THAT(text, HasSubstr("{a.y, a.y}"));
}

TEST(MutantList, MistakesAreNamedWithTheirLine) {
  for (const auto& [edit, message] : std::vector<std::pair<std::string, std::string>>{
           {"replace a.y\nwith a.x", "list:2: reference/half_conversions.h has 'a.y' more than"},
           {"replace no such text\nwith", "list:2: reference/half_conversions.h has no 'no such"},
           {"file other.h\nreplace a\nwith b", "list:2: the reference set has no hip/other.h"},
           {"replace a\nreplace b", "list:4: 'with' must follow 'replace'"},
           {"replace a", "list:3: the last edit has no 'with'"},
           {"swap a b", "list:3: unknown keyword 'swap'"},
           {"", "list:2: this mutant changes nothing"},
       }) {
    EXPECT_THAT([&text = edit] { mutated(text); }, ThrowsMessage<InputError>(HasSubstr(message)));
  }
}

TEST(MutationRun, ASeededSampleIsCaught) {
  const Outcome outcome = mutate({}, {"--sample", "34", "--seed", "1", "--depth", "quick"});
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  // The reference headers lack the math library and some types, so six of these do not apply.
  EXPECT_THAT(outcome.out, HasSubstr("34 mutants: 28 caught at quick depth"));
}

TEST(MutationRun, OnlyWrongResultsInItsOwnCheckCatchAMutant) {
  const Sandbox sandbox;
  const Outcome outcome = mutate(sandbox, {sandbox.write("list", R"(
    file reference/half_conversions.h
    mutant fp16/__half2int_rz a fault in another function
      after int __half2int_rn(
      replace ::rn
      with ::rz
    mutant fp16/__half2int_rd the function is gone
      replace __half2int_rd
      with __half2int_down
    mutant fp16/__half2int_ru a syntax error
      replace __half2int_ru
      with ?
  )")});
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("MISSED      fp16/__half2int_rz"));
  EXPECT_THAT(outcome.out,
              HasSubstr("0 caught at quick depth, 0 at exhaustive depth, 1 missed, 2 broken"));
}

TEST(MutationRun, AMutantThatOnlyBreaksTheHostBuildIsBroken) {
  const Sandbox sandbox;
  const Outcome outcome = mutate(sandbox, {sandbox.write("list", R"(
    file hip_gl_interop.h
    mutant interop/hipGLDeviceList the name is gone
      replace hipGLDeviceListAll
      with hipGLDeviceListEvery
  )")});
  EXPECT_THAT(outcome, gives(1, "BROKEN      interop/hipGLDeviceList"));
}

// With ROCm's own headers, __half2int_rn fails anyway, and there is no __fadd_rz.
TEST(MutationRun, GenericMutantsOfEachKindAreCaughtWithAnyHeaders) {
  const Outcome outcome = mutate(
      {}, Arguments{"--headers", "vendor"} +
              filters({"fp16/h2exp2", "fp16/__half2int_rn", "rounding/__fadd_rz", "warp/__ballot",
                       "contexts/fp16.__h???", "contexts/warp.__any", "contexts/largest_grid_y"}));
  EXPECT_THAT(outcome, gives(0, "0 missed, 0 broken"));
  for (const char* line :
       {"quick       fp16/h2exp2  one wrong input",
        "quick       fp16/h2exp2  the first value past the bound",
        "quick       fp16/h2exp2  swapped lanes",
        "quick       fp16/h2exp2  subnormal results flushed", "11265 cases against 11264",
        "n/a         rounding/__fadd_rz", "quick       warp/__ballot",
        "quick       contexts/warp.__any", "quick       contexts/largest_grid_y"}) {
    EXPECT_THAT(outcome.out, HasSubstr(line));
  }
}

TEST(MutationRun, ACheckThatFailsAnywayIsNoEvidence) {
  // The rules do not follow this flag of Clang's front end, under which a NaN goes unnoticed.
  const Outcome outcome =
      mutate({}, {"--filter", "fp16/__half2int_rn", "--option=-Xclang -menable-no-nans"});
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr("ends in fail with no fault planted"));
  EXPECT_THAT(outcome.out, Not(HasSubstr("caught")));
}

}  // namespace
}  // namespace hipconform::testing
