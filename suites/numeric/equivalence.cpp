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
  std::uint32_t* const low = values[0].data();
  std::uint32_t* const high = values[1].data();
  const Bits mask = numeric::low_bits(type.lane_bits);
  if (type.lanes == 1 && type.words() == 1) {
    numeric::generate(level, low, count,
                      [low, equal = *equal](std::size_t i) { return equal.canonical(low[i]); });
    return;
  }
  // One pass for each lane, since a loop over the lanes of each value would not vectorise.
  for (unsigned shift = 0; shift < type.bits(); shift += type.lane_bits) {
    const auto in_lane = [=, equal = *equal]<class Word>(Word all) -> Word {
      const Word lane = all >> shift & static_cast<Word>(mask);
      return all ^ (lane ^ equal.canonical(lane)) << shift;
    };
    if (type.words() == 1) {
      numeric::generate(level, low, count, [=](std::size_t i) { return in_lane(low[i]); });
      continue;
    }
    numeric::vectorised(level, [=] {
      HIP_CONFORM_INDEPENDENT
      for (std::size_t i = 0; i < count; ++i) {
        const Bits bits = in_lane(Bits{high[i]} << 32 | low[i]);
        low[i] = static_cast<std::uint32_t>(bits);
        high[i] = static_cast<std::uint32_t>(bits >> 32);
      }
    });
  }
}

}  // namespace hipconform
