#include "runner/repro/repro.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <utility>

#include "reports/io/embedded.hpp"
#include "reports/io/split.hpp"
#include "reports/model/text.hpp"
#include "suites/sweep/kernel.hpp"

namespace hipconform {

std::span<const EmbeddedFile> repro_files();

namespace {

// The template with each @NAME@ replaced.
std::string filled(std::string_view file, const std::map<std::string_view, std::string>& values) {
  const std::string pattern = embedded_text(repro_files(), file);
  std::string text;
  bool is_name = false;
  for (const std::string_view piece : split(pattern, "@")) {
    text += is_name ? values.at(piece) : piece;
    is_name = !is_name;
  }
  return text;
}

std::string comment(const std::string& text) {
  constexpr std::size_t width = 100;
  std::string lines;
  std::string line = "//";
  for (const std::string_view word : split(text, " ")) {
    if (line.size() + 1 + word.size() > width) lines += std::exchange(line, "//") + '\n';
    line += fmt::format(" {}", word);
  }
  return lines + line;
}

std::string kernel(const Sweep& sweep, const std::string& name) {
  std::string operands;
  for (std::size_t k = 0; k < sweep.signature.operands.size(); ++k) {
    operands += fmt::format("  {0} {1} = same_bits<{0}>(data[{2}]);\n",
                            sweep.signature.operands[k].spelling, "abcd"[k], k);
  }
  return filled("kernel.hip.in", {{"NAME", name},
                                  {"OPERANDS", operands},
                                  {"RESULT", std::string(sweep.signature.result.spelling)},
                                  {"EXPRESSION", sweep.expression}});
}

std::string case_row(const Sweep& sweep, const std::string& kernel_name, const Operands& operands) {
  std::string bits;
  for (std::size_t k = 0; k < sweep.signature.operands.size(); ++k) {
    bits += (k == 0 ? "" : ", ") + hex_bits(operands.at(k), sweep.signature.operands[k].bits());
  }
  const ValueType& result = sweep.signature.result;
  const Bits expected = golden_value(sweep, operands);
  return fmt::format("    {{{}, {{{}}}, {}, R\"~({} = {})~\"}},\n", kernel_name, bits,
                     hex_bits(expected, result.bits()), show_case(sweep, operands),
                     show_value(result, expected));
}

// The first few of each trait, such as tie or overflow, in a sample of the quick inputs.
std::vector<Operands> telling_cases(const Sweep& sweep) {
  constexpr unsigned per_trait = 4;
  constexpr unsigned sample = 4096;
  const golden::DefaultFloatMode mode;
  const std::vector<Grid> grids = sweep.inputs.make(Depth::quick, 1).grids;
  const std::vector<ValueType>& types = sweep.rule.signature.operands;
  Random random(1);
  std::map<golden::Trait, unsigned> counts;
  std::vector<Operands> cases;
  Words other_lane{};
  for (unsigned i = 0; i < sample; ++i) {
    const Grid& grid = grids[i % grids.size()];
    const Operands row = grid.row(random() % grid.rows);
    const Operands operands =
        combine({row}, {grid.columns[random() % grid.columns.size()]}).front();
    if (++counts[sweep.rule.plain(operands).trait] > per_trait) continue;
    const Words lane = to_words(types, operands);
    cases.push_back(from_words(sweep.signature.operands, pack_lanes(sweep, lane, other_lane)));
    other_lane = lane;
  }
  return cases;
}

std::string judge(const Sweep& sweep) {
  if (sweep.rule.freedom == Freedom::none) return filled("exact.hip.in", {});
  const ValueType& type = sweep.signature.result;
  const golden::FloatFormat format = type.float_format();
  const bool nan = sweep.rule.freedom == Freedom::any_nan;
  return filled("free.hip.in",
                {{"FREEDOM", nan ? "Any NaN will do for another." : "A zero may have either sign."},
                 {"BITS", std::to_string(type.bits())},
                 {"LANE_BITS", std::to_string(type.lane_bits)},
                 {"LANE", fmt::format("{:#x}", golden::low_bits(type.lane_bits))},
                 {"MAGNITUDE", fmt::format("{:#x}", format.sign() - 1)},
                 {"IS_FREE", nan ? fmt::format("> {:#x}", format.infinity()) : "== 0"}});
}

// Whether `expression` has a name that `code` may define.
bool draws_on(std::string expression, std::string_view code) {
  std::ranges::replace_if(
      expression, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; }, ' ');
  return std::ranges::any_of(split(expression, " "), [&](std::string_view name) {
    return name == "hc" ||
           (name.size() > 1 && code.find(fmt::format(" {}(", name)) != std::string_view::npos);
  });
}

bool takes_the_same_operands(const Sweep& a, const Sweep& b) {
  const auto types = [](const Sweep& sweep) {
    std::string names = short_name(sweep.signature.result);
    for (const ValueType& type : sweep.signature.operands) names += short_name(type);
    return names;
  };
  return types(a) == types(b) && a.rule.freedom == b.rule.freedom;
}

}  // namespace

std::string repro_program(const Check& check, const std::optional<Operands>& operands) {
  const Sweep& first = check.sweeps.front();
  const Program program = check.programs(Platform{.processor = "gfx1100"}).front();
  const std::string support(support_in(program));

  std::string kernels;
  std::string cases;
  bool needs_support = false;
  bool has_leeway = false;
  for (const Sweep& sweep : check.sweeps) {
    if (!takes_the_same_operands(sweep, first)) continue;
    const std::string name = fmt::format("kernel{}", &sweep - &first + 1);
    kernels += (kernels.empty() ? "" : "\n") + kernel(sweep, name);
    for (const Operands& one : operands ? std::vector{*operands} : telling_cases(sweep)) {
      cases += case_row(sweep, name, one);
    }
    needs_support |= draws_on(sweep.expression, support);
    has_leeway |= sweep.rule.tolerance || sweep.rule.fusion == Fusion::permitted;
  }

  std::string options;
  for (const std::string& option : program.options) options += " " + option;
  return filled(
      "program.hip.in",
      {{"ID", check.id},
       {"RULE", comment(fmt::format("Rule: {}. Basis: {}.", check.rule.text, check.rule.basis))},
       {"OPTIONS", options},
       {"SUPPORT", needs_support ? filled("support.hip.in", {{"CODE", support}}) : ""},
       {"KERNELS", kernels},
       {"CASES", cases},
       {"JUDGE", judge(first)},
       {"IF_DIFFERENT", has_leeway ? "differs; see the rule for how far it may" : "WRONG"},
       {"STATUS_IF_DIFFERENT", has_leeway ? "0" : "1"}});
}

}  // namespace hipconform
