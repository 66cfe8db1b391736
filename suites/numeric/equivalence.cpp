#include "suites/numeric/equivalence.hpp"

namespace hipconform {
namespace {

Bits canonical_lanes(const ValueType& type, const EquivalenceClass& equal, Bits value) {
  Bits result = 0;
  for (unsigned lane = 0; lane < type.lanes; ++lane) {
    result |= equal.canonical(type.lane(value, lane)) << (lane * type.lane_bits);
  }
  return result;
}

}  // namespace

Bits canonical(const ValueType& type, Equivalence equivalence, Bits value) {
  const std::optional<EquivalenceClass> equal = equivalence_class(type, equivalence);
  return equal ? canonical_lanes(type, *equal, value) : value;
}

void make_canonical(const ValueType& type, Equivalence equivalence, numeric::SimdLevel level,
                    std::size_t count, ResultWords& values) {
  const std::optional<EquivalenceClass> equal = equivalence_class(type, equivalence);
  if (!equal) return;
  if (type.lanes == 1 && type.words() == 1) {
    numeric::generate(level, values[0].data(), count,
                      [equal = *equal, words = values[0].data()](std::size_t i) {
                        return equal.canonical(words[i]);
                      });
    return;
  }
  for (std::size_t i = 0; i < count; ++i) {
    const Bits bits = canonical_lanes(type, *equal, value_at(type, values, i));
    values[0][i] = static_cast<std::uint32_t>(bits);
    values[1][i] = static_cast<std::uint32_t>(bits >> 32);
  }
}

}  // namespace hipconform
