#include "suites/numeric/inputs/narrow_targets.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace hipconform::inputs {
namespace {

using numeric::FloatFormat;
using numeric::low_bits;

// Values of `source`, laid out for a conversion to `target`.
struct Narrowing {
  FloatFormat source;
  FloatFormat target;

  // The source's fraction bits that lie below the target's last place.
  unsigned lost_bits() const { return source.fraction_bits - target.fraction_bits; }

  // Both signs, each exponent from below the target's smallest value to above its largest, and
  // every value of the fraction's first `bits` bits.
  std::vector<Operands> across_range(unsigned bits) const {
    const int below_smallest = -target.bias - static_cast<int>(target.fraction_bits) - 1;
    std::vector<Operands> rows;
    for (const Bits sign : {Bits{0}, source.sign()}) {
      for (int exponent = std::max(below_smallest, -source.bias);
           exponent <= target.max_exponent() + 1; ++exponent) {
        for (const Bits rest : counting(1U << bits, source.fraction_bits - bits)) {
          rows.push_back({sign | source.power_of_two(exponent) | rest});
        }
      }
    }
    return rows;
  }

  // Every value of the target and every midpoint between two, and the values next to each. In a
  // double, also those so near a midpoint that a detour through float would land on it.
  Grid around_every_midpoint() const {
    const Bits midpoint = Bits{1} << (lost_bits() - 1);
    std::vector<Bits> offsets{0, 1, midpoint - 1, midpoint, midpoint + 1, low_bits(lost_bits())};
    if (source.width() == 64) {
      const Bits lost_in_float = Bits{1} << 22;
      offsets.insert(offsets.end(),
                     {lost_in_float, midpoint - lost_in_float, midpoint + lost_in_float});
    }
    const unsigned in_rows = std::min(target.fraction_bits, 3U);
    return cross(
        across_range(in_rows),
        combine(in_operand(0, counting(1U << (target.fraction_bits - in_rows), lost_bits())),
                in_operand(0, offsets)));
  }
};

// Each single bit on either side of each value that decides a rounding: a lost sticky bit shows.
std::vector<Bits> single_bit_offsets(unsigned width) {
  const Bits midpoint = Bits{1} << (width - 1);
  std::vector<Bits> offsets{0};
  for (unsigned position = 0; position < width; ++position) {
    const Bits bit = Bits{1} << position;
    offsets.insert(offsets.end(), {bit, midpoint | bit, midpoint - bit, 2 * midpoint - bit});
  }
  return offsets;
}

Domain quick_floating(const ValueType& source, const Narrowing& narrowing, Random& random) {
  const FloatFormat format = source.float_format();
  const Bits top = format.smallest_normal() >> 1;
  Grid sample = random_grid({source}, 512, 256, random);
  // Few random values lie in the target's range, so take a second sample there.
  std::vector<Operands> fractions = sample.columns;
  for (Operands& fraction : fractions) fraction[0] &= low_bits(format.fraction_bits);
  return {
      {narrowing.around_every_midpoint(),
       cross(narrowing.across_range(0), in_operand(0, tie_patterns(format.fraction_bits))),
       cross(narrowing.across_range(2), in_operand(0, single_bit_offsets(narrowing.lost_bits()))),
       cross(in_operand(0, every_exponent(format, {0})),
             in_operand(0, {0, 1, 2, top >> 12, top - 1, top, top + 1, 2 * top - 1})),
       std::move(sample), cross(narrowing.across_range(3), std::move(fractions))}};
}

// From -2^17 to 2^17, which is past the range of half and of every format of 8 bits.
Grid small_integers(unsigned bits) {
  std::vector<Bits> rows = counting(1024, 8);
  for (Bits& row : rows) row = (row - (1U << 17)) & low_bits(bits);
  return cross(in_operand(0, rows), in_operand(0, counting(256)));
}

// Large integers whose low bits alone would look small, as they do when a width is lost.
Grid large_integers(unsigned bits) {
  return cross(in_operand(0, tie_patterns(bits)), in_operand(0, tie_patterns(17)));
}

// Every value of the low 16 bits, below 65,536 patterns of every length in the upper 48.
Grid long_integers(Random& random) {
  std::vector<Bits> rows = tie_patterns(48);
  while (rows.size() < 65536) {
    const Bits magnitude = random() >> (16 + rows.size() % 40);
    rows.push_back(random() % 2 == 0 ? magnitude : ~magnitude);
  }
  for (Bits& row : rows) row <<= 16;
  return cross(in_operand(0, rows), in_operand(0, counting(65536)));
}

Domain floating_at(const ValueType& source, FloatFormat target, Depth depth, Random& random) {
  if (source.bits() == 32 && depth != Depth::quick) return {{every_value(32)}, true};
  const Narrowing narrowing{source.float_format(), target};
  Domain domain = quick_floating(source, narrowing, random);
  if (depth == Depth::quick) return domain;
  const unsigned width = narrowing.lost_bits();
  std::vector<Bits> offsets = single_bit_offsets(width);
  while (offsets.size() < 49152) {
    // At every distance from a midpoint, on either side.
    const Bits distance = (random() & low_bits(width - 1)) >> offsets.size() % 24;
    const Bits midpoint = Bits{1} << (width - 1);
    offsets.push_back(random() % 2 == 0 ? midpoint + distance : midpoint - distance);
  }
  domain.grids.push_back(
      cross(narrowing.across_range(target.fraction_bits), in_operand(0, offsets)));
  return domain;
}

Domain integers_at(const ValueType& source, Depth depth, Random& random) {
  if (source.bits() == 32 && depth != Depth::quick) return {{every_value(32)}, true};
  Domain domain{{small_integers(source.bits()), large_integers(source.bits()),
                 random_grid({source}, 256, 256, random)}};
  if (depth != Depth::quick) domain.grids.push_back(long_integers(random));
  return domain;
}

}  // namespace

InputSet values_to_narrow(const ValueType& from, const ValueType& to) {
  return {from.is_floating() ? fmt::format("{} to narrow to {}", key_of(from), key_of(to))
                             : fmt::format("{}-bit integers to narrow", from.bits()),
          [from, target = to.float_format()](Depth depth, std::uint64_t seed) {
            Random random(seed);
            return from.is_floating() ? floating_at(from, target, depth, random)
                                      : integers_at(from, depth, random);
          }};
}

}  // namespace hipconform::inputs
