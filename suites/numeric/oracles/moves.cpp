#include "suites/numeric/oracles/moves.hpp"

#include <fmt/core.h>

namespace hipconform::oracle {
namespace {

// Where a part lies in the words of a case.
struct Source {
  unsigned word;
  unsigned shift;
};

// Joins `Count` parts into a word of the result, in one pass over the cases.
template <unsigned Count>
void join_parts(const Cases& cases, const Source* sources, unsigned width, std::uint32_t* out) {
  std::array<WordColumn, Count> words;
  std::array<unsigned, Count> shifts;
  for (unsigned k = 0; k < Count; ++k) {
    words[k] = cases.word_column(sources[k].word);
    shifts[k] = sources[k].shift;
  }
  const auto mask = static_cast<std::uint32_t>(numeric::low_bits(width));
  numeric::generate(cases.level, out, cases.count, [=](std::size_t i) {
    std::uint32_t word = 0;
    for (unsigned k = 0; k < Count; ++k) {
      word |= (words[k][i] >> shifts[k] & mask) << k * width;
    }
    return word;
  });
}

// Empty unless each word of the result has one, two or four whole parts.
FastPath fast_moves(const std::vector<ValueType>& operands, const std::vector<Part>& parts,
                    unsigned width) {
  const std::size_t per_word = std::min<std::size_t>(32 / width, parts.size());
  if (32 % width != 0 || 4 % per_word != 0 || parts.size() % per_word != 0) return {};
  std::vector<Source> sources;
  for (const auto [operand, index] : parts) {
    unsigned from = index * width;
    for (unsigned before = 0; before < operand; ++before) from += 32 * operands[before].words();
    sources.push_back({from / 32, from % 32});
  }
  const auto join = std::array{join_parts<1>, join_parts<2>, join_parts<4>}[per_word / 2];
  return [=](const Cases& cases, ResultWords& out) {
    for (std::size_t word = 0; word < sources.size() / per_word; ++word) {
      join(cases, &sources[word * per_word], width, out[word].data());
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
