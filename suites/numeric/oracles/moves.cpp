#include "suites/numeric/oracles/moves.hpp"

#include <fmt/core.h>

namespace hipconform::oracle {
namespace {

// Where a part comes from and goes to, in the words of a case and of its result.
struct WordMove {
  unsigned from_word;
  unsigned from_shift;
  unsigned to_word;
  unsigned to_shift;
};

FastPath fast_moves(const std::vector<ValueType>& operands, const std::vector<Part>& parts,
                    unsigned width) {
  std::vector<WordMove> moves;
  unsigned to = 0;
  for (const auto [operand, index] : parts) {
    unsigned from = index * width;
    for (unsigned before = 0; before < operand; ++before) from += 32 * operands[before].words();
    moves.push_back({from / 32, from % 32, to / 32, to % 32});
    to += width;
  }
  const auto mask = static_cast<std::uint32_t>(numeric::low_bits(width));
  return [moves, mask](const Cases& cases, ResultWords& out) {
    for (const WordMove move : moves) {
      std::uint32_t* words = out[move.to_word].data();
      const auto part = [=](std::size_t i) {
        return cases.word(move.from_word, i) >> move.from_shift & mask;
      };
      if (move.to_shift == 0) {
        numeric::generate(cases.level, words, cases.count, part);
      } else {
        numeric::generate(cases.level, words, cases.count,
                          [=](std::size_t i) { return words[i] | part(i) << move.to_shift; });
      }
    }
  };
}

}  // namespace

Oracle moved_parts(const ValueType& result, std::vector<ValueType> operands,
                   const std::vector<Part>& parts) {
  const auto width = static_cast<unsigned>(result.bits() / parts.size());
  std::string name = "move";
  for (const auto [operand, index] : parts) name += fmt::format(" {}.{}", operand, index);
  const auto reference = [parts, width](const Operands& x) {
    Bits bits = 0;
    for (std::size_t k = 0; k < parts.size(); ++k) {
      bits |= (x.at(parts[k].operand) >> parts[k].index * width & numeric::low_bits(width))
              << k * width;
    }
    return numeric::Result{bits};
  };
  FastPath fast = fast_moves(operands, parts, width);
  return exactly({.name = std::move(name),
                  .result = result,
                  .operands = std::move(operands),
                  .reference = reference,
                  .fast = std::move(fast)});
}

Oracle same_bits(const ValueType& from, const ValueType& to) {
  return to.words() == 1 ? moved_parts(to, {from}, {{0, 0}})
                         : moved_parts(to, {from}, {{0, 0}, {0, 1}});
}

}  // namespace hipconform::oracle
