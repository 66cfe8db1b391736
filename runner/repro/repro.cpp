#include "runner/repro/repro.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstring>
#include <map>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "base/text_template.hpp"
#include "embedded/repro_files.hpp"
#include "suites/harness/sweep/case_judge.hpp"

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

// For the command in the program's first comment.
std::string as_shell_word(const std::string& option) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::strchr("-_=+,./:", c) != nullptr;
  };
  if (std::ranges::all_of(option, is_plain)) return option;
  const std::string line = clipped(option);
  const std::vector<std::string_view> pieces = split(line, "'");
  return "'" + joined({pieces.begin(), pieces.end()}, R"('\'')") + "'";
}

std::string kernel_source(const Sweep& sweep, const std::string& name) {
  const auto& [results, operand_types] = sweep.signature;
  std::string operands =
      operand_declarations(sweep.signature, [&, &types = operand_types](std::size_t k) {
        return fmt::format("same_bits<{}>(data[{}])", types[k].spelling, k);
      });
  std::string stores = "data[0] = same_bits<Bits>(r0);";
  for (std::size_t k = 1; k < results.size(); ++k) {
    operands += fmt::format("{} r{}{{}}; ", results[k].spelling, k);
    stores += fmt::format(" data[{0}] = same_bits<Bits>(r{0});", k);
  }
  operands.pop_back();
  return program_source().section("kernel", {{"NAME", name},
                                             {"OPERANDS", operands},
                                             {"RESULT", std::string(results.front().spelling)},
                                             {"EXPRESSION", sweep.expression},
                                             {"STORES", stores}});
}

// One case of the kernel of one sweep.
struct Call {
  const Sweep* sweep;
  std::string kernel;
  PackedValues operands;

  std::string initialiser(std::size_t result) const {
    return fmt::format("{{{}, {{{}}}, {}}}", kernel,
                       joined(hex_values(sweep->signature.operands, operands), ", "), result);
  }
  std::string text(std::size_t result) const {
    const bool several = sweep->signature.results.size() > 1;
    return show_case(*sweep, operands) + (several ? fmt::format(", result {},", result + 1) : "");
  }
};

std::string expected_rows(const Call& call) {
  const std::vector<ValueType>& results = call.sweep->signature.results;
  const PackedValues expected = golden_results(*call.sweep, call.operands);
  std::string rows;
  for (std::size_t k = 0; k < results.size(); ++k) {
    rows += fmt::format("    {{{}, {}, {}, R\"~({} = {})~\"}},\n", call.initialiser(k),
                        hex_values(results, expected)[k], key_of(results[k]) != key_of(results[0]),
                        call.text(k), show_values(results, expected)[k]);
  }
  return rows;
}

std::string interval_rows(const Call& call, Vendor vendor) {
  const Sweep& sweep = *call.sweep;
  CaseJudge judge(sweep, {vendor});
  const SweepLayout layout(sweep);
  std::string rows;
  for (std::size_t k = 0; k < layout.fields.size(); ++k) {
    const ResultField& field = layout.fields[k];
    const ValueType& type = sweep.oracles[field.result].golden().result;
    const auto [lowest, highest, or_nan] = judge.accepted_interval(call.operands, k);
    const std::string accepted = lowest == highest
                                     ? "= " + show_value(type, lowest)
                                     : fmt::format("lies from {} to {}", show_value(type, lowest),
                                                   show_value(type, highest));
    rows += fmt::format("    {{{}, {}, {}, {}, {}, R\"~({}{} {}{})~\"}},\n",
                        call.initialiser(field.result), field.lane * type.lane_bits,
                        hex_bits(lowest, type.bits()), hex_bits(highest, type.bits()), or_nan,
                        call.text(field.result),
                        sweep.lanes > 1 ? fmt::format(" in lane {}", field.lane) : "", accepted,
                        or_nan && lowest != highest ? ", or is NaN" : "");
  }
  return rows;
}

// The first few of each trait, such as tie or overflow, in a sample of the quick inputs.
std::vector<PackedValues> cases_of_each_trait(const Sweep& sweep) {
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

std::string main_for_values(const std::vector<Call>& calls) {
  std::string rows;
  bool other_values_permitted = false;
  for (const Call& call : calls) {
    rows += expected_rows(call);
    other_values_permitted |=
        permitted_values(call.sweep->oracles.front(), Profile::portable).size() > 1;
  }
  return program_source().section(
      "compare", {{"CASES", rows},
                  {"COMPARISON", comparison(*calls.front().sweep)},
                  {"IF_DIFFERENT",
                   other_values_permitted ? "differs; see the rule for how far it may" : "WRONG"},
                  {"STATUS_IF_DIFFERENT", other_values_permitted ? "0" : "1"}});
}

std::string main_for_bounds(const std::vector<Call>& calls) {
  std::string on_amd;
  std::string on_nvidia;
  for (const Call& call : calls) {
    on_amd += interval_rows(call, Vendor::amd);
    on_nvidia += interval_rows(call, Vendor::nvidia);
  }
  const numeric::FloatFormat format = calls.front().sweep->signature.results.front().float_format();
  return program_source().section(
      "bound", {{"CASES", on_amd == on_nvidia
                              ? on_amd
                              : program_source().section(
                                    "by vendor", {{"ON_AMD", on_amd}, {"ON_NVIDIA", on_nvidia}})},
                {"SIGN", hex_bits(format.sign(), format.width())},
                {"INFINITY", hex_bits(format.infinity(), format.width())}});
}

bool is_bounded(const Sweep& sweep) {
  return std::holds_alternative<Within>(sweep.oracles.front().kind);
}

void require_narrow_types(const std::string& id, const Sweep& sweep) {
  const auto& [results, operands] = sweep.signature;
  const auto is_wide = [](const ValueType& type) { return type.bits() > 64; };
  if (std::ranges::any_of(results, is_wide) || std::ranges::any_of(operands, is_wide))
    throw InputError(id + " has a type of more than 64 bits, which repro cannot show");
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
  return types(a) == types(b) && equivalence_of(a) == equivalence_of(b) &&
         is_bounded(a) == is_bounded(b);
}

}  // namespace

std::string repro_program(const Check& check, const Sweep& first,
                          const std::optional<PackedValues>& operands,
                          const std::vector<std::string>& flags) {
  require_narrow_types(check.id, first);
  std::string kernels;
  std::vector<Call> calls;
  bool needs_support = check.needs.is_users_code;
  for (const Sweep& sweep : check.sweeps) {
    if (!takes_the_same_operands(sweep, first) || (operands && !sweep.is_defined_for(*operands)))
      continue;
    const std::string name = fmt::format("kernel{}", &sweep - check.sweeps.data() + 1);
    kernels += (kernels.empty() ? "" : "\n") + kernel_source(sweep, name);
    for (const PackedValues& one :
         operands ? std::vector<PackedValues>{*operands} : cases_of_each_trait(sweep)) {
      calls.push_back({&sweep, name, one});
    }
    needs_support |= uses_a_name_of(sweep.expression, first.support);
  }

  std::string options;
  for (const auto* list : {&flags, &first.options.amd}) {
    for (const std::string& option : *list) options += " " + as_shell_word(option);
  }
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
       {"MAIN", is_bounded(first) ? main_for_bounds(calls) : main_for_values(calls)}});
}

}  // namespace hipconform
