#pragma once

#include <array>

#include "runner/emulator/machine/generation.hpp"
#include "runner/emulator/machine/types.hpp"

namespace hipconform::emulator {

// Where a compute unit lies on the chip. On RDNA a unit is a workgroup processor.
struct UnitPosition {
  u32 die;  // Only CDNA 3 and 4 have several.
  u32 engine;
  u32 array;
  u32 number;
};

// As on a real chip, the numbers have gaps. Blocks go to these in turn.
inline constexpr std::array<UnitPosition, 4> units{
    {{0, 0, 0, 0}, {0, 0, 1, 2}, {1, 1, 0, 0}, {1, 3, 0, 5}}};
inline constexpr u32 simds_in_unit = 4;

// The value of HW_ID, or on RDNA that of HW_ID1.
constexpr u32 hardware_id(const Generation& generation, const UnitPosition& unit, u32 simd) {
  if (generation.is_rdna)
    return simd << 8 | unit.number << 10 | unit.array << 16 | unit.engine << 18;
  return simd << 4 | unit.number << 8 | unit.array << 12 | unit.engine << 13;
}

}  // namespace hipconform::emulator
