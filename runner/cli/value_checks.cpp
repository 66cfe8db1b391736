#include "runner/cli/value_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace hipconform {
namespace {

constexpr std::size_t digits_per_word = 8;

void append_operand(const ValueType& type, std::string_view field, PackedValues& words) {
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
  words.insert(words.end(), value.begin(), value.end());
}

}  // namespace

const Check& value_check(const Catalogue& catalogue, const std::string& id) {
  const Check& check = *catalogue.select({id}).front();
  if (check.id != id) throw InputError(fmt::format("give one whole id, such as {}", check.id));
  if (check.sweeps.empty()) throw InputError(id + " is not a function from values to a value");
  return check;
}

const Sweep& sweep_taking(const Check& check, std::size_t operands) {
  const auto found = std::ranges::find(
      check.sweeps, operands, [](const Sweep& sweep) { return sweep.signature.operands.size(); });
  return found == check.sweeps.end() ? check.sweeps.front() : *found;
}

PackedValues parse_operands(const Sweep& sweep, const std::vector<std::string>& fields) {
  const Signature& signature = sweep.signature;
  if (fields.size() != signature.operands.size()) {
    throw InputError(fmt::format("expected {}, but found {}",
                                 counted(signature.operands.size(), "operand"), fields.size()));
  }
  PackedValues words;
  for (std::size_t k = 0; k < fields.size(); ++k) {
    append_operand(signature.operands[k], fields[k], words);
  }
  if (!sweep.is_defined_for(words))
    throw InputError(show_case(sweep, words) + " has undefined behaviour");
  return words;
}

}  // namespace hipconform
