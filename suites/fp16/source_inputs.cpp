#include <fmt/core.h>

#include "suites/fp16/inputs.hpp"

namespace hipconform::fp16 {
namespace {

using golden::FloatFormat;
using golden::low_bits;

// The fraction bits of `format` that lie below a half's last place.
unsigned bits_below_half(FloatFormat format) {
  return format.fraction_bits - golden::binary16.fraction_bits;
}

// Both signs, each exponent from below half's smallest value to above its largest, and every
// value of the fraction's first `bits` bits.
std::vector<Operands> across_half_range(FloatFormat format, unsigned bits) {
  std::vector<Operands> rows;
  for (const Bits sign : {Bits{0}, format.sign()}) {
    for (int exponent = -26; exponent <= 16; ++exponent) {
      const Bits top = sign | static_cast<Bits>(format.bias() + exponent) << format.fraction_bits;
      for (const Bits rest : counting(1U << bits, format.fraction_bits - bits)) {
        rows.push_back({top | rest});
      }
    }
  }
  return rows;
}

// Every half and every midpoint between two, and the values next to each. In a double, also those
// so near a midpoint that a detour through float would land on it.
Grid around_every_midpoint(FloatFormat format) {
  const unsigned width = bits_below_half(format);
  const Bits midpoint = Bits{1} << (width - 1);
  std::vector<Bits> offsets{0, 1, midpoint - 1, midpoint, midpoint + 1, low_bits(width)};
  if (format.width() == 64) {
    const Bits lost_in_float = Bits{1} << 22;
    offsets.insert(offsets.end(),
                   {lost_in_float, midpoint - lost_in_float, midpoint + lost_in_float});
  }
  return cross(across_half_range(format, 3),
               combine(in_operand(0, counting(128, width)), in_operand(0, offsets)));
}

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

Domain quick_floating(const ValueType& source, Random& random) {
  const FloatFormat format = source.float_format();
  const Bits top = format.smallest_normal() >> 1;
  Grid sample = random_grid({source}, 512, 256, random);
  // Few random values lie in half's range, so take a second sample there.
  std::vector<Operands> fractions = sample.columns;
  for (Operands& fraction : fractions) fraction[0] &= low_bits(format.fraction_bits);
  return {{around_every_midpoint(format),
           cross(across_half_range(format, 0), in_operand(0, tie_patterns(format.fraction_bits))),
           cross(across_half_range(format, 2),
                 in_operand(0, single_bit_offsets(bits_below_half(format)))),
           cross(in_operand(0, every_exponent(format, {0})),
                 in_operand(0, {0, 1, 2, top >> 12, top - 1, top, top + 1, 2 * top - 1})),
           std::move(sample), cross(across_half_range(format, 3), std::move(fractions))}};
}

// From -2^17 to 2^17: past half's range on either side.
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

}  // namespace

InputSet floats() {
  return {"floats for half", [](Depth depth, std::uint64_t seed) {
            Random random(seed);
            return depth == Depth::quick ? quick_floating(type::f32, random)
                                         : Domain{{every_value(32)}, true};
          }};
}

InputSet doubles() {
  return {"doubles for half", [](Depth depth, std::uint64_t seed) {
            Random random(seed);
            Domain domain = quick_floating(type::f64, random);
            if (depth == Depth::quick) return domain;
            const unsigned width = bits_below_half(golden::binary64);
            std::vector<Bits> offsets = single_bit_offsets(width);
            while (offsets.size() < 49152) {
              // At every distance from a midpoint, on either side.
              const Bits distance = (random() & low_bits(width - 1)) >> offsets.size() % 24;
              const Bits midpoint = Bits{1} << (width - 1);
              offsets.push_back(random() % 2 == 0 ? midpoint + distance : midpoint - distance);
            }
            domain.grids.push_back(
                cross(across_half_range(golden::binary64, 10), in_operand(0, offsets)));
            return domain;
          }};
}

InputSet integers(unsigned bits) {
  return {fmt::format("{}-bit integers for half", bits), [bits](Depth depth, std::uint64_t seed) {
            if (bits <= 16 || (bits == 32 && depth != Depth::quick)) {
              return Domain{{every_value(bits)}, true};
            }
            Random random(seed);
            Domain domain{{small_integers(bits), large_integers(bits),
                           random_grid({bits == 32 ? type::u32 : type::u64}, 256, 256, random)}};
            if (depth != Depth::quick) domain.grids.push_back(long_integers(random));
            return domain;
          }};
}

}  // namespace hipconform::fp16
