#include "runner/repro/repro.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "base/text_template.hpp"
#include "embedded/repro_files.hpp"
#include "suites/harness/sweep/acceptor.hpp"
#include "suites/harness/sweep/layout.hpp"

namespace hipconform {
namespace {

TextTemplate program_source() {
  return TextTemplate(embedded_text(repro_files(), "program.hip.in"));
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
  std::string operands = operand_declarations(sweep.signature, [&](std::size_t k) {
    return fmt::format("same_bits<{}>(data[{}])", sweep.signature.operands[k].spelling, k);
  });
  operands.pop_back();
  return program_source().section("kernel", {{"NAME", name},
                                             {"OPERANDS", operands},
                                             {"RESULT", spelling_of(sweep.signature.results)},
                                             {"EXPRESSION", sweep.expression}});
}

std::string case_row(const Sweep& sweep, const std::string& kernel_name,
                     const PackedValues& operands) {
  const std::vector<ValueType>& results = sweep.signature.results;
  const PackedValues expected = golden_results(sweep, operands);
  return fmt::format("    {{{}, {{{}}}, {}, R\"~({} = {})~\"}},\n", kernel_name,
                     joined(hex_values(sweep.signature.operands, operands), ", "),
                     hex_values(results, expected).front(), show_case(sweep, operands),
                     show_values(results, expected).front());
}

// The first few of each trait, such as tie or overflow, in a sample of the quick inputs.
std::vector<PackedValues> sample_cases(const Sweep& sweep) {
  constexpr unsigned per_trait = 4;
  constexpr unsigned sample = 4096;
  const numeric::DefaultFloatMode mode;
  const std::vector<Grid> grids = sweep.inputs.make(Depth::quick, 1).grids;
  const SweepLayout layout(sweep);
  Random random(1);
  std::map<numeric::Trait, unsigned> counts;
  std::vector<PackedValues> cases;
  std::vector<Words> lanes(sweep.lanes);  // Each case moves on to the next lane of the next.
  for (unsigned i = 0; i < sample; ++i) {
    const Grid& grid = grids[i % grids.size()];
    const Operands row = grid.row(random() % grid.rows);
    const Operands operands =
        combine({row}, {grid.columns[random() % grid.columns.size()]}).front();
    if (++counts[sweep.oracles.front().golden().reference(operands).trait] > per_trait) continue;
    std::ranges::rotate(lanes, lanes.end() - 1);
    lanes.front() = to_words(sweep.lane_operands(), operands);
    PackedValues& packed = cases.emplace_back(layout.operand_words);
    for (unsigned lane = 0; lane < sweep.lanes; ++lane) layout.pack(lane, lanes[lane], packed);
  }
  return cases;
}

Equivalence equivalence_of(const Sweep& sweep) {
  return sweep.oracles.front().golden().equivalence;
}

std::string comparison(const Sweep& sweep) {
  const ValueType& type = sweep.signature.results.front();
  const std::optional<EquivalenceClass> equal = equivalence_class(type, equivalence_of(sweep));
  if (!equal) return program_source().section("identical");
  const auto hex = [](Bits bits) { return fmt::format("{:#x}", bits); };
  return program_source().section("equivalent",
                                  {{"EQUIVALENCE", equivalence_of(sweep) == Equivalence::any_nan
                                                       ? "Any NaN will do for another."
                                                       : "A zero may have either sign."},
                                   {"BITS", std::to_string(type.bits())},
                                   {"LANE_BITS", std::to_string(type.lane_bits)},
                                   {"LANE", hex(numeric::low_bits(type.lane_bits))},
                                   {"MASK", hex(equal->members.mask)},
                                   {"LOWEST", hex(equal->members.lowest)},
                                   {"HIGHEST", hex(equal->members.highest)}});
}

bool permits_other_values(const Oracle& oracle) {
  return std::holds_alternative<Within>(oracle.kind) ||
         permitted_values(oracle, Profile::portable).size() > 1;
}

void require_narrow_types(const Check& check) {
  const auto& [results, operands] = check.sweeps.front().signature;
  const auto is_wide = [](const ValueType& type) { return type.bits() > 64; };
  if (results.size() > 1 || is_wide(results.front()) || std::ranges::any_of(operands, is_wide)) {
    throw InputError(
        check.id + " has several results or a type of more than 64 bits, which repro cannot show");
  }
}

// Whether `expression` has a name that `code` may define.
bool uses_a_name_of(std::string expression, std::string_view code) {
  std::ranges::replace_if(
      expression, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; }, ' ');
  return std::ranges::any_of(split(expression, " "), [&](std::string_view name) {
    return name == "hc" ||
           (name.size() > 1 && code.find(fmt::format(" {}(", name)) != std::string_view::npos);
  });
}

bool takes_the_same_operands(const Sweep& a, const Sweep& b) {
  const auto types = [](const Sweep& sweep) {
    std::string names = key_of(sweep.signature.results.front());
    for (const ValueType& type : sweep.signature.operands) names += " " + key_of(type);
    return names;
  };
  return types(a) == types(b) && equivalence_of(a) == equivalence_of(b);
}

}  // namespace

std::string repro_program(const Check& check, const std::optional<PackedValues>& operands) {
  require_narrow_types(check);
  const Sweep& first = check.sweeps.front();
  std::string kernels;
  std::string cases;
  bool needs_support = false;
  bool other_values_permitted = false;
  for (const Sweep& sweep : check.sweeps) {
    if (!takes_the_same_operands(sweep, first)) continue;
    const std::string name = fmt::format("kernel{}", &sweep - &first + 1);
    kernels += (kernels.empty() ? "" : "\n") + kernel(sweep, name);
    for (const PackedValues& one :
         operands ? std::vector<PackedValues>{*operands} : sample_cases(sweep)) {
      cases += case_row(sweep, name, one);
    }
    needs_support |= uses_a_name_of(sweep.expression, first.support);
    other_values_permitted |= permits_other_values(sweep.oracles.front());
  }

  std::string options;
  for (const std::string& option : first.options.amd) options += " " + option;
  std::string includes;
  for (const Header* header : check.needs.headers) {
    if (header->not_for_hiprtc.empty()) includes += include_line(*header, {});
  }
  return program_source().head(
      {{"ID", check.id},
       {"RULE", comment(fmt::format("Rule: {}. Basis: {}.", check.rule.text, check.rule.basis))},
       {"OPTIONS", options},
       {"INCLUDES", includes},
       {"SUPPORT",
        needs_support ? program_source().section("support", {{"CODE", first.support}}) : ""},
       {"KERNELS", kernels},
       {"CASES", cases},
       {"COMPARISON", comparison(first)},
       {"IF_DIFFERENT",
        other_values_permitted ? "differs; see the rule for how far it may" : "WRONG"},
       {"STATUS_IF_DIFFERENT", other_values_permitted ? "0" : "1"}});
}

}  // namespace hipconform
