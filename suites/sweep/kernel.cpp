#include "suites/sweep/kernel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "reports/io/embedded.hpp"

namespace hipconform {

std::span<const EmbeddedFile> sweep_files();

namespace {

// The function of sweep.hip that does what canonical() does.
std::string canonicaliser(const ValueRule& rule) {
  if (rule.freedom == Freedom::none) return "as_is";
  return (rule.freedom == Freedom::any_nan ? "nan_" : "zero_") + short_name(rule.signature.result);
}

std::string plane_expression(const Sweep& sweep) {
  const std::string function = canonicaliser(sweep.rule);
  if (sweep.lanes == 1) return fmt::format("hc::u64(hc::{}(bits)) >> 32 * p", function);
  const unsigned width = sweep.rule.signature.result.bits();
  return fmt::format("hc::{}(bits >> {} * p & {:#x}u)", function, width, golden::low_bits(width));
}

std::string operand_declarations(const Signature& signature) {
  std::string text;
  char name = 'a';
  unsigned word = 0;
  for (const ValueType& type : signature.operands) {
    const std::string high = type.words() == 2 ? fmt::format(", w[{}]", word + 1) : "";
    text +=
        fmt::format("{0} {1} = hc::operand<{0}>(w[{2}]{3}); ", type.spelling, name++, word, high);
    word += type.words();
  }
  return text;
}

std::string kernel_source(const Sweep& sweep, std::string_view name) {
  const SweepLayout layout(sweep);
  const ValueType& result = sweep.signature.result;
  return fmt::format(
      fmt::runtime(embedded_text(sweep_files(), "subject.hip.in")), fmt::arg("name", name),
      fmt::arg("words", layout.words), fmt::arg("planes", layout.planes),
      fmt::arg("column_size", layout.column_size), fmt::arg("stored_bits", 8 * layout.result_bytes),
      fmt::arg("operands", operand_declarations(sweep.signature)),
      fmt::arg("result", result.spelling), fmt::arg("result_bits", std::max(result.bits(), 8U)),
      fmt::arg("expression", sweep.expression), fmt::arg("plane", plane_expression(sweep)));
}

}  // namespace

SweepLayout::SweepLayout(const Sweep& sweep)
    : words(word_count(sweep.signature.operands)),
      planes(sweep.lanes * sweep.rule.signature.result.words()),
      column_size(std::bit_ceil(words + planes)),
      result_bytes(std::max(sweep.signature.result.bits() / 8, 2U)) {}

// Named by its text, so that sweeps share a kernel if and only if they can.
std::string kernel_name(const Sweep& sweep) {
  return fmt::format("hc_sweep_{:016x}", std::hash<std::string>{}(kernel_source(sweep, "")));
}

Check make_sweep_check(std::string id, std::vector<std::string> covers, Rule rule,
                       std::vector<Sweep> sweeps, std::string_view support,
                       std::vector<std::string> options) {
  Check check{.id = std::move(id), .covers = std::move(covers), .rule = std::move(rule)};
  check.programs = [sweeps, support = std::string(support),
                    options = std::move(options)](const Platform&) {
    const std::string common = embedded_text(sweep_files(), "sweep.hip") + support;
    std::vector<Program> programs;
    programs.reserve(sweeps.size());
    for (const Sweep& sweep : sweeps) {
      programs.push_back(
          {.common = common, .own = kernel_source(sweep, kernel_name(sweep)), .options = options});
    }
    return programs;
  };
  check.sweeps = std::move(sweeps);
  return check;
}

std::string support_in(const Program& program) {
  return program.common.substr(embedded_text(sweep_files(), "sweep.hip").size());
}

}  // namespace hipconform
