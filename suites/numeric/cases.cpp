#include "suites/numeric/cases.hpp"

#include "suites/numeric/narrow_floats.hpp"

namespace hipconform {
namespace {

template <class WordAt>
Operands joined_words(const std::vector<ValueType>& types, WordAt word_at) {
  Operands operands{};
  unsigned next = 0;
  for (std::size_t k = 0; k < types.size(); ++k) {
    operands[k] = word_at(next++);
    if (types[k].words() == 2) operands[k] |= Bits{word_at(next++)} << 32;
  }
  return operands;
}

}  // namespace

Words to_words(const std::vector<ValueType>& types, const Operands& operands) {
  Words words{};
  std::size_t next = 0;
  for (std::size_t k = 0; k < types.size(); ++k) {
    const Bits value = operands[k] & numeric::low_bits(types[k].bits());
    words[next++] = static_cast<std::uint32_t>(value);
    if (types[k].words() == 2) words[next++] = static_cast<std::uint32_t>(value >> 32);
  }
  return words;
}

Operands from_words(const std::vector<ValueType>& types, const Words& words) {
  return joined_words(types, [&](unsigned index) { return words[index]; });
}

Operands Cases::operands(const std::vector<ValueType>& types, std::size_t i) const {
  return joined_words(types, [&](unsigned index) { return word(index, i); });
}

const float* as_floats(numeric::FloatFormat format, const Cases& cases, unsigned word,
                       PerCase<float>& scratch) {
  const auto widen_into = [&](PerCase<float>& out, std::size_t count) {
    widen(cases.level, format, cases.columns[word], cases.row[word], 0, out.data(), count);
  };
  if (cases.row[word] == 0 && cases.cache != nullptr) {
    if (!cases.cache->filled[word]) widen_into(cases.cache->floats[word], cases.count);
    cases.cache->filled[word] = true;
    return cases.cache->floats[word].data();
  }
  widen_into(scratch, cases.zero_columns[word] ? numeric::simd_width : cases.count);
  if (cases.zero_columns[word]) {
    numeric::generate(cases.level, scratch.data(), cases.count,
                      [value = scratch[0]](std::size_t) { return value; });
  }
  return scratch.data();
}

}  // namespace hipconform
