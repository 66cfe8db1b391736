// Checks of random expressions. Each has a fixed number of them, so its id and its count of cases
// do not depend on the seed.
#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "suites/compiler/compiler.hpp"
#include "suites/compiler/trial.hpp"
#include "suites/harness/sweep/expression_sweep.hpp"
#include "suites/harness/sweep/kernel.hpp"
#include "suites/harness/tally.hpp"
#include "suites/numeric/expression/generator.hpp"
#include "suites/numeric/expression/text.hpp"

namespace hipconform::compiler {
namespace {

using expression::Expression;

const Rule as_generated{
    "each expression that the seed generates has the value that C++ gives it, wherever that is "
    "defined",
    "C++, IEEE 754"};

constexpr unsigned integer_checks = 24;
constexpr unsigned floating_checks = 8;
constexpr std::size_t cases_per_expression = 2048;

std::size_t expressions_per_check(Depth depth) {
  if (depth == Depth::quick) return 4;
  return depth == Depth::exhaustive ? 64 : 1024;
}

struct Series {
  bool with_floating_point;
  unsigned number;

  // A greater depth has the same expressions first, and then more.
  std::vector<Expression> expressions(const RunSettings& settings) const {
    Random random(scrambled(settings.seed) + 2 * number + (with_floating_point ? 1 : 0));
    std::vector<Expression> all;
    while (all.size() < expressions_per_check(settings.depth))
      all.push_back(expression::generate(random, with_floating_point));
    return all;
  }
};

Example example_of(const Fault& fault) {
  const auto& [expression, operands] = fault.instance;
  const Sweep sweep = sweep_of(expression);
  const ValueType& type = expression.root.type;
  const PackedValues words = pack(expression.operands, operands);
  const Bits expected = golden_value(sweep, operands);
  return {.inputs = hex_values(expression.operands, words),
          .expected = hex_bits(expected, type.bits()),
          .actual = hex_bits(fault.actual, type.bits()),
          .text = fmt::format("{} = {}, expected {}", show_case(sweep, words),
                              show_value(type, fault.actual), show_value(type, expected)),
          .expression = declaration_of(expression)};
}

// All the wrong cases of an expression have one example, which is shrunk.
void count_wrong(const Expression& expression, const std::vector<WrongResult>& wrong,
                 Session& session, std::size_t program, Tally& tally) {
  const auto certain = std::ranges::find(wrong, true, &WrongResult::is_certain);
  const WrongResult& shown = certain == wrong.end() ? wrong.front() : *certain;
  Bits digest = 0;
  for (const WrongResult& one : wrong) {
    digest = scrambled(digest) + one.actual;
    if (!one.is_certain) tally.count_within_slack();
  }
  const auto example = [&] {
    const Fault fault{expression::Instance{expression, shown.operands}, shown.actual};
    return example_of(shown.is_certain ? shrunk(fault, session, program) : fault);
  };
  tally.count_wrong(Mismatch::value, digest, example, wrong.size());
  tally.note(
      fmt::format("{} in {}", counted(wrong.size(), "wrong case"), declaration_of(expression)));
}

CheckResult run(const Series& series, Session& session) {
  const RunSettings& settings = session.platform().settings;
  const std::vector<Expression> expressions = series.expressions(settings);
  Tally tally(expressions.size() * cases_per_expression);
  std::vector<std::pair<std::size_t, std::vector<WrongResult>>> failing;
  for (std::size_t k = 0; k < expressions.size(); ++k) {
    Random random(settings.seed + k);
    const std::vector<Operands> cases =
        draw_defined_cases(expressions[k], cases_per_expression, random);
    std::vector<WrongResult> wrong = wrong_results(sweep_of(expressions[k]), cases, session, k);
    tally.count_right(cases.size() - wrong.size());
    if (!wrong.empty()) failing.emplace_back(k, std::move(wrong));
  }
  // Only the first few become examples.
  std::ranges::stable_partition(failing, [](const auto& one) {
    return std::ranges::any_of(one.second, &WrongResult::is_certain);
  });
  for (const auto& [k, wrong] : failing) count_wrong(expressions[k], wrong, session, k, tally);
  return tally.concluded();
}

Check check_of(const Series& series) {
  Check check{.rule = as_generated, .cost = 0.3, .is_generated = true};
  if (series.with_floating_point) {
    check.needs.voided_by = loose_floating_point;
    check.needs.voided_by |= {Relaxation::inexact_division};
  }
  check.programs = [series](const Platform& platform) {
    std::vector<Program> programs;
    for (const Expression& expression : series.expressions(platform.settings))
      programs.push_back(program_of(sweep_of(expression), platform.vendor));
    return programs;
  };
  check.procedure = std::bind_front(run, series);
  check.min_cases = [](const Platform& platform) {
    return expressions_per_check(platform.settings.depth) * cases_per_expression;
  };
  check.procedure_mutants = {{"a wrong result in one thread of 64",
                              series.number % expressions_per_check(Depth::quick),
                              "if (hc::thread_x() % 64 == 5) stored.at[0] ^= 1;"}};
  return check;
}

}  // namespace

void add_generated(Suite& suite) {
  for (unsigned number = 1; number <= integer_checks; ++number)
    suite.add(fmt::format("generated.integer.{:02}", number), check_of({false, number}));
  for (unsigned number = 1; number <= floating_checks; ++number)
    suite.add(fmt::format("generated.floating.{:02}", number), check_of({true, number}));
}

}  // namespace hipconform::compiler
