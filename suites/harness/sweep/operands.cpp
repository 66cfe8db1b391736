#include "suites/harness/sweep/operands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace hipconform {

PackedValues parse_value(const ValueType& type, std::string_view field) {
  constexpr std::size_t digits_per_word = 8;
  std::string_view digits =
      field.substr(field.starts_with("0x") || field.starts_with("0X") ? 2 : 0);
  if (digits.empty() || digits.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos) {
    throw InputError(
        fmt::format("\"{}\" is not hex bits, such as 3c00 or 0x3c00", clipped(field, 40)));
  }
  PackedValues value;
  std::size_t width = 0;
  while (!digits.empty()) {
    const std::size_t count = std::min(digits.size(), digits_per_word);
    std::from_chars(digits.end() - count, digits.end(), value.emplace_back(), 16);
    digits.remove_suffix(count);
    if (value.back() != 0) width = 32 * value.size() - std::countl_zero(value.back());
  }
  if (width > type.bits()) {
    throw InputError(fmt::format("{} is too wide for {}, which has {}", clipped(field, 40),
                                 type.spelling, counted(type.bits(), "bit")));
  }
  value.resize(type.words());
  return value;
}

GoldenCase parse_case(const Sweep& sweep, const std::vector<std::string>& fields) {
  const Signature& signature = sweep.signature;
  if (fields.size() != signature.operands.size()) {
    throw InputError(fmt::format("expected {}, but found {}",
                                 counted(signature.operands.size(), "operand"), fields.size()));
  }
  PackedValues words;
  for (std::size_t k = 0; k < fields.size(); ++k) {
    std::ranges::copy(parse_value(signature.operands[k], fields[k]), std::back_inserter(words));
  }
  try {
    return {words, golden_results(sweep, words)};
  } catch (const std::domain_error&) {
    throw InputError(show_case(sweep, words) + " has undefined behaviour");
  }
}

SweepCase case_of(const Example& example, const std::vector<Sweep>& sweeps) {
  std::vector<SweepCase> candidates;
  for (const Sweep& sweep : sweeps) {
    try {
      candidates.push_back({&sweep, parse_case(sweep, example.inputs).operands});
    } catch (const InputError&) {
      if (&sweep == &sweeps.back() && candidates.empty()) throw;
    }
  }
  const auto named = std::ranges::find_if(candidates, [&](const SweepCase& one) {
    return example.text.starts_with(show_case(*one.sweep, one.operands) + " ");
  });
  return named == candidates.end() ? candidates.front() : *named;
}

}  // namespace hipconform
