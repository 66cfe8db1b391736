#include <algorithm>
#include <limits>

#include "runner/emulator/operations/bits.hpp"
#include "runner/emulator/operations/per_lane.hpp"

namespace hipconform::emulator {
namespace {

template <class T>
T saturated(i64 value) {
  return static_cast<T>(
      std::clamp<i64>(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
}

template <class T>
T add_saturated(Lane& lane, T a, T b) {
  lane.flag = i64{a} + b != saturated<T>(i64{a} + b);
  return saturated<T>(i64{a} + b);
}

template <class T>
T subtract_saturated(Lane& lane, T a, T b) {
  lane.flag = i64{a} - b != saturated<T>(i64{a} - b);
  return saturated<T>(i64{a} - b);
}

u32 count_bits(u32 bits, u32 addend) { return std::popcount(bits) + addend; }

// Counts the bits of one half of a mask that belong to lanes below this one.
template <unsigned Half>
u32 count_lanes_below(Lane& lane, u32 mask, u32 addend) {
  return count_bits(mask & bit_field(low_bits(lane.number), 32 * Half, 32), addend);
}

u32 align_byte(u32 high, u32 low, u32 count) {
  return bit_field(u64{high} << 32 | low, count % 4 * 8, 32);
}

template <unsigned Width, bool SkipsZeros = false>
u32 sum_of_distances(u32 a, u32 b, u32 sum) {
  for (unsigned offset = 0; offset < 32; offset += Width) {
    const u32 x = bit_field(a, offset, Width);
    const u32 y = bit_field(b, offset, Width);
    if (!SkipsZeros || y != 0) sum += std::max(x, y) - std::min(x, y);
  }
  return sum;
}

u32 sum_of_distances_high(u32 a, u32 b, u32 sum) {
  return (sum_of_distances<8>(a, b, 0) << 16) + sum;
}

u32 average_bytes(u32 a, u32 b, u32 rounding) {
  u32 result = 0;
  for (unsigned offset = 0; offset < 32; offset += 8) {
    const u32 sum = bit_field(a, offset, 8) + bit_field(b, offset, 8);
    result |= (sum + bit_field(rounding, offset, 1)) >> 1 << offset;
  }
  return result;
}

// Bits 0 and 1 of k0 say which operands have signed elements.
template <class T, unsigned Width, bool Saturates>
T dot_product(Lane& lane, u32 a, u32 b, T addend) {
  const auto element = [&](u32 operand, unsigned position, unsigned offset) {
    const u32 bits = bit_field(operand, offset, Width);
    return bit_field(lane.step.k0, position, 1) ? sign_extended(bits, Width) : i64{bits};
  };
  i64 sum = addend;
  for (unsigned offset = 0; offset < 32; offset += Width) {
    sum += element(a, 0, offset) * element(b, 1, offset);
  }
  return Saturates ? saturated<T>(sum) : static_cast<T>(sum);
}

template <class Element, class Operand>
u32 pack_saturated(Operand low, Operand high) {
  return bit_field(saturated<Element>(low), 0, 16) | bit_field(saturated<Element>(high), 0, 16)
                                                         << 16;
}

u32 pack(u32 low, u32 high) { return low | high << 16; }

constexpr auto operations = std::to_array<Operation>({
    {"add_sat_u32", per_lane<add_saturated<u32>>},
    {"add_sat_i32", per_lane<add_saturated<i32>>},
    {"sub_sat_u32", per_lane<subtract_saturated<u32>>},
    {"sub_sat_i32", per_lane<subtract_saturated<i32>>},
    {"clz", per_lane<leading_zeros<u32>>},
    {"ctz", per_lane<trailing_zeros<u32>>},
    {"cls", per_lane<leading_sign_bits<u32>>},
    {"reverse", per_lane<reversed_bits<u32>>},
    {"field_mask", per_lane<field_mask<u32>>},
    {"count_bits", per_lane<count_bits>},
    {"count_lanes_low", per_lane<count_lanes_below<0>>},
    {"count_lanes_high", per_lane<count_lanes_below<1>>},
    {"align_byte", per_lane<align_byte>},
    {"sad_u8", per_lane<sum_of_distances<8>>},
    {"sad_u16", per_lane<sum_of_distances<16>>},
    {"sad_u32", per_lane<sum_of_distances<32>>},
    {"sad_high_u8", per_lane<sum_of_distances_high>},
    {"masked_sad_u8", per_lane<sum_of_distances<8, true>>},
    {"average_bytes", per_lane<average_bytes>},
    {"dot2", per_lane<dot_product<u32, 16, false>>},
    {"dot4", per_lane<dot_product<u32, 8, false>>},
    {"dot8", per_lane<dot_product<u32, 4, false>>},
    {"dot2_sat_u32", per_lane<dot_product<u32, 16, true>>},
    {"dot4_sat_u32", per_lane<dot_product<u32, 8, true>>},
    {"dot8_sat_u32", per_lane<dot_product<u32, 4, true>>},
    {"dot2_sat_i32", per_lane<dot_product<i32, 16, true>>},
    {"dot4_sat_i32", per_lane<dot_product<i32, 8, true>>},
    {"dot8_sat_i32", per_lane<dot_product<i32, 4, true>>},
    {"pack_sat_u16", per_lane<pack_saturated<u16, u32>>},
    {"pack_sat_i16", per_lane<pack_saturated<i16, i32>>},
    {"pack", per_lane<pack>},
});

}  // namespace

std::span<const Operation> integer_lane_operations() { return operations; }

}  // namespace hipconform::emulator
