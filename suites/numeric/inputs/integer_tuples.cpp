#include "suites/numeric/inputs/integer_tuples.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "suites/numeric/inputs/patterns.hpp"
#include "suites/numeric/inputs/transforms.hpp"

namespace hipconform::inputs {
namespace {

using numeric::low_bits;

std::vector<Operands> shaped_tuples(std::size_t count, std::size_t arity, unsigned width,
                                    Random& random) {
  return distinct(count, [&] {
    Operands tuple{};
    std::generate_n(tuple.begin(), arity, [&] { return shaped(width, random); });
    return tuple;
  });
}

// Each power of two and its neighbours, of either sign: where sums carry and overflow.
Grid boundaries(std::size_t arity, unsigned width, Random& random) {
  std::vector<Bits> values;
  for (unsigned position = 0; position < width; ++position) {
    const Bits power = Bits{1} << position;
    for (const Bits near : {power - 1, power, power + 1}) {
      values.insert(values.end(), {near, ~near & low_bits(width)});
    }
  }
  std::vector<Operands> rows = in_operand(0, values);
  for (Operands& row : rows) row[2] = arity == 3 ? values[random() % values.size()] : 0;
  return cross(std::move(rows), in_operand(1, values));
}

// Equal operands, and operands that differ in one bit: where their order turns.
Grid nearly_equal(std::size_t arity, unsigned width, Random& random) {
  std::vector<Operands> rows = shaped_tuples(256, arity, width, random);
  for (Operands& row : rows) row[1] = row[0];
  std::vector<Bits> differences{0};
  for (unsigned bit = 0; bit < width; ++bit) differences.push_back(Bits{1} << bit);
  return cross(std::move(rows), in_operand(1, differences));
}

Domain tuples_at(std::size_t arity, unsigned width, Depth depth, Random& random) {
  std::vector<Operands> rows = shaped_tuples(sample_side(depth), arity, width, random);
  std::vector<Operands> columns = shaped_tuples(sample_side(depth), arity, width, random);
  return {{boundaries(arity, width, random), nearly_equal(arity, width, random),
           cross(std::move(rows), std::move(columns))}};
}

Domain fields_at(unsigned field_bits, Depth depth, Random& random) {
  const Bits field = low_bits(field_bits);
  std::vector<Operands> rows =
      shaped_tuples(std::max<std::size_t>(sample_side(depth), 512), 3, 32, random);
  std::vector<Operands> columns = shaped_tuples(sample_side(depth), 2, 32, random);
  for (std::size_t i = 0; i < columns.size(); ++i) columns[i][2] = i & field;
  // Every other run of 256 rows also has bits above the field.
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i][2] = (i << 8 & field) | ((i & 256) == 0 ? 0 : rows[i][2] & ~field);
  }
  return {{cross(std::move(rows), std::move(columns))}};
}

}  // namespace

InputSet integer_tuples(std::size_t arity, unsigned width) {
  return {fmt::format("{} integers of {} bits", arity, width),
          [=](Depth depth, std::uint64_t seed) {
            Random random(seed);
            return tuples_at(arity, width, depth, random);
          }};
}

InputSet short_pairs(bool is_signed) {
  const auto extended = [is_signed](Operands x) {
    for (Bits& operand : x) {
      operand &= numeric::low_bits(24);
      if (is_signed) operand |= (operand >> 23) * 0xff000000;
    }
    return x;
  };
  InputSet pairs = integer_tuples(2, 24);
  if (is_signed) pairs = mapped("sign-extended", std::move(pairs), extended);
  pairs.admits = [extended](const Operands& x) { return extended(x) == x; };
  return pairs;
}

InputSet words_and_field(unsigned field_bits) {
  return {fmt::format("two words and a field of {} bits", field_bits),
          [=](Depth depth, std::uint64_t seed) {
            Random random(seed);
            return fields_at(field_bits, depth, random);
          }};
}

InputSet words_and_positions(std::size_t words, unsigned width, IntRange first, IntRange second) {
  const auto values_in = [](IntRange range) {
    std::vector<Bits> values;
    for (int value = range.lowest; value <= range.highest; ++value)
      values.push_back(static_cast<std::uint32_t>(value));
    return values;
  };
  const auto is_in = [](IntRange range, Bits bits) {
    const auto value = static_cast<std::int32_t>(bits);
    return value >= range.lowest && value <= range.highest;
  };
  return {
      fmt::format("{} words of {} bits, {} to {}, and {} to {}", words, width, first.lowest,
                  first.highest, second.lowest, second.highest),
      [=](Depth depth, std::uint64_t seed) {
        Random random(seed);
        std::vector<Operands> rows =
            shaped_tuples(depth == Depth::quick ? 32 : 2048, words, width, random);
        rows.insert(rows.end(), {{0}, {low_bits(width)}});
        return Domain{{cross(std::move(rows), combine(in_operand(words, values_in(first)),
                                                      in_operand(words + 1, values_in(second))))}};
      },
      [=](const Operands& x) {
        return is_in(first, x.at(words)) && is_in(second, x.at(words + 1));
      }};
}

}  // namespace hipconform::inputs
