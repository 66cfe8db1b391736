#include "suites/numeric/value_type.hpp"

#include <fmt/core.h>

#include <stdexcept>

namespace hipconform {
namespace {

std::string_view suffix_of(numeric::Specials specials) {
  switch (specials) {
    case numeric::Specials::ieee: return "";
    case numeric::Specials::nan_only: return "fn";
    case numeric::Specials::nan_at_negative_zero: return "fnuz";
    case numeric::Specials::none: break;
  }
  return "finite";
}

std::string key_of_lane(const ValueType& type) {
  if (type.is_bool()) return "bool";
  if (!type.is_floating()) {
    const auto [width, is_signed] = type.integer_format();
    return fmt::format("{}{}", is_signed ? 'i' : 'u', width);
  }
  const auto [exponent_bits, fraction_bits, bias, specials] = type.float_format();
  return fmt::format("e{}m{}b{}{}", exponent_bits, fraction_bits, bias, suffix_of(specials));
}

}  // namespace

ValueType type::vector_of(const ValueType& lane, unsigned lanes) {
  for (const ValueType& vector : {f16x2, bf16x2, f32x2, f64x2, f32x4, f64x4}) {
    if (vector.format == lane.format && vector.lanes == lanes) return vector;
  }
  throw std::logic_error(fmt::format("no type has {} lanes of {}", lanes, lane.spelling));
}

std::string key_of(const ValueType& type) {
  std::string key = key_of_lane(type);
  if (type.lane_bits != width_of(type.format)) key += fmt::format("in{}", type.lane_bits);
  if (type.lanes != 1) key += fmt::format("x{}", type.lanes);
  return key;
}

std::string spelling_of(const std::vector<ValueType>& types) {
  std::string text;
  for (const ValueType& type : types) text.append(text.empty() ? "" : ", ").append(type.spelling);
  return text;
}

}  // namespace hipconform
