#include "suites/numeric/packed_values.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>

#include "base/text.hpp"
#include "suites/numeric/operations.hpp"

namespace hipconform {
namespace {

// Whole numbers in full, and others with the fewest digits that tell them from their neighbours.
std::string show_float(numeric::FloatFormat format, Bits bits) {
  if (format.is_nan(bits)) return "NaN";
  const double value = numeric::to_double(format, bits);
  if (std::abs(value) < 1e10 && value == std::trunc(value)) return fmt::format("{:.0f}", value);
  for (int digits = 6; digits < 17; ++digits) {
    const std::string text = fmt::format("{:.{}g}", value, digits);
    const auto parsed = std::bit_cast<Bits>(std::strtod(text.c_str(), nullptr));
    if (numeric::convert(numeric::binary64, format, parsed).bits == bits) return text;
  }
  return fmt::format("{}", value);
}

std::string show_lane(const ValueType& type, Bits bits) {
  if (type.is_floating()) return show_float(type.float_format(), bits);
  if (type.is_bool() && bits <= 1) return bits != 0 ? "true" : "false";
  const numeric::IntegerFormat format = type.integer_format();
  return fmt::format("{}{}", format.is_negative(bits) ? "-" : "", format.magnitude(bits));
}

// A scalar is shown with its whole words, so that stray bits above it can be seen.
std::string show(const ValueType& type, WordSpan words) {
  if (type.lanes == 1) return show_lane(type, bits_at(words, 0, 32 * type.words()));
  std::vector<std::string> lanes(type.lanes);
  for (unsigned lane = 0; lane < type.lanes; ++lane) {
    lanes[lane] = show_lane(type, bits_at(words, lane * type.lane_bits, type.lane_bits));
  }
  return "(" + joined(lanes, ", ") + ")";
}

std::string hex(const ValueType& type, WordSpan words) {
  unsigned word = type.words() - 1;
  std::string text = hex_bits(words[word], type.bits() - 32 * word);
  while (word > 0) text += fmt::format("{:08x}", words[--word]);
  return text;
}

std::vector<std::string> each_value(const std::vector<ValueType>& types, WordSpan words,
                                    std::string (*as_text)(const ValueType&, WordSpan)) {
  std::vector<std::string> texts;
  for (const ValueType& type : types) {
    texts.push_back(as_text(type, words));
    words = words.subspan(type.words());
  }
  return texts;
}

}  // namespace

unsigned word_count(const std::vector<ValueType>& types) {
  unsigned count = 0;
  for (const ValueType& type : types) count += type.words();
  return count;
}

Bits bits_at(WordSpan words, unsigned offset, unsigned width) {
  numeric::Wide window = 0;
  for (unsigned word = (offset + width + 31) / 32; word > offset / 32;) {
    window = window << 32 | words[--word];
  }
  return static_cast<Bits>(window >> offset % 32) & numeric::low_bits(width);
}

PackedValues pack(const std::vector<ValueType>& types, const Operands& values) {
  PackedValues words(word_count(types));
  unsigned offset = 0;
  for (std::size_t k = 0; k < types.size(); ++k) {
    add_bits(words, offset, values.at(k) & numeric::low_bits(32 * types[k].words()));
    offset += 32 * types[k].words();
  }
  return words;
}

std::vector<std::string> hex_values(const std::vector<ValueType>& types, WordSpan words) {
  return each_value(types, words, hex);
}

std::vector<std::string> show_values(const std::vector<ValueType>& types, WordSpan words) {
  return each_value(types, words, show);
}

std::string show_value(const ValueType& type, Bits value) {
  return show(type, pack({type}, {value}));
}

}  // namespace hipconform
