#include "suites/sweep/value_type.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>

#include "suites/golden/operations.hpp"

namespace hipconform {
namespace {

// Whole numbers in full, and others with the fewest digits that tell them from their neighbours.
std::string show_float(golden::FloatFormat format, Bits bits) {
  if (format.is_nan(bits)) return "NaN";
  const double value = golden::to_double(format, bits);
  if (std::abs(value) < 1e10 && value == std::trunc(value)) return fmt::format("{:.0f}", value);
  for (int digits = 6; digits < 17; ++digits) {
    const std::string text = fmt::format("{:.{}g}", value, digits);
    const auto parsed = std::bit_cast<Bits>(std::strtod(text.c_str(), nullptr));
    if (golden::convert(golden::binary64, format, parsed).bits == bits) return text;
  }
  return fmt::format("{}", value);
}

std::string show_lane(const ValueType& type, Bits bits) {
  if (type.is_floating()) return show_float(type.float_format(), bits);
  if (type.kind == ValueType::Kind::boolean && bits <= 1) return bits != 0 ? "true" : "false";
  const golden::IntegerFormat format = type.integer_format();
  return fmt::format("{}{}", format.is_negative(bits) ? "-" : "", format.magnitude(bits));
}

}  // namespace

std::string short_name(const ValueType& type) {
  constexpr std::string_view letters = "biuf";  // In the order of Kind.
  return fmt::format("{}{}{}", letters.at(static_cast<std::size_t>(type.kind)), type.lane_bits,
                     type.lanes == 2 ? "x2" : "");
}

std::string show_value(const ValueType& type, Bits value) {
  if (type.lanes == 1) return show_lane(type, value);
  return fmt::format("({}, {})", show_lane(type, type.lane(value, 0)),
                     show_lane(type, type.lane(value, 1)));
}

}  // namespace hipconform
