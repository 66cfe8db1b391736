#include "suites/sweep/value_rule.hpp"

namespace hipconform {

const float* half_operand(const Cases& cases, unsigned word, PerCase<float>& scratch) {
  if (cases.row[word] == 0 && cases.half_columns[word] != nullptr) return cases.half_columns[word];
  const std::size_t distinct = cases.constant[word] ? golden::simd_width : cases.count;
  golden::widen_halves(cases.level, cases.columns[word], cases.row[word], 0, scratch.data(),
                       distinct);
  if (cases.constant[word]) {
    golden::generate(cases.level, scratch.data(), cases.count,
                     [value = scratch[0]](std::size_t) { return value; });
  }
  return scratch.data();
}

Bits canonical(const ValueRule& rule, Bits bits) {
  if (rule.freedom == Freedom::none) return bits;
  const ValueType& type = rule.signature.result;
  const golden::FloatFormat format = type.float_format();
  Bits result = 0;
  for (unsigned index = 0; index < type.lanes; ++index) {
    Bits lane = type.lane(bits, index);
    if (rule.freedom == Freedom::any_nan && format.is_nan(lane)) lane = format.nan();
    if (rule.freedom == Freedom::zero_sign && format.is_zero(lane)) lane = 0;
    result |= lane << (index * type.lane_bits);
  }
  return result;
}

void evaluate(const ValueRule& rule, const Cases& cases, ResultWords& out) {
  const golden::DefaultFloatMode mode;
  if (rule.fast) {
    rule.fast(cases, out);
    return;
  }
  for (std::size_t i = 0; i < cases.count; ++i) {
    const Bits bits = canonical(rule, rule.plain(operands_of(rule, cases, i)).bits);
    out[0][i] = static_cast<std::uint32_t>(bits);
    out[1][i] = static_cast<std::uint32_t>(bits >> 32);
  }
}

unsigned word_count(const std::vector<ValueType>& types) {
  unsigned count = 0;
  for (const ValueType& type : types) count += type.words();
  return count;
}

Words to_words(const std::vector<ValueType>& types, const Operands& operands) {
  Words words{};
  std::size_t next = 0;
  for (std::size_t k = 0; k < types.size(); ++k) {
    const Bits value = operands[k] & golden::low_bits(types[k].bits());
    words[next++] = static_cast<std::uint32_t>(value);
    if (types[k].words() == 2) words[next++] = static_cast<std::uint32_t>(value >> 32);
  }
  return words;
}

Operands from_words(const std::vector<ValueType>& types, const Words& words) {
  Operands operands{};
  std::size_t next = 0;
  for (std::size_t k = 0; k < types.size(); ++k) {
    operands[k] = words[next++];
    if (types[k].words() == 2) operands[k] |= Bits{words[next++]} << 32;
  }
  return operands;
}

Operands operands_of(const ValueRule& rule, const Cases& cases, std::size_t i) {
  Operands operands{};
  unsigned next = 0;
  for (std::size_t k = 0; k < rule.signature.operands.size(); ++k) {
    operands[k] = cases.word(next++, i);
    if (rule.signature.operands[k].words() == 2) operands[k] |= Bits{cases.word(next++, i)} << 32;
  }
  return operands;
}

}  // namespace hipconform
