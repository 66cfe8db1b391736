#pragma once

#include <cstdint>
#include <random>

namespace hipconform {

// The standard fixes this generator's output, but not that of its distributions: use it raw.
using Random = std::mt19937_64;

// A fixed permutation in which every bit of the result depends on every bit of `bits`.
constexpr std::uint64_t scrambled(std::uint64_t bits) {
  constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  for (int round = 0; round < 3; ++round) bits = ((bits ^ bits >> 31) + 1) * golden_ratio;
  return bits ^ bits >> 31;
}

}  // namespace hipconform
