#pragma once

#include "runner/emulator/machine/types.hpp"

namespace hipconform::emulator {

// A floating-point format that is narrower than a float.
struct SmallFloat {
  enum class Kind { ieee, without_infinity, fnuz };

  unsigned exponent_bits;
  unsigned fraction_bits;
  Kind kind = Kind::ieee;

  float widened(u32 bits) const;
  // To nearest even. What then overflows becomes an infinity, or NaN if the format has none.
  u32 narrowed(float value) const;
};

constexpr SmallFloat half_format{5, 10};
constexpr SmallFloat bfloat16_format{8, 7};

}  // namespace hipconform::emulator
