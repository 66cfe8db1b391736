#include "suites/numeric/inputs/grid.hpp"

#include <algorithm>
#include <memory>

namespace hipconform {

Operands Grid::operands_at(std::uint64_t place) const {
  Operands x = row(place / columns.size());
  for (std::size_t k = 0; k < x.size(); ++k) x[k] ^= columns[place % columns.size()][k];
  return x;
}

Grid cross(std::vector<Operands> rows, std::vector<Operands> columns) {
  const auto shared = std::make_shared<const std::vector<Operands>>(std::move(rows));
  return {.rows = shared->size(),
          .row = [shared](std::uint64_t index) { return (*shared)[index]; },
          .columns = std::move(columns)};
}

std::vector<Operands> in_operand(std::size_t index, const std::vector<Bits>& values) {
  std::vector<Operands> placed(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) placed[i].at(index) = values[i];
  return placed;
}

std::vector<Operands> combine(const std::vector<Operands>& as, const std::vector<Operands>& bs) {
  std::vector<Operands> combined;
  combined.reserve(as.size() * bs.size());
  for (const Operands& a : as) {
    for (const Operands& b : bs) {
      combined.push_back({a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2], a[3] ^ b[3]});
    }
  }
  return combined;
}

std::vector<Bits> counting(std::uint64_t count, unsigned shift) {
  std::vector<Bits> values(count);
  for (std::uint64_t i = 0; i < count; ++i) values[i] = i << shift;
  return values;
}

Grid every_value(unsigned bits) {
  const unsigned low = bits / 2;
  return {.rows = std::uint64_t{1} << (bits - low),
          .row = [low](std::uint64_t index) { return Operands{index << low}; },
          .columns = in_operand(0, counting(std::uint64_t{1} << low))};
}

Grid random_grid(const std::vector<ValueType>& types, std::size_t rows, std::size_t columns,
                 Random& random) {
  const auto draw = [&](std::size_t count) {
    std::vector<Operands> drawn(count);
    for (Operands& operands : drawn) {
      for (std::size_t k = 0; k < types.size(); ++k) {
        operands.at(k) = random() & numeric::low_bits(types[k].bits());
      }
    }
    return drawn;
  };
  std::vector<Operands> drawn_rows = draw(rows);
  return cross(std::move(drawn_rows), draw(columns));
}

std::vector<Bits> tie_patterns(unsigned width) {
  const Bits mask = numeric::low_bits(width);
  std::vector<Bits> patterns;
  for (unsigned position = 0; position < width; ++position) {
    for (const Bits above : {Bits{1}, Bits{3}, ~Bits{0}, ~Bits{2}}) {
      const Bits tie = above << position;
      for (const Bits near : {tie - 1, tie, tie + 1}) patterns.push_back(near & mask);
    }
  }
  std::ranges::sort(patterns);
  patterns.erase(std::ranges::unique(patterns).begin(), patterns.end());
  return patterns;
}

std::vector<Bits> every_exponent(numeric::FloatFormat format, const std::vector<Bits>& fractions) {
  std::vector<Bits> values;
  for (const Bits top : counting(std::uint64_t{2} << format.exponent_bits, format.fraction_bits)) {
    for (const Bits fraction : fractions) values.push_back(top | fraction);
  }
  return values;
}

}  // namespace hipconform
