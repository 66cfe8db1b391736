#include "suites/numeric/inputs/patterns.hpp"

#include <bit>
#include <utility>

namespace hipconform {
namespace {

unsigned position_below(unsigned width, Random& random) {
  return static_cast<unsigned>(random() % width);
}

Bits sparse(Random& random) {
  Bits bits = random();
  for (int thinned = 0; thinned < 2; ++thinned) bits &= random();
  return bits;
}

}  // namespace

int between(int lowest, int highest, Random& random) {
  return lowest + static_cast<int>(random() % static_cast<unsigned>(highest - lowest + 1));
}

Bits near_tie(Bits value, unsigned position, Random& random) {
  const Bits tie = (value >> position | 1) << position;
  if (position == 0 || random() % 2 == 0) return tie;
  const Bits offset = Bits{1} << position_below(position, random);
  return random() % 2 == 0 ? tie + offset : tie - offset;
}

Bits shaped(unsigned width, Random& random) {
  const Bits uniform = random();
  const unsigned position = position_below(width, random);
  const Bits below = numeric::low_bits(position);
  const auto choose = [&]() -> Bits {
    switch (random() % 8) {
      case 0: return sparse(random);
      case 1: return ~sparse(random);
      case 2: return uniform & ~below;
      case 3: return uniform & below;
      case 4: return below ^ numeric::low_bits(position_below(width + 1, random));
      case 5: return near_tie(uniform, position, random);
      default: return uniform;
    }
  };
  return choose() & numeric::low_bits(width);
}

std::vector<Operands> distinct(std::size_t count, const std::function<Operands()>& draw) {
  std::vector<Operands> drawn;
  drawn.reserve(count);
  // By open addressing, since a node for each element would take most of the time. 0 is vacant.
  std::vector<Bits> seen(std::bit_ceil(2 * count));
  bool has_seen_zero = false;
  const auto is_new = [&](Bits hash) {
    if (hash == 0) return !std::exchange(has_seen_zero, true);
    std::size_t at = scrambled(hash);
    while (seen[at &= seen.size() - 1] != 0 && seen[at] != hash) ++at;
    return std::exchange(seen[at], hash) == 0;
  };
  while (drawn.size() < count) {
    const Operands operands = draw();
    Bits hash = 0;
    for (const Bits operand : operands) hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15 + operand;
    if (is_new(hash)) drawn.push_back(operands);
  }
  return drawn;
}

}  // namespace hipconform
