#include "suites/numeric/inputs/special_values.hpp"

#include <algorithm>

namespace hipconform::inputs {
namespace {

using numeric::Bits;

enum Signs : unsigned { no = 0, plus = 1, minus = 2, both = plus | minus };

struct Special {
  Bits magnitude;
  Signs full;
  Signs compact;
  Signs encodings;

  Signs in(SpecialSet set) const {
    if (set == SpecialSet::full) return full;
    return set == SpecialSet::compact ? compact : encodings;
  }
};

std::vector<Special> specials_of(numeric::FloatFormat format) {
  const Bits normal = format.smallest_normal();
  const Bits one = format.one();
  std::vector<Special> specials{
      {0, both, both, both},
      {1, both, both, both},
      {3, both, no, no},
      {normal >> 1, both, no, no},
      {normal - 1, both, plus, both},
      {normal, both, plus, no},
      {normal + 1, both, no, no},
      {one - normal, both, no, no},
      {one - 1, both, no, no},
      {one, both, both, no},
      {one + 1, both, plus, no},
      {one + normal, both, no, no},
      {one + 3 * (normal >> 1), both, no, no},
      {format.power_of_two(format.max_exponent()), both, no, no},
      {format.largest(), both, both, no},
  };
  if (format.has_infinity()) {
    specials.push_back({format.infinity(), both, both, both});
    specials.push_back({format.infinity() + 1, both, plus, both});
  }
  // Where NaN takes the place of -0, it is already there.
  if (format.has_nan()) specials.push_back({format.magnitude(format.nan()), both, plus, both});
  specials.push_back({format.sign() - 1, no, minus, both});
  return specials;
}

}  // namespace

std::vector<Bits> special_values(numeric::FloatFormat format, SpecialSet set) {
  std::vector<Bits> values;
  // In a format of a few bits, several of them coincide.
  const auto add = [&values](Bits value) {
    if (std::ranges::find(values, value) == values.end()) values.push_back(value);
  };
  for (const Special& special : specials_of(format)) {
    if ((special.in(set)&plus) != 0) add(special.magnitude);
    if ((special.in(set)&minus) != 0) add(special.magnitude | format.sign());
  }
  return values;
}

}  // namespace hipconform::inputs
