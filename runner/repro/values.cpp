// Fills in values.hip.in for some cases of a check with sweeps.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "base/text_template.hpp"
#include "embedded/repro_files.hpp"
#include "runner/repro/cases.hpp"
#include "runner/repro/repro.hpp"
#include "suites/harness/sweep/case_judge.hpp"

namespace hipconform {
namespace {

TextTemplate program_source() {
  return TextTemplate(embedded_text(repro_files(), "values.hip.in"));
}

// The program moves values in pieces of 64 bits. Each value begins a new one.
unsigned pieces_of(const ValueType& type) { return (type.words() + 1) / 2; }

std::vector<std::string> hex_pieces(const std::vector<ValueType>& types, WordSpan words) {
  std::vector<std::string> pieces;
  for (const ValueType& type : types) {
    for (unsigned offset = 0; offset < type.bits(); offset += 64) {
      const unsigned width = std::min(type.bits() - offset, 64U);
      pieces.push_back(hex_bits(bits_at(words, offset, width), width));
    }
    words = words.subspan(type.words());
  }
  return pieces;
}

std::string kernel_source(const Sweep& sweep, const std::string& name) {
  const auto& [results, operand_types] = sweep.signature;
  unsigned piece = 0;
  std::string operands =
      operand_declarations(sweep.signature, [&, &types = operand_types](std::size_t k) {
        const unsigned count = pieces_of(types[k]);
        const unsigned first = std::exchange(piece, piece + count);
        return count == 1 ? fmt::format("same_bits<{}>(+in[{}])", types[k].spelling, first)
                          : fmt::format("same_bits<{}>(*(unsigned long long(*)[{}])(data + {}))",
                                        types[k].spelling, count, first);
      });
  std::vector<std::string> stores;
  piece = 0;
  for (std::size_t k = 0; k < results.size(); ++k) {
    if (k > 0) operands += fmt::format("{} r{}{{}}; ", results[k].spelling, k);
    const unsigned first = std::exchange(piece, piece + pieces_of(results[k]));
    stores.push_back(pieces_of(results[k]) == 1
                         ? fmt::format("data[{}] = same_bits<unsigned long long>(r{});", first, k)
                         : fmt::format("memcpy(data + {0}, &r{1}, sizeof(r{1}));", first, k));
  }
  operands.pop_back();
  return program_source().section("kernel", {{"NAME", name},
                                             {"OPERANDS", operands},
                                             {"RESULT", std::string(results.front().spelling)},
                                             {"EXPRESSION", sweep.expression},
                                             {"STORES", joined(stores, " ")}});
}

// One case of the kernel of one sweep.
struct Call {
  const Sweep* sweep;
  std::string kernel;
  PackedValues operands;

  std::string initialiser(std::size_t result) const {
    return fmt::format("{{KERNEL({}), {{{}}}, {}}}", kernel,
                       joined(hex_pieces(sweep->signature.operands, operands), ", "), result);
  }
  std::string text(std::size_t result) const {
    const bool several = sweep->signature.results.size() > 1;
    // The bits tell one NaN from another.
    return fmt::format("{} [bits {}]{}", show_case(*sweep, operands),
                       joined(hex_pieces(sweep->signature.operands, operands), " "),
                       several ? fmt::format(", result {},", result + 1) : "");
  }
};

// The golden results, and then those of each other choice that the first oracle permits.
std::vector<PackedValues> permitted_results(const Call& call) {
  std::vector<PackedValues> results;
  Sweep choice = *call.sweep;
  for (const PermittedValue& value :
       permitted_values(call.sweep->oracles.front(), Profile::portable)) {
    choice.oracles.front() = exactly(*value.function);
    const PackedValues words = golden_results(choice, call.operands);
    if (std::ranges::count(results, words) == 0) results.push_back(words);
  }
  return results;
}

std::string expected_rows(const Call& call) {
  const std::vector<ValueType>& types = call.sweep->signature.results;
  const std::vector<PackedValues> permitted = permitted_results(call);
  std::string rows;
  std::size_t piece = 0;
  for (std::size_t k = 0; k < types.size(); ++k) {
    for (unsigned own = 0; own < pieces_of(types[k]); ++own, ++piece) {
      std::vector<std::string> values;
      values.reserve(permitted.size());
      for (const PackedValues& words : permitted) values.push_back(hex_pieces(types, words)[piece]);
      rows += fmt::format(
          "    {{{}, {{{}}}, {}, {}}},\n", call.initialiser(piece), joined(values, ", "),
          key_of(types[k]) != key_of(types[0]),
          string_literal(call.text(k) + " should be " + show_values(types, permitted.front())[k]));
    }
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
    const std::string accepted =
        lowest == highest ? "should be " + show_value(type, lowest)
                          : fmt::format("should lie from {} to {}", show_value(type, lowest),
                                        show_value(type, highest));
    const std::string text =
        fmt::format("{}{} {}{}", call.text(field.result),
                    sweep.lanes > 1 ? fmt::format(" in lane {}", field.lane) : "", accepted,
                    or_nan && lowest != highest ? ", or be NaN" : "");
    rows += fmt::format("    {{{}, {}, {}, {}, {}, {}}},\n", call.initialiser(field.result),
                        field.lane * type.lane_bits, hex_bits(lowest, type.bits()),
                        hex_bits(highest, type.bits()), or_nan, string_literal(text));
  }
  return rows;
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
                                   {"MASK", hex(equal->members.mask)},
                                   {"LOWEST", hex(equal->members.lowest)},
                                   {"HIGHEST", hex(equal->members.highest)}});
}

std::string main_for_values(const std::vector<Call>& calls) {
  std::string rows;
  for (const Call& call : calls) rows += expected_rows(call);
  const unsigned lane_bits = calls.front().sweep->signature.results.front().lane_bits;
  return program_source().section("compare",
                                  {{"CASES", rows},
                                   {"COMPARISON", comparison(*calls.front().sweep)},
                                   {"LANE_BITS", std::to_string(lane_bits)},
                                   {"LANE", hex_bits(numeric::low_bits(lane_bits), lane_bits)}});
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

// Whether `expression` has a name that `code` may define.
bool uses_a_name_of(std::string expression, std::string_view code) {
  std::ranges::replace_if(expression, [](char c) { return !is_name_character(c); }, ' ');
  return std::ranges::any_of(split(expression, " "), [&](std::string_view name) {
    return name == "hc" ||
           (name.size() > 1 && code.find(fmt::format(" {}(", name)) != std::string_view::npos);
  });
}

// Whether one main() can judge the results of both.
bool is_judged_alike(const Sweep& a, const Sweep& b) {
  return key_of(a.signature.results.front()) == key_of(b.signature.results.front()) &&
         equivalence_of(a) == equivalence_of(b) && is_bounded(a) == is_bounded(b);
}

}  // namespace

Reproduction reproduce_values(const Check& check, std::vector<SweepCase> cases,
                              const Platform& platform) {
  if (cases.empty()) {
    for (const Sweep& sweep : check.sweeps) {
      for (PackedValues& operands : typical_cases(sweep))
        cases.push_back({&sweep, std::move(operands)});
    }
  }
  const Sweep& first = *cases.front().sweep;
  if (is_bounded(first) && pieces_of(first.signature.results.front()) > 1)
    throw InputError(check.id +
                     " has a bounded result of more than 64 bits, which repro cannot show");

  std::map<std::string, std::string> kernels;
  std::vector<Call> calls;
  bool needs_support = check.needs.is_users_code;
  for (const auto& [sweep, operands] : cases) {
    if (!is_judged_alike(*sweep, first)) continue;
    const std::string name = fmt::format("kernel{}", sweep - check.sweeps.data() + 1);
    if (!kernels.contains(name)) kernels[name] = kernel_source(*sweep, name);
    calls.push_back({sweep, name, operands});
    needs_support |= uses_a_name_of(sweep->expression, first.support);
  }
  std::string sources;
  for (const auto& [name, source] : kernels) sources += source;
  const std::string support =
      needs_support ? program_source().section("support", {{"CODE", first.support}}) : "";
  Program program{.options = first.options.amd, .bare = true};
  add_includes(check.needs, platform, program);
  program.own =
      program.includes + program_source().head({{"SUPPORT", support}, {"KERNELS", sources}});
  return {.programs = {program},
          .kernel = calls.front().kernel,
          .host = program_source().section("call") +
                  (is_bounded(first) ? main_for_bounds(calls) : main_for_values(calls))};
}

}  // namespace hipconform
