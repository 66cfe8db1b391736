#include "suites/harness/result_types.hpp"

#include <fmt/core.h>

#include <memory>

#include "base/text.hpp"
#include "base/text_template.hpp"
#include "embedded/harness_files.hpp"
#include "suites/harness/assertions.hpp"

namespace hipconform {
namespace {

struct Call {
  Needs needs;
  std::string expression;
  std::vector<ValueType> operands;
  std::vector<std::string> results;
};

TextTemplate source() { return TextTemplate(embedded_text(harness_files(), "assertions.hip")); }

void add_assertion(const Call& call, AssertionGroup& group) {
  const std::string name =
      fmt::format("{}_{}", hashed_name("type", call.expression + spelling_of(call.operands)),
                  group.assertions.size());
  std::vector<std::string> operands(Operands().size(), "0");
  for (std::size_t k = 0; k < call.operands.size(); ++k)
    operands[k] = fmt::format("hc::variable<{}>()", call.operands[k].spelling);
  group.declarations += source().section(
      "result type",
      {{"NAME", name}, {"EXPRESSION", call.expression}, {"OPERANDS", joined(operands, ", ")}});
  std::vector<std::string> tests = call.results;
  for (std::string& test : tests) test = fmt::format("hc::gives<{}, decltype({}())>", test, name);
  group.assertions.push_back(
      {joined(tests, " || "),
       fmt::format("the type of {} on ({}) is not {}", call.expression, spelling_of(call.operands),
                   joined(call.results, " or "))});
}

}  // namespace

Check result_types_check(std::span<const Check> checks, const PermittedTypes& permitted) {
  const auto calls = std::make_shared<std::vector<Call>>();
  for (const Check& check : checks) {
    // What a sweep wraps in the harness's own code has the type that the harness gives it.
    if (check.sweeps.empty() || check.sweeps[0].expression.find("hc::") != std::string::npos)
      continue;
    const auto& [results, operands] = check.sweeps[0].signature;
    const auto listed = permitted.find(check.id);
    calls->push_back({check.needs, check.sweeps[0].expression, operands,
                      listed != permitted.end() ? listed->second
                                                : std::vector{std::string(results[0].spelling)}});
    calls->back().needs.voided_by = {};  // No flag for arithmetic changes a type.
  }
  const auto groups = [calls](const Platform& platform) {
    AssertionGroup group{Mismatch::wrong_type};
    for (const Call& call : *calls) {
      if (!unmet_need(call.needs, platform)) add_assertion(call, group);
    }
    return std::vector{group};
  };
  Check check =
      assertion_check({"each function and operator gives the documented type", "HIP, CUDA"}, groups,
                      source().section("result types"));
  check.min_cases = [groups](const Platform& platform) {
    return groups(platform).front().assertions.size();
  };
  check.voided_by({Relaxation::removed_declarations});
  check.procedure_mutants = {false_assertion()};
  return check;
}

}  // namespace hipconform
