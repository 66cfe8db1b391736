#include "suites/codegen/inputs.hpp"

#include <algorithm>

#include "suites/numeric/inputs/patterns.hpp"
#include "suites/numeric/inputs/special_values.hpp"
#include "suites/numeric/operations.hpp"

namespace hipconform::codegen {
namespace {

using numeric::binary16;
using numeric::binary32;
using numeric::Operation;

Bits float_between(int lowest, int highest, Random& random) {
  const Bits field = between(lowest, highest, random) + binary32.bias;
  const Bits sign = random() & binary32.sign();
  return sign | field << binary32.fraction_bits | shaped(binary32.fraction_bits, random);
}

Bits half_midpoint(Random& random) {
  const Bits below = random() % (binary16.infinity() - 1);
  const Bits sum = numeric::add(binary32, numeric::convert(binary16, binary32, below).bits,
                                numeric::convert(binary16, binary32, below + 1).bits)
                       .bits;
  return sum - binary32.smallest_normal();  // Halves it.
}

Operands aimed_at_midpoint(Operation operation, Random& random) {
  const Bits midpoint = half_midpoint(random);
  const int exponent = static_cast<int>(midpoint >> binary32.fraction_bits) - binary32.bias;
  if (operation == Operation::add) {
    return {midpoint, float_between(exponent - 40, exponent - 20, random)};
  }
  const Bits a = float_between(-8, 8, random);
  const Bits c =
      operation == Operation::multiply ? 0 : float_between(exponent - 30, exponent, random);
  return {a, numeric::divide(binary32, numeric::subtract(binary32, midpoint, c).bits, a).bits, c};
}

Domain narrowed_at(Operation operation, Depth depth, Random& random) {
  const std::size_t arity = arity_of(operation);
  const std::vector<Bits> specials = inputs::special_values(binary32);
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
  return {"operands to narrow after " + std::string(name_of(operation)),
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

}  // namespace hipconform::codegen
