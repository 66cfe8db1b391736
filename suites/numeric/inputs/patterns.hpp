#pragma once

#include <functional>
#include <vector>

#include "suites/numeric/inputs/grid.hpp"

// Seeded values for domains that are too wide to sweep whole.
namespace hipconform {

// Both ends are included.
int between(int lowest, int highest, Random& random);

// `value`, with a tie at bit `position` in place of the bits there and below. Half the time it is
// moved off the tie, to either side, by one lower bit.
Bits near_tie(Bits value, unsigned position, Random& random);

// A field of `width` bits: uniform, sparse, dense, short, a run of ones, or near a tie. Uniform
// bits alone almost never make a long carry, an exact result or a tie.
Bits shaped(unsigned width, Random& random);

// `count` different results of `draw`, which must have many more than that.
std::vector<Operands> distinct(std::size_t count, const std::function<Operands()>& draw);

// The rows, and the columns, of the sample that makes up most of a wide domain's cases.
constexpr std::size_t sample_side(Depth depth) { return depth == Depth::quick ? 256 : 65536; }

}  // namespace hipconform
