#include "suites/harness/sweep/kernel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "base/text.hpp"
#include "base/text_template.hpp"
#include "embedded/sweep_files.hpp"
#include "suites/harness/device/buffer.hpp"
#include "suites/harness/sweep/layout.hpp"

namespace hipconform {
namespace {

TextTemplate sweep_source() {
  return TextTemplate(embedded_text(sweep_files(), "sweep/sweep.hip"));
}

// "hc::operand<T>(w[2], w[3])"
std::string operand_from_words(const ValueType& type, unsigned first_word) {
  std::vector<std::string> words(type.words());
  for (std::string& word : words) word = fmt::format("w[{}]", first_word++);
  return fmt::format("hc::operand<{}>({})", type.spelling, joined(words, ", "));
}

// Declares the operands and the results, and evaluates the expression.
std::string statements(const Sweep& sweep) {
  const auto& [results, operands] = sweep.signature;
  unsigned word = 0;
  std::string text = operand_declarations(sweep.signature, [&, &types = operands](std::size_t k) {
    return operand_from_words(types[k], std::exchange(word, word + types[k].words()));
  });
  // A result that the expression fails to store must not look right.
  for (std::size_t k = 1; k < results.size(); ++k) {
    const std::vector poison(results[k].words(), fmt::format("{:#x}u", poison_word));
    text += fmt::format("{0} r{1} = hc::operand<{0}>({2}); ", results[k].spelling, k,
                        joined(poison, ", "));
  }
  return text + sweep.origin + fmt::format("{} r0 = {}", results[0].spelling, sweep.expression);
}

std::string stored_units(const std::vector<ValueType>& results) {
  std::vector<std::string> units;
  for (std::size_t k = 0; k < results.size(); ++k) {
    const ValueType& type = results[k];
    const unsigned unit_bits = std::clamp(std::bit_ceil(type.bits()), 8U, 32U);
    for (unsigned word = 0; word < type.words(); ++word) {
      units.push_back(fmt::format("hc::bit_copy<hc::Units<hc::u{}, {}>>(r{}).at[{}]", unit_bits,
                                  type.words(), k, word));
    }
  }
  return joined(units, ", ");
}

// Device code for what GoldenFunction::value() gives: the field, with each of its lanes canonical.
std::string canonical_value(const ResultField& field, const GoldenFunction& golden) {
  const auto bits = [&](unsigned shift, unsigned width) {
    return fmt::format("hc::field<{}, {}>(stored)", field.offset + shift, width);
  };
  const ValueType& type = golden.result;
  const std::optional<EquivalenceClass> equal = equivalence_class(type, golden.equivalence);
  if (!equal) return bits(0, field.width);
  const auto [mask, lowest, highest] = equal->members;
  std::vector<std::string> lanes(type.lanes);
  for (unsigned lane = 0; lane < type.lanes; ++lane) {
    const unsigned shift = lane * type.lane_bits;
    lanes[lane] = fmt::format("hc::u{}(hc::canonical<{:#x}, {:#x}, {:#x}, {:#x}>({})) << {}",
                              32 * type.words(), mask, lowest, highest, equal->representative,
                              bits(shift, type.lane_bits), shift);
  }
  return joined(lanes, " | ");
}

std::string canonical_words(const Sweep& sweep, const SweepLayout& layout) {
  std::vector<std::string> words;
  for (const ResultField& field : layout.fields) {
    const GoldenFunction& golden = sweep.oracles[field.result].golden();
    for (unsigned word = 0; word < golden.result.words(); ++word) {
      words.push_back(
          fmt::format("hc::u32(({}) >> {})", canonical_value(field, golden), 32 * word));
    }
  }
  return joined(words, ", ");
}

std::string kernel_source(const Sweep& sweep, const std::string& name) {
  return subject_source(sweep, name) + sweep_source().section("kernel", {{"NAME", name}});
}

}  // namespace

std::string subject_source(const Sweep& sweep, const std::string& name) {
  const SweepLayout layout(sweep);
  const std::string stored = layout.result_bytes == 2
                                 ? "hc::Units<hc::u16, 1>"
                                 : fmt::format("hc::Units<hc::u32, {}>", layout.result_bytes / 4);
  return sweep_source().section("subject", {{"NAME", name},
                                            {"OPERAND_WORDS", std::to_string(layout.operand_words)},
                                            {"DIGEST_WORDS", std::to_string(layout.digest_words)},
                                            {"COLUMN_SIZE", std::to_string(layout.column_size)},
                                            {"STORED", stored},
                                            {"STATEMENTS", statements(sweep)},
                                            {"STORED_UNITS", stored_units(sweep.signature.results)},
                                            {"CANONICAL_WORDS", canonical_words(sweep, layout)}});
}

std::string kernel_name(const Sweep& sweep) {
  return hashed_name("sweep", kernel_source(sweep, ""));
}

Program program_of(const Sweep& sweep, Vendor vendor) {
  return {.common = std::string(embedded_text(sweep_files(), "sweep/sweep_layout.h")) +
                    sweep_source().head() + sweep.support,
          .own = kernel_source(sweep, kernel_name(sweep)),
          .options = vendor == Vendor::amd ? sweep.options.amd : sweep.options.nvidia};
}

Program screening_program_of(const Sweep& sweep, Vendor vendor) {
  const TextTemplate source(embedded_text(sweep_files(), "sweep/screen.hip"));
  const std::string name = kernel_name(sweep);
  Program program = program_of(sweep, vendor);
  program.common = std::string(embedded_text(sweep_files(), "sweep/screen_layout.h")) +
                   program.common + source.head();
  program.own = subject_source(sweep, name) + source.section("kernel", {{"NAME", name}});
  return program;
}

}  // namespace hipconform
