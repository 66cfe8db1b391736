#include "suites/harness/sweep/layout.hpp"

#include <bit>
#include <stdexcept>

namespace hipconform {

SweepLayout::SweepLayout(const Sweep& sweep) {
  for (const ValueType& type : sweep.lane_operands()) {
    lane_operands_.push_back({32 * operand_words, type.bits()});
    operand_words += (sweep.lanes * type.bits() + 31) / 32;
  }

  const std::vector<ValueType>& results = sweep.signature.results;
  bool fits = operand_words == word_count(sweep.signature.operands) &&
              results.size() == sweep.oracles.size();
  result_bytes = results.size() == 1 && results[0].bits() <= 16 ? 2 : 4 * word_count(results);
  unsigned offset = 0;
  for (unsigned result = 0; fits && result < results.size(); ++result) {
    const ValueType& type = sweep.oracles[result].golden().result;
    fits = results[result].format == type.format &&
           results[result].bits() == sweep.lanes * type.bits();
    const unsigned width =
        sweep.lanes == 1 ? std::min(32 * type.words(), 8 * result_bytes) : type.bits();
    for (unsigned lane = 0; lane < sweep.lanes; ++lane) {
      fields.push_back({result, lane, offset + lane * width, width, digest_words});
      digest_words += type.words();
    }
    offset += 32 * results[result].words();
  }
  if (!fits) throw std::logic_error("the types of " + sweep.expression + " are not its oracles'");
  column_size = std::bit_ceil(operand_words + digest_words);
}

void SweepLayout::pack(unsigned lane, const Words& words, std::span<std::uint32_t> operands) const {
  unsigned next = 0;
  for (const auto [offset, width] : lane_operands_) {
    for (unsigned bit = 0; bit < width; bit += 32) {
      add_bits(operands, offset + lane * width + bit, words[next++]);
    }
  }
}

void SweepLayout::pack_column(unsigned lane, const Words& words, std::uint32_t weight,
                              std::span<std::uint32_t> column) const {
  pack(lane, words, column);
  for (const ResultField& field : fields) {
    if (field.lane != lane) continue;
    column[operand_words + field.first_digest_word] = weight;
    if (field.width > 32) column[operand_words + field.first_digest_word + 1] = weight;
  }
}

Operands SweepLayout::unpack(unsigned lane, WordSpan operands) const {
  Operands values{};
  for (std::size_t k = 0; k < lane_operands_.size(); ++k) {
    const auto [offset, width] = lane_operands_[k];
    values.at(k) = bits_at(operands, offset + lane * width, width);
  }
  return values;
}

}  // namespace hipconform
