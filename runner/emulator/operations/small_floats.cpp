#include "runner/emulator/operations/small_floats.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "runner/emulator/operations/per_lane.hpp"

namespace hipconform::emulator {
namespace {

using Kind = SmallFloat::Kind;

u32 sign_of(const SmallFloat& format) {
  return 1U << (format.exponent_bits + format.fraction_bits);
}

// That of the least normal value.
int least_exponent(const SmallFloat& format) {
  return (format.kind == Kind::fnuz ? 1 : 2) - (1 << (format.exponent_bits - 1));
}

// The least magnitude that is not a finite number.
u32 beyond_finite(const SmallFloat& format) {
  if (format.kind == Kind::ieee) return sign_of(format) - (1U << format.fraction_bits);
  return sign_of(format) - (format.kind == Kind::fnuz ? 0 : 1);
}

// k0 says whether the processor has the FNUZ formats. "fp8" has 4 exponent bits, and "bf8" 5.
template <unsigned ExponentBits>
SmallFloat byte_format(const Lane& lane) {
  constexpr Kind ocp = ExponentBits == 4 ? Kind::without_infinity : Kind::ieee;
  return {ExponentBits, 7 - ExponentBits, lane.step.k0 != 0 ? Kind::fnuz : ocp};
}

template <unsigned ExponentBits>
u32 pack_bytes(Lane& lane, float low, float high) {
  const SmallFloat format = byte_format<ExponentBits>(lane);
  return format.narrowed(low) | format.narrowed(high) << 8;
}

template <unsigned ExponentBits>
float widen_byte(Lane& lane, u32 bits) {
  return byte_format<ExponentBits>(lane).widened(bits & 0xff);
}

template <unsigned ExponentBits>
u64 widen_bytes(Lane& lane, u32 bits) {
  return std::bit_cast<u32>(widen_byte<ExponentBits>(lane, bits)) |
         u64{std::bit_cast<u32>(widen_byte<ExponentBits>(lane, bits >> 8))} << 32;
}

u32 pack_bfloat16(float low, float high) {
  return bfloat16_format.narrowed(low) | bfloat16_format.narrowed(high) << 16;
}

constexpr auto operations = std::to_array<Operation>({
    {"pack_fp8", per_lane<pack_bytes<4>>},
    {"pack_bf8", per_lane<pack_bytes<5>>},
    {"widen_fp8", per_lane<widen_byte<4>>},
    {"widen_bf8", per_lane<widen_byte<5>>},
    {"widen_two_fp8", per_lane<widen_bytes<4>>},
    {"widen_two_bf8", per_lane<widen_bytes<5>>},
    {"pack_bfloat16", per_lane<pack_bfloat16>},
});

}  // namespace

float SmallFloat::widened(u32 bits) const {
  const u32 magnitude = bits & (sign_of(*this) - 1);
  const bool negative = (bits & sign_of(*this)) != 0;
  const u32 field = std::max(magnitude >> fraction_bits, 1U);
  float value = std::ldexp(static_cast<float>(magnitude - ((field - 1) << fraction_bits)),
                           least_exponent(*this) + static_cast<int>(field - 1 - fraction_bits));
  if (kind == Kind::ieee && magnitude == beyond_finite(*this)) {
    value = std::numeric_limits<float>::infinity();
  } else if (magnitude >= beyond_finite(*this) || (kind == Kind::fnuz && bits == sign_of(*this))) {
    value = std::numeric_limits<float>::quiet_NaN();
  }
  return negative ? -value : value;
}

u32 SmallFloat::narrowed(float value) const {
  const u32 sign = std::signbit(value) ? sign_of(*this) : 0;
  if (std::isnan(value)) return kind == Kind::fnuz ? sign_of(*this) : sign | (sign_of(*this) - 1);
  u32 magnitude = beyond_finite(*this);
  if (std::isfinite(value)) {
    const int exponent = std::max(std::ilogb(value), least_exponent(*this));
    // These steps are exact, so the host's rounding mode plays no part.
    const double units =
        std::ldexp(std::abs(double{value}), static_cast<int>(fraction_bits) - exponent);
    const auto whole = static_cast<u32>(units);
    const double rest = units - whole;
    const u32 rounded = whole + (rest > 0.5 || (rest == 0.5 && whole % 2 != 0) ? 1 : 0);
    magnitude = std::min(
        magnitude, (static_cast<u32>(exponent - least_exponent(*this)) << fraction_bits) + rounded);
  }
  return kind == Kind::fnuz && magnitude == 0 ? 0 : sign | magnitude;
}

std::span<const Operation> small_float_lane_operations() { return operations; }

}  // namespace hipconform::emulator
