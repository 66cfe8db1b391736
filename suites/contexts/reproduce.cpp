// A stand-alone program for one call of a value function in one context.
#include <fmt/format.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/text_template.hpp"
#include "embedded/contexts_files.hpp"
#include "suites/contexts/contexts.hpp"
#include "suites/contexts/value_kernels.hpp"
#include "suites/harness/sweep/kernel.hpp"
#include "suites/harness/sweep/layout.hpp"
#include "suites/harness/sweep/operands.hpp"

namespace hipconform::contexts {
namespace {

TextTemplate repro_source() {
  return TextTemplate(embedded_text(contexts_files(), "reproduce.hip.in"));
}

std::string hex_list(WordSpan words) { return fmt::format("{:#x}", fmt::join(words, ", ")); }

// A kernel that makes the call, and how the host runs it.
struct Context {
  std::string description;
  std::string kernel;
  unsigned cases = 1;
  std::string launch = repro_source().section("launch");
};

Context with_constants(const SweepCase& one, const Example& example, Depth depth) {
  for (const ConstantCall& call : constant_calls(*one.sweep, depth)) {
    if (example.text.find(" " + call.description + ",") != std::string::npos &&
        call.applied_to(one.operands) == one.operands) {
      return {call.description,
              repro_source().section("one thread", {{"WORDS", words_of(call, 0)}})};
    }
  }
  refuse_example(&example);
}

Context in_loop(const SweepCase& one) {
  constexpr unsigned trips = 16;
  PackedValues cases;
  for (unsigned k = 0; k < trips; ++k)
    cases.insert(cases.end(), one.operands.begin(), one.operands.end());
  Substitutions values;
  add_arrays(*one.sweep, values);
  return {"in a loop", repro_source().section("loop", values), trips,
          repro_source().section("launch of a loop",
                                 {{"ARRAYS", hex_list(as_arrays(*one.sweep, cases))}})};
}

Context context_of(const SweepCase& one, const Example& example, Depth depth) {
  const auto is = [&](Mismatch mismatch) { return example.mismatch_class == name_of(mismatch); };
  if (is(Mismatch::with_constants)) return with_constants(one, example, depth);
  if (is(Mismatch::in_loop)) return in_loop(one);
  if (is(Mismatch::with_uniform_operands))
    return {"with the same operands in all lanes", repro_source().section("uniform")};
  if (is(Mismatch::unoptimised)) return {"at -O0", repro_source().section("uniform")};
  return {"under divergence in a large block", repro_source().section("many threads"), 1024};
}

}  // namespace

Reproduction reproduce(const std::vector<Sweep>& sweeps, const Example* example,
                       const Platform& platform) {
  if (example == nullptr || example->inputs.empty())
    throw InputError("a check of contexts needs a wrong result from a report: pass --report FILE");
  const SweepCase one = case_of(*example, sweeps);
  Sweep sweep = *one.sweep;
  if (example->mismatch_class == name_of(Mismatch::unoptimised))
    sweep.options = at_optimisation_level(0);
  const Context context = context_of(one, *example, platform.settings.depth);

  Program program = context_program(sweep, platform);
  program.own = subject_source(sweep, "repro") +
                repro_source().head({{"CONTEXT", context.description}}) + context.kernel;
  const ValueType& result = sweep.signature.results.front();
  const PackedValues right = golden_results(sweep, one.operands);
  // Where other results than the golden one may be right, only the reported one is surely wrong.
  const bool is_exact = std::holds_alternative<Exactly>(sweep.oracles.front().kind) &&
                        sweep.oracles.front().golden().equivalence == Equivalence::identical;
  const PackedValues reported =
      parse_value({"", type::u32.format, result.words()}, example->actual);
  return {
      .programs = {program},
      .kernel = "in_context",
      .host = repro_source().section(
          "host",
          {{"CASES", std::to_string(context.cases)},
           {"OPERANDS", hex_list(one.operands)},
           {"UNIT", SweepLayout(sweep).result_bytes == 2 ? "unsigned short" : "unsigned"},
           {"UNITS", std::to_string(right.size())},
           {"LAUNCH", context.launch},
           {"RIGHT", hex_list(right)},
           {"IS_WRONG",
            is_exact
                ? "true"
                : fmt::format("(actual == blank[0] || std::set<Bits>{{{}}}.count(actual) != 0)",
                              hex_list(reported))},
           {"TEXT", string_literal(show_case(sweep, one.operands) + " " + context.description)}})};
}

}  // namespace hipconform::contexts
