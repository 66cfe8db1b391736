#include "suites/numeric/inputs/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "suites/numeric/inputs/narrow_targets.hpp"
#include "suites/numeric/inputs/patterns.hpp"
#include "suites/numeric/inputs/special_values.hpp"
#include "suites/numeric/operations.hpp"

namespace hipconform::inputs {
namespace {

using numeric::binary32;
using numeric::binary64;
using numeric::FloatFormat;
using numeric::low_bits;
using numeric::Rounding;

// A binade is given by its first value: a sign and an exponent.
std::vector<Bits> binades_between(FloatFormat format, int lowest, int highest) {
  std::vector<Bits> binades = every_exponent(format, {0});
  std::erase_if(binades, [=](Bits binade) {
    const auto field = static_cast<int>(format.magnitude(binade) >> format.fraction_bits);
    return field - format.bias < lowest || field - format.bias > highest;
  });
  return binades;
}

Grid binades_with(const std::vector<Bits>& binades, const std::vector<Bits>& fractions) {
  return cross(in_operand(0, binades), in_operand(0, fractions));
}

std::vector<Bits> few_fractions(FloatFormat format) {
  const Bits top = format.smallest_normal() >> 1;
  return {0, 1, 2, top >> 12, top - 1, top, top + 1, 2 * top - 1};
}

// The binades in turn, with shaped fractions. A row changes only the top of a column's fraction,
// and so keeps its ties.
Grid sample_of(FloatFormat format, const std::vector<Bits>& binades, Depth depth, Random& random) {
  const unsigned kept = format.fraction_bits - 12;
  const std::size_t side = sample_side(depth);
  std::vector<Operands> rows(side);
  const Bits first = random();
  for (std::size_t i = 0; i < side; ++i) {
    const std::size_t lap = i / binades.size();
    rows[i] = {binades[(first % binades.size() + i) % binades.size()] | (lap * 0x9e3 & 0xfff)
                                                                            << kept};
  }
  return cross(std::move(rows),
               distinct(side, [&] { return Operands{shaped(format.fraction_bits, random)}; }));
}

// Every exponent, and a tie at every position in the binades where rounding happens.
Domain floating(FloatFormat format, const std::vector<Bits>& all, const std::vector<Bits>& rounded,
                Depth depth, Random& random) {
  return {{binades_with(all, few_fractions(format)),
           binades_with(rounded, tie_patterns(format.fraction_bits)),
           sample_of(format, rounded, depth, random)}};
}

Grid every_float_in(const std::vector<Bits>& binades) {
  return cross(combine(in_operand(0, binades), in_operand(0, counting(128, 16))),
               in_operand(0, counting(65536)));
}

// Under every leading bit, a tie at every position; and where float and double round, a tie that
// each single lower bit breaks. The columns add the neighbours and the negations.
Grid integer_ties(unsigned width, Random& random) {
  std::vector<Bits> rows = tie_patterns(width);
  for (unsigned leading = 1; leading < width; ++leading) {
    for (unsigned position = 0; position < leading; ++position) {
      const Bits value = Bits{1} << leading | (random() & low_bits(leading));
      for (const Bits upper : {value, value ^ Bits{2} << position, low_bits(leading + 1)}) {
        const Bits tie = (upper >> position | 1) << position;
        rows.insert(rows.end(), {tie, tie - 1});
        if (leading - position != 24 && leading - position != 53) continue;
        for (unsigned lower = 1; lower < position; ++lower) rows.push_back(tie | Bits{1} << lower);
      }
    }
  }
  const Bits ones = low_bits(width);
  return cross(in_operand(0, rows), in_operand(0, {0, 1, ones, ones - 1}));
}

// Rows of every length and either sign. Columns reach past a double's last place.
Grid integer_sample(unsigned width, Depth depth, Random& random) {
  const auto row = [&] {
    const Bits magnitude = shaped(width, random);
    const Bits shortened = magnitude >> random() % (width / 2);
    return Operands{random() % 2 == 0 ? shortened : ~shortened & low_bits(width)};
  };
  std::vector<Operands> rows = distinct(sample_side(depth), row);
  return cross(std::move(rows), distinct(sample_side(depth),
                                         [&] { return Operands{shaped(width * 5 / 8, random)}; }));
}

Domain values_at(const ValueType& type, Depth depth, Random& random) {
  if (type.bits() <= 16 || (type.bits() == 32 && depth != Depth::quick)) {
    return {{every_value(type.bits())}, true};
  }
  if (!type.is_floating()) {
    return {{integer_ties(type.bits(), random), integer_sample(type.bits(), depth, random)}};
  }
  const FloatFormat format = type.float_format();
  const std::vector<Bits> all = every_exponent(format, {0});
  if (type.bits() == 32) return floating(format, all, all, depth, random);
  return {{binades_with(all, few_fractions(format)), sample_of(format, all, depth, random)}};
}

Domain fitting_at(const ValueType& real, const ValueType& integer, Rounding mode, Depth depth,
                  Random& random) {
  const FloatFormat format = real.float_format();
  const auto fits = [&](Bits value) {
    return convert(format, integer.integer_format(), value, mode).trait !=
           numeric::Trait::out_of_range;
  };
  // Of a float binade that fits in part, only the first value does.
  const std::vector<Bits> fractions = tie_patterns(format.fraction_bits);
  std::vector<Bits> whole;
  std::vector<Bits> edges;
  for (const Bits binade : every_exponent(format, {0})) {
    if (fits(binade | low_bits(format.fraction_bits))) {
      whole.push_back(binade);
    } else if (fits(binade)) {
      for (const Bits fraction : fractions) {
        if (fits(binade | fraction)) edges.push_back(binade | fraction);
      }
    }
  }

  Domain domain;
  if (real.bits() == 32 && depth != Depth::quick) {
    domain = {{every_float_in(whole)}, true};
  } else {
    std::vector<Bits> rounded;
    std::ranges::set_intersection(whole, binades_between(format, -2, 64),
                                  std::back_inserter(rounded));
    domain = floating(format, whole, rounded, depth, random);
  }
  if (!edges.empty()) domain.grids.push_back(binades_with(edges, {0}));
  return domain;
}

// Every lower bit alone, on either side of a normal float's midpoint.
std::vector<Bits> sticky_fractions() {
  const unsigned lost = binary64.fraction_bits - binary32.fraction_bits;
  std::vector<Bits> fractions;
  for (unsigned position = 0; position < lost; ++position) {
    const Bits bit = Bits{1} << position;
    const Bits tie = Bits{1} << (lost - 1);
    fractions.insert(fractions.end(), {bit, tie + bit, 3 * tie - bit});
  }
  return fractions;
}

Domain doubles_for_float_at(Depth depth, std::uint64_t seed) {
  Random random(seed);
  const std::vector<Bits> in_range = binades_between(binary64, -152, 128);
  Domain domain = floating(binary64, every_exponent(binary64, {0}), in_range, depth, random);
  domain.grids.push_back(binades_with(in_range, sticky_fractions()));
  return domain;
}

}  // namespace

InputSet values_of(const ValueType& type) {
  if (const unsigned width = width_of(type.format); width < type.lane_bits) {
    return {fmt::format("values of {} bits in {}", width, type.lane_bits),
            [width](Depth, std::uint64_t) { return Domain{{every_value(width)}, true}; },
            [width](const Operands& x) { return x[0] >> width == 0; }};
  }
  // Types that get the same bits get the same name, and so share their tables.
  const bool by_format = type.is_floating() && type.bits() > 16;
  return {"values of " + (by_format ? key_of(type) : fmt::format("{} bits", type.bits())),
          [type](Depth depth, std::uint64_t seed) {
            Random random(seed);
            return values_at(type, depth, random);
          }};
}

InputSet float_beside_double(std::size_t narrow) {
  return {fmt::format("a float as operand {} beside a double", narrow),
          [narrow, wide = 1 - narrow](Depth, std::uint64_t seed) {
            Random random(seed);
            std::vector<Operands> equal(1024);
            for (Operands& row : equal) {
              row.at(narrow) = shaped(32, random);
              row.at(wide) = numeric::convert(binary32, binary64, row.at(narrow)).bits;
            }
            std::vector<Bits> differences{0};
            for (unsigned bit = 0; bit < 64; ++bit) differences.push_back(Bits{1} << bit);
            return Domain{{cross(in_operand(narrow, special_values(binary32)),
                                 in_operand(wide, special_values(binary64))),
                           cross(std::move(equal), in_operand(wide, differences))}};
          }};
}

InputSet values_that_fit(const ValueType& real, const ValueType& integer, Rounding mode) {
  return {
      fmt::format("{} that fit {}{}", key_of(real), key_of(integer), suffix_of(mode)),
      [=](Depth depth, std::uint64_t seed) {
        Random random(seed);
        return fitting_at(real, integer, mode, depth, random);
      },
      [=](const Operands& x) {
        return numeric::convert(real.float_format(), integer.integer_format(), x[0], mode).trait !=
               numeric::Trait::out_of_range;
      }};
}

InputSet values_to_round(const ValueType& from, const ValueType& to) {
  if (from.bits() > 16 && to.bits() <= 16) return values_to_narrow(from, to);
  if (from.format == type::f64.format && to.format == type::f32.format) {
    return {"doubles for float", doubles_for_float_at};
  }
  return values_of(from);
}

}  // namespace hipconform::inputs
