#include "suites/codegen/inputs.hpp"

#include <algorithm>

#include "suites/golden/operations.hpp"
#include "suites/rounding/inputs.hpp"
#include "suites/sweep/patterns.hpp"

namespace hipconform::codegen {
namespace {

using golden::binary16;
using golden::binary32;
using rounding::Operation;

Bits float_between(int lowest, int highest, Random& random) {
  const Bits field = between(lowest, highest, random) + binary32.bias();
  const Bits sign = random() & binary32.sign();
  return sign | field << binary32.fraction_bits | shaped(binary32.fraction_bits, random);
}

Bits half_midpoint(Random& random) {
  const Bits below = random() % (binary16.infinity() - 1);
  const Bits sum = golden::add(binary32, golden::convert(binary16, binary32, below).bits,
                               golden::convert(binary16, binary32, below + 1).bits)
                       .bits;
  return sum - binary32.smallest_normal();  // Halves it.
}

Operands aimed_at_midpoint(Operation operation, Random& random) {
  const Bits midpoint = half_midpoint(random);
  const int exponent = static_cast<int>(midpoint >> binary32.fraction_bits) - binary32.bias();
  if (operation == Operation::add) {
    return {midpoint, float_between(exponent - 40, exponent - 20, random)};
  }
  const Bits a = float_between(-8, 8, random);
  const Bits c =
      operation == Operation::multiply ? 0 : float_between(exponent - 30, exponent, random);
  return {a, golden::divide(binary32, golden::subtract(binary32, midpoint, c).bits, a).bits, c};
}

Domain narrowed_at(Operation operation, Depth depth, Random& random) {
  const std::size_t arity = operation == Operation::multiply_add ? 3 : 2;
  const std::vector<Bits> specials = rounding::special_values(binary32);
  const auto aimed = [&] { return aimed_at_midpoint(operation, random); };
  const auto reshaping = [&] {
    Operands column{};
    std::generate_n(column.begin(), arity, [&] { return shaped(binary32.fraction_bits, random); });
    return column;
  };
  const Bits sign = binary32.sign();
  return {{cross(combine(in_operand(0, specials), in_operand(1, specials)),
                 in_operand(2, arity == 3 ? specials : std::vector<Bits>{0})),
           cross(distinct(4096, aimed),
                 combine(in_operand(0, {0, sign}), in_operand(1, {0, 1, 2, 3, sign, sign | 1}))),
           cross(distinct(sample_side(depth), aimed), distinct(sample_side(depth), reshaping))}};
}

Domain dot_at(Depth depth, std::uint64_t seed) {
  const std::vector<Bits> halves{0, 0x8001, 0x03ff, 0x0400, 0x3c00, 0xb555, 0x7bff, 0x7c00};
  std::vector<Bits> high_halves = halves;
  for (Bits& half : high_halves) half <<= 16;
  const auto pairs = [](const std::vector<Bits>& values) {
    return combine(in_operand(0, values), in_operand(1, values));
  };

  Random random(seed);
  // Each lane's exponent is cleared in a third of the rows. Columns leave exponents alone.
  const auto row = [&] {
    Operands x{};
    for (unsigned lane = 0; lane < 4; ++lane) {
      const Bits mask = random() % 3 == 0 ? 0x83ff : 0xbfff;
      x.at(lane / 2) |= (random() & mask) << 16 * (lane % 2);
    }
    x[2] = random() % 32 == 0 ? 0 : float_between(-60, 4, random);
    return x;
  };
  const auto column = [&] {
    return Operands{random() & 0x83ff83ff, random() & 0x83ff83ff, random() & 0x807fffff};
  };
  std::vector<Operands> rows = distinct(sample_side(depth), row);
  return {{cross(combine(pairs(halves), pairs(high_halves)),
                 in_operand(2, {0, 0x80000000, 1, 0x807fffff, 0x27800000, 0xbf800000})),
           cross(std::move(rows), distinct(sample_side(depth), column))}};
}

}  // namespace

InputSet floats_to_narrow(Operation operation) {
  return {"operands to narrow after " + rounding::arithmetic(operation, type::f32).name,
          [operation](Depth depth, std::uint64_t seed) {
            Random random(seed);
            return narrowed_at(operation, depth, random);
          }};
}

InputSet dot_operands() { return {"small dot operands", dot_at}; }

InputSet every_half_in_each_lane() {
  return {"every half in each lane", [](Depth, std::uint64_t) {
            // The high lane has the low lane's bytes in the other order, with some bits flipped.
            std::vector<Bits> rows = counting(256);
            std::vector<Bits> columns = counting(256);
            for (Bits& row : rows) row = row << 8 | (row ^ 0x5b) << 16;
            for (Bits& column : columns) column |= (column ^ 0xc6) << 24;
            return Domain{{cross(in_operand(0, rows), in_operand(0, columns))}};
          }};
}

InputSet paired(InputSet single) {
  return {"pairs of " + single.name,
          [make = std::move(single.make)](Depth depth, std::uint64_t seed) {
            Domain domain{make(depth, seed).grids};
            for (Grid& grid : domain.grids) {
              const std::vector<Operands> columns = grid.columns;
              for (std::size_t c = 0; c < columns.size(); ++c) {
                grid.columns[c][1] = columns[(c + 1) % columns.size()][0];
              }
              grid.row = [row = grid.row, rows = grid.rows](std::uint64_t i) {
                return Operands{row(i)[0], row(rows - 1 - i)[0]};
              };
            }
            return domain;
          }};
}

InputSet short_of_full(InputSet inputs) {
  return {inputs.name + " short of full depth",
          [make = std::move(inputs.make)](Depth depth, std::uint64_t seed) {
            return make(std::min(depth, Depth::exhaustive), seed);
          }};
}

InputSet thinned(InputSet inputs) {
  return {
      inputs.name + " thinned", [make = std::move(inputs.make)](Depth depth, std::uint64_t seed) {
        constexpr std::uint64_t cases_a_grid = 8192;
        Domain domain{make(Depth::quick, seed).grids};
        if (depth != Depth::quick) return domain;
        for (Grid& grid : domain.grids) {
          // Odd, so that it does not keep in step with a pattern in the rows.
          const std::uint64_t stride = std::min(grid.cases() / cases_a_grid, grid.rows / 32) | 1;
          grid.rows = (grid.rows + stride - 1) / stride;
          grid.row = [row = grid.row, stride](std::uint64_t i) { return row(i * stride); };
        }
        return domain;
      }};
}

}  // namespace hipconform::codegen
