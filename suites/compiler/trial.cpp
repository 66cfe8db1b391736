#include "suites/compiler/trial.hpp"

#include <algorithm>
#include <cstring>

#include "suites/harness/device/buffer.hpp"
#include "suites/harness/sweep/case_judge.hpp"
#include "suites/harness/sweep/expression_sweep.hpp"
#include "suites/harness/sweep/kernel.hpp"
#include "suites/harness/sweep/single_cases.hpp"
#include "suites/numeric/expression/generator.hpp"

namespace hipconform::compiler {
namespace {

using expression::Instance;

// Few enough for one call of the compiler.
constexpr std::size_t reductions_at_once = 12;
// A smaller expression often fails on other operands only.
constexpr std::size_t further_cases = 1024;

std::vector<Bits> device_values(const Sweep& sweep, const std::vector<Operands>& cases,
                                Session& session, std::size_t program) {
  PackedValues words;
  for (const Operands& x : cases)
    std::ranges::copy(pack(sweep.signature.operands, x), std::back_inserter(words));
  const Buffer<std::uint32_t> operands(session.device(), words);
  const std::vector<std::byte> stored = CasesLaunch(sweep, session, program, operands.address(),
                                                    static_cast<std::uint32_t>(cases.size()))
                                            .results();
  const std::size_t bytes = SweepLayout(sweep).result_bytes;
  std::vector<Bits> values(cases.size());
  for (std::size_t i = 0; i < cases.size(); ++i) std::memcpy(&values[i], &stored[i * bytes], bytes);
  return values;
}

std::optional<Fault> first_fault(const expression::Expression& expression,
                                 const std::vector<Operands>& cases, Session& session,
                                 std::size_t program) {
  for (const WrongResult& wrong : wrong_results(sweep_of(expression), cases, session, program)) {
    if (wrong.is_certain) return Fault{Instance{expression, wrong.operands}, wrong.actual};
  }
  return std::nullopt;
}

// Says whether it found one, whose program then takes the place of `program`.
bool take_smaller_expression(Fault& fault, Session& session, std::size_t& program) {
  const std::vector<Instance> reductions = reductions_of(fault.instance);
  for (std::size_t first = 0; first < reductions.size(); first += reductions_at_once) {
    const auto some = std::span(reductions)
                          .subspan(first, std::min(reductions_at_once, reductions.size() - first));
    std::vector<Program> programs;
    for (const Instance& one : some)
      programs.push_back(program_of(sweep_of(one.expression), session.platform().vendor));
    const std::size_t first_program = session.build(programs);
    for (std::size_t k = 0; k < some.size(); ++k) {
      if (!session.program(first_program + k).built) continue;
      Random random(1);
      std::vector<Operands> cases = draw_defined_cases(some[k].expression, further_cases, random);
      cases.insert(cases.begin(), some[k].operands);
      if (std::optional<Fault> smaller =
              first_fault(some[k].expression, cases, session, first_program + k)) {
        fault = std::move(*smaller);
        program = first_program + k;
        return true;
      }
    }
  }
  return false;
}

}  // namespace

std::vector<WrongResult> wrong_results(const Sweep& sweep, const std::vector<Operands>& cases,
                                       Session& session, std::size_t program) {
  if (cases.empty()) return {};
  const GoldenFunction& golden = sweep.oracles.front().golden();
  CaseJudge judge(sweep, standard_of(session.platform()));
  const auto is_right = [&](const Operands& x, Bits actual) {
    return actual == golden.value(x) ||
           judge.is_right(pack(golden.operands, x), pack({golden.result}, {actual}));
  };
  const std::vector<Bits> values = device_values(sweep, cases, session, program);
  std::vector<WrongResult> wrong;
  std::vector<Operands> wrong_cases;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (is_right(cases[i], values[i])) continue;
    wrong.push_back({cases[i], values[i], true});
    wrong_cases.push_back(cases[i]);
  }

  Emulation* emulation = session.device().emulation();
  if (emulation == nullptr || wrong.empty()) return wrong;
  for (const Slack slack : other_slacks) {
    emulation->set_slack(slack);
    const std::vector<Bits> again = device_values(sweep, wrong_cases, session, program);
    for (std::size_t i = 0; i < wrong.size(); ++i)
      wrong[i].is_certain &= !is_right(wrong_cases[i], again[i]);
  }
  emulation->set_slack({});
  return wrong;
}

Fault shrunk(Fault fault, Session& session, std::size_t program) {
  while (take_smaller_expression(fault, session, program)) {
  }
  while (std::optional<Fault> simpler = first_fault(
             fault.instance.expression, simpler_cases(fault.instance), session, program)) {
    fault = std::move(*simpler);
  }
  return fault;
}

}  // namespace hipconform::compiler
