#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "suites/golden/format.hpp"

namespace hipconform {

using golden::Bits;

// The type of an operand or result: at most 64 bits, with the low lane in the low bits.
struct ValueType {
  enum class Kind { boolean, signed_integer, unsigned_integer, floating };

  std::string_view spelling;  // In device code.
  Kind kind;
  unsigned lane_bits;
  unsigned lanes = 1;

  constexpr unsigned bits() const { return lane_bits * lanes; }
  constexpr unsigned words() const { return (bits() + 31) / 32; }
  constexpr bool is_floating() const { return kind == Kind::floating; }
  constexpr Bits lane(Bits value, unsigned index) const {
    return value >> (index * lane_bits) & golden::low_bits(lane_bits);
  }
  constexpr golden::FloatFormat float_format() const {
    if (lane_bits == 16) return golden::binary16;
    return lane_bits == 32 ? golden::binary32 : golden::binary64;
  }
  constexpr golden::IntegerFormat integer_format() const {
    return {lane_bits, kind == Kind::signed_integer};
  }
};

namespace type {
using Kind = ValueType::Kind;
inline constexpr ValueType boolean{"bool", Kind::boolean, 1};
inline constexpr ValueType i8{"signed char", Kind::signed_integer, 8};
inline constexpr ValueType u8{"unsigned char", Kind::unsigned_integer, 8};
inline constexpr ValueType i16{"short", Kind::signed_integer, 16};
inline constexpr ValueType u16{"unsigned short", Kind::unsigned_integer, 16};
inline constexpr ValueType i32{"int", Kind::signed_integer, 32};
inline constexpr ValueType u32{"unsigned int", Kind::unsigned_integer, 32};
inline constexpr ValueType i64{"long long", Kind::signed_integer, 64};
inline constexpr ValueType u64{"unsigned long long", Kind::unsigned_integer, 64};
inline constexpr ValueType f16{"__half", Kind::floating, 16};
inline constexpr ValueType f32{"float", Kind::floating, 32};
inline constexpr ValueType f64{"double", Kind::floating, 64};
inline constexpr ValueType f16x2{"__half2", Kind::floating, 16, 2};
inline constexpr ValueType f32x2{"float2", Kind::floating, 32, 2};
}  // namespace type

struct Signature {
  ValueType result;
  std::vector<ValueType> operands;  // At most four.
};

using Operands = std::array<Bits, 4>;

// "f16", "i32", "f16x2": the same for types that differ in spelling alone.
std::string short_name(const ValueType& type);

// For people: "1.5", "-7", "true", "(1, NaN)".
std::string show_value(const ValueType& type, Bits value);

}  // namespace hipconform
