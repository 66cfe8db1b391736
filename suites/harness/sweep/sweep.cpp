#include "suites/harness/sweep/sweep.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "base/text.hpp"
#include "suites/harness/sweep/layout.hpp"

namespace hipconform {

bool Sweep::is_defined_for(WordSpan operands) const {
  try {
    golden_results(*this, operands);
    return true;
  } catch (const std::domain_error&) {
    return false;
  }
}

OptionsByVendor at_optimisation_level(int level) {
  // NVRTC has no levels of its own, so there they apply to the assembler.
  OptionsByVendor options{.amd = {fmt::format("-O{}", level)},
                          .nvidia = {fmt::format("--ptxas-options=-O{}", level)}};
  // Only the optimiser finds out that a kernel makes no host call. Without this attribute, HIP
  // refuses to launch it on a GPU that has no PCIe atomics, as in many virtual machines.
  if (level == 0)
    options.amd.insert(options.amd.end(),
                       {"-Xclang", "-default-function-attr", "-Xclang", "amdgpu-no-hostcall-ptr"});
  return options;
}

Sweep sweep_of(std::string expression, Oracle oracle, InputSet inputs) {
  std::vector<Oracle> oracles;
  oracles.push_back(std::move(oracle));
  return sweep_of(std::move(expression), std::move(oracles), std::move(inputs));
}

Sweep sweep_of(std::string expression, std::vector<Oracle> oracles, InputSet inputs) {
  Signature signature{.operands = oracles.front().golden().operands};
  for (const Oracle& oracle : oracles) signature.results.push_back(oracle.golden().result);
  return {std::move(expression), std::move(signature), std::move(oracles), std::move(inputs)};
}

Sweep in_lanes(Sweep sweep, unsigned lanes, std::optional<Signature> signature) {
  sweep.lanes = lanes;
  if (signature) {
    sweep.signature = std::move(*signature);
    return sweep;
  }
  for (ValueType& result : sweep.signature.results) result = type::vector_of(result, lanes);
  for (ValueType& operand : sweep.signature.operands) operand = type::vector_of(operand, lanes);
  return sweep;
}

Sweep shown_as(std::string shown, Sweep sweep) {
  sweep.shown = std::move(shown);
  return sweep;
}

std::string call_of(const std::string& name, const Oracle& oracle) {
  return name + "(" + std::string("a, b, c, d", 3 * oracle.golden().operands.size() - 2) + ")";
}

std::string function_type(const Signature& signature) {
  std::string parameters = spelling_of(signature.operands);
  for (const ValueType& stored : std::span(signature.results).subspan(1)) {
    parameters += fmt::format(", {}*", stored.spelling);
  }
  return fmt::format("{}({})", signature.results.front().spelling, parameters);
}

PackedValues golden_results(const Sweep& sweep, WordSpan operands) {
  const numeric::DefaultFloatMode mode;
  const SweepLayout layout(sweep);
  PackedValues results(word_count(sweep.signature.results));
  for (const ResultField& field : layout.fields) {
    const Bits value =
        sweep.oracles[field.result].golden().value(layout.unpack(field.lane, operands));
    add_bits(results, field.offset, value);
  }
  return results;
}

Bits golden_value(const Sweep& sweep, const Operands& operands) {
  return bits_at(golden_results(sweep, pack(sweep.signature.operands, operands)), 0,
                 sweep.signature.results.front().bits());
}

std::string show_case(const Sweep& sweep, WordSpan operands) {
  const std::string& text = sweep.shown.empty() ? sweep.expression : sweep.shown;
  const std::vector<std::string> values = show_values(sweep.signature.operands, operands);
  std::string shown;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto k = static_cast<std::size_t>(text[i] - 'a');
    const bool alone =
        (i == 0 || !is_name_character(text[i - 1])) && !is_name_character(text[i + 1]);
    if (alone && k < values.size()) {
      shown += values[k];
    } else {
      shown += text[i];
    }
  }
  return shown;
}

std::string operand_declarations(const Signature& signature,
                                 const std::function<std::string(std::size_t)>& value) {
  std::string text;
  for (std::size_t k = 0; k < signature.operands.size(); ++k) {
    text += fmt::format("{} {} = {}; ", signature.operands[k].spelling, "abcd"[k], value(k));
  }
  return text;
}

}  // namespace hipconform
