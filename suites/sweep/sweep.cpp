#include "suites/sweep/sweep.hpp"

#include <cctype>

namespace hipconform {
namespace {

ValueType two_lanes_of(const ValueType& lane) {
  return lane.bits() == 16 ? type::f16x2 : type::f32x2;
}

// Two 16-bit lanes share a word, and 32-bit lanes have one each.
bool lanes_share_words(const Sweep& sweep) { return sweep.rule.signature.operands[0].bits() == 16; }

bool is_name_character(char c) { return std::isalnum(static_cast<unsigned char>(c)) || c == '_'; }

}  // namespace

Sweep sweep_of(std::string expression, ValueRule rule, InputSet inputs) {
  Signature signature = rule.signature;
  return {std::move(expression), std::move(signature), std::move(rule), std::move(inputs)};
}

Sweep lanewise_sweep_of(std::string expression, ValueRule rule, InputSet inputs) {
  Sweep sweep = sweep_of(std::move(expression), std::move(rule), std::move(inputs));
  sweep.lanes = 2;
  sweep.signature.result = two_lanes_of(sweep.signature.result);
  for (ValueType& operand : sweep.signature.operands) operand = two_lanes_of(operand);
  return sweep;
}

std::string call_of(const std::string& name, const Signature& signature) {
  return name + "(" + std::string("a, b, c, d", 3 * signature.operands.size() - 2) + ")";
}

Sweep shown_as(std::string shown, Sweep sweep) {
  sweep.shown = std::move(shown);
  return sweep;
}

Words pack_lanes(const Sweep& sweep, const Words& low, const Words& high) {
  if (sweep.lanes == 1) return low;
  Words packed{};
  for (std::size_t k = 0; k < sweep.rule.signature.operands.size(); ++k) {
    if (lanes_share_words(sweep)) {
      packed[k] = low[k] | high[k] << 16;
    } else {
      packed[2 * k] = low[k];
      packed[2 * k + 1] = high[k];
    }
  }
  return packed;
}

Words words_of_lane(const Sweep& sweep, const Words& packed, unsigned lane) {
  if (sweep.lanes == 1) return packed;
  Words words{};
  for (std::size_t k = 0; k < sweep.rule.signature.operands.size(); ++k) {
    words[k] = lanes_share_words(sweep) ? packed[k] >> (16 * lane) & 0xffff : packed[2 * k + lane];
  }
  return words;
}

Bits golden_value(const Sweep& sweep, const Operands& operands) {
  const golden::DefaultFloatMode mode;
  const Words packed = to_words(sweep.signature.operands, operands);
  const Signature& per_lane = sweep.rule.signature;
  Bits value = 0;
  for (unsigned lane = 0; lane < sweep.lanes; ++lane) {
    const Operands in_lane = from_words(per_lane.operands, words_of_lane(sweep, packed, lane));
    value |= canonical(sweep.rule, sweep.rule.plain(in_lane).bits)
             << (lane * per_lane.result.bits());
  }
  return value;
}

std::string show_case(const Sweep& sweep, const Operands& operands) {
  const std::string& text = sweep.shown.empty() ? sweep.expression : sweep.shown;
  std::string shown;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto k = static_cast<std::size_t>(text[i] - 'a');
    const bool alone =
        (i == 0 || !is_name_character(text[i - 1])) && !is_name_character(text[i + 1]);
    if (alone && k < sweep.signature.operands.size()) {
      shown += show_value(sweep.signature.operands[k], operands.at(k));
    } else {
      shown += text[i];
    }
  }
  return shown;
}

}  // namespace hipconform
