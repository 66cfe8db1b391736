#include "suites/contexts/value_kernels.hpp"

#include <fmt/core.h>

#include <cstring>

#include "base/text.hpp"
#include "base/text_template.hpp"
#include "embedded/contexts_files.hpp"
#include "suites/harness/sweep/kernel.hpp"

namespace hipconform::contexts {
namespace {

bool is_short(const ValueType& type) { return type.bits() <= 16; }

void add_constant_calls(const Sweep& sweep, Depth depth, Substitutions& values) {
  std::string& partly_constant = values["PARTLY_CONSTANT"];
  std::string& all_constant = values["ALL_CONSTANT"];
  std::size_t first = 0;
  for (const ConstantCall& call : constant_calls(sweep, depth)) {
    (call.is_all_constant ? all_constant : partly_constant) +=
        fmt::format("results[{} + i] = hc::call_on<S>({});\n", first, words_of(call, first));
    first += cases_of(call);
  }
}

}  // namespace

// An operand's array starts at its first word times the number of cases.
void add_arrays(const Sweep& sweep, Substitutions& values) {
  std::vector<std::string> arrays;
  std::vector<std::string> elements;
  for (const ValueType& type : sweep.signature.operands) {
    const std::size_t k = arrays.size();
    arrays.push_back(
        fmt::format("const auto* const x{} = reinterpret_cast<const hc::Units<hc::u{}, "
                    "{}>*>(arrays + {} * cases)",
                    k, is_short(type) ? 16 : 32, type.words(), elements.size()));
    for (unsigned word = 0; word < type.words(); ++word)
      elements.push_back(fmt::format("x{}[i].at[{}]", k, word));
  }
  values["ARRAYS"] = joined(arrays, "; ");
  values["ELEMENTS"] = joined(elements, ", ");
}

std::string words_of(const ConstantCall& call, std::size_t first) {
  std::vector<std::string> words(call.known.size());
  for (std::size_t w = 0; w < words.size(); ++w) {
    words[w] = fmt::format("{:#x}u", call.values[w]);
    if (call.is_all_constant || call.known[w] == ~0U) continue;
    words[w] +=
        fmt::format(" | (w[{}] & {:#x}u)", first * words.size() + call.sources[w], ~call.known[w]);
  }
  return joined(words, ", ");
}

std::string kernel_stem(const Sweep& sweep) {
  // Sweeps that share a kernel need not admit the same constants.
  return hashed_name("contexts", kernel_name(sweep) + sweep.inputs.name);
}

Program context_program(const Sweep& sweep, const Platform& platform) {
  const TextTemplate source(embedded_text(contexts_files(), "values.hip"));
  Substitutions values{{"NAME", kernel_stem(sweep)}};
  add_arrays(sweep, values);
  add_constant_calls(sweep, platform.settings.depth, values);
  Program program = program_of(sweep, platform.vendor);
  program.common += std::string(embedded_text(contexts_files(), "values_layout.h")) + source.head();
  program.own = subject_source(sweep, values["NAME"]) + source.section("kernels", values);
  return program;
}

PackedValues as_arrays(const Sweep& sweep, const PackedValues& cases) {
  const std::size_t words = word_count(sweep.signature.operands);
  const std::size_t count = cases.size() / words;
  PackedValues arrays(cases.size());
  std::size_t first_word = 0;
  for (const ValueType& type : sweep.signature.operands) {
    const std::size_t bytes = is_short(type) ? 2 : 4 * type.words();
    auto* const array = reinterpret_cast<std::byte*>(&arrays[first_word * count]);
    for (std::size_t i = 0; i < count; ++i)
      std::memcpy(array + i * bytes, &cases[i * words + first_word], bytes);
    first_word += type.words();
  }
  return arrays;
}

std::vector<GenericMutant> context_mutants(const Sweep& sweep, std::size_t program) {
  const ValueType& result = sweep.signature.results.front();
  // The top bit of the exponent, or the lowest bit of an integer.
  const unsigned bit = result.is_floating() ? result.float_format().width() - 2 : 0;
  std::vector<GenericMutant> mutants;
  for (const std::string kernel : {"blocks", "uniform", "loop", "constants"}) {
    const std::string flip = fmt::format(".at[{}] ^= {:#x};", bit / 32, 1U << bit % 32);
    mutants.push_back(
        {fmt::format("wrong results of {} in the {} kernel alone", sweep.expression, kernel),
         program,
         kernel == "constants" ? "for (int k = 0; k < 2; ++k) results[k]" + flip
                               : "results[i]" + flip,
         "/* fault in " + kernel + " */"});
  }
  return mutants;
}

}  // namespace hipconform::contexts
