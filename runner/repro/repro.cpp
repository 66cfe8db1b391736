// Chooses what to show of a result.
#include "runner/repro/repro.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "reports/model/mismatch.hpp"
#include "suites/harness/sweep/expression_sweep.hpp"
#include "suites/numeric/expression/text.hpp"

namespace hipconform {
namespace {

// The result has the expression that the check shrank the wrong one to.
Reproduction reproduce_generated(const Check& generated, const Example& example,
                                 const Platform& platform) {
  Check check{.id = generated.id};
  try {
    check.sweeps.push_back(sweep_of(expression::parse_declaration(example.expression)));
  } catch (const expression::Error& error) {
    throw InputError(
        fmt::format("the report's expression of {} is wrong: {}", generated.id, error.what()));
  }
  const Sweep& sweep = check.sweeps.front();
  return reproduce_values(check, {{&sweep, parse_case(sweep, example.inputs).operands}}, platform);
}

Reproduction missing_macros(const Check& check) {
  Program program{.bare = true};
  for (const std::string& name : check.covered_names())
    program.own += fmt::format("#ifndef {0}\n#error {0} is not defined\n#endif\n", name);
  program.own += "extern \"C\" __global__ void kernel() {}\n";
  return {Reproduction::Kind::builds, {program}};
}

// A wrong value is easier to follow than a race.
const Example* plainest_of(const CheckResult& result) {
  const auto steady = std::ranges::find_if(result.examples, [](const Example& example) {
    return example.mismatch_class != name_of(Mismatch::not_atomic);
  });
  if (steady != result.examples.end()) return &*steady;
  return result.examples.empty() ? nullptr : &result.examples.front();
}

}  // namespace

Reproduction reproduce(const Check& check, const CheckResult* result, const Platform& platform) {
  const Example* example = result != nullptr ? plainest_of(*result) : nullptr;
  if (result != nullptr && result->classes.contains(name_of(Mismatch::does_not_build))) {
    std::vector<Program> programs = programs_of(check, platform);
    std::erase_if(programs, [](const Program& program) { return program.may_be_rejected; });
    if (!programs.empty()) return {Reproduction::Kind::builds, programs};
  }
  if (!check.sweeps.empty()) {
    std::vector<SweepCase> cases;
    for (const Example& one : result != nullptr ? result->examples : std::vector<Example>())
      cases.push_back(case_of(one, check.sweeps));
    return reproduce_values(check, cases, platform);
  }
  if (check.is_generated && example == nullptr) {
    throw InputError(
        fmt::format("{} generates its expressions, so it needs a report with a wrong result: pass "
                    "--report FILE",
                    check.id));
  }
  if (check.is_generated) return reproduce_generated(check, *example, platform);
  if (example != nullptr && example->mismatch_class == name_of(Mismatch::undefined))
    return missing_macros(check);
  if (!check.reproduce) {
    throw InputError(fmt::format(
        "{} has no stand-alone form; to get its kernels, run it with --save-temps DIR", check.id));
  }
  Reproduction reproduction = check.reproduce(example, platform);
  for (Program& program : reproduction.programs) add_includes(check.needs, platform, program);
  return reproduction;
}

}  // namespace hipconform
