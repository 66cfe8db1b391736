#include "runner/cli/value_checks.hpp"

#include <fmt/core.h>

#include <charconv>

#include "reports/io/errors.hpp"
#include "reports/render/plain_text.hpp"
#include "runner/supervisor/plan.hpp"

namespace hipconform {
namespace {

Bits parse_operand(const ValueType& type, std::string_view field) {
  const std::string_view digits =
      field.substr(field.starts_with("0x") || field.starts_with("0X") ? 2 : 0);
  Bits bits = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), bits, 16);
  if (error == std::errc::invalid_argument || end != digits.data() + digits.size()) {
    throw InputError(
        fmt::format("\"{}\" is not hex bits, such as 3c00 or 0x3c00", clipped(field, 40)));
  }
  if (error != std::errc() || bits > golden::low_bits(type.bits())) {
    throw InputError(fmt::format("{} is too wide for {}, which has {}", clipped(field, 40),
                                 type.spelling, counted(type.bits(), "bit")));
  }
  return bits;
}

}  // namespace

const Check& value_check(const std::string& id) {
  const Check& check = *select_checks({id}).front();
  if (check.id != id) throw InputError(fmt::format("give one whole id, such as {}", check.id));
  if (check.sweeps.empty()) throw InputError(id + " is not a function from values to a value");
  return check;
}

Operands parse_operands(const Signature& signature, const std::vector<std::string>& fields) {
  if (fields.size() != signature.operands.size()) {
    throw InputError(fmt::format("expected {}, but found {}",
                                 counted(signature.operands.size(), "operand"), fields.size()));
  }
  Operands operands{};
  for (std::size_t k = 0; k < fields.size(); ++k) {
    operands.at(k) = parse_operand(signature.operands[k], fields[k]);
  }
  return operands;
}

}  // namespace hipconform
