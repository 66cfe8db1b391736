#pragma once

#include <array>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "suites/numeric/format.hpp"

namespace hipconform {

using numeric::Bits;

struct BoolFormat {
  constexpr bool operator==(const BoolFormat&) const = default;
};

using ScalarFormat = std::variant<BoolFormat, numeric::IntegerFormat, numeric::FloatFormat>;

// With UndefinedBehaviorSanitizer, GCC cannot evaluate std::get_if() at compile time.
constexpr unsigned width_of(const ScalarFormat& format) {
  if (std::holds_alternative<BoolFormat>(format)) return 1;
  return std::holds_alternative<numeric::FloatFormat>(format)
             ? std::get<numeric::FloatFormat>(format).width()
             : std::get<numeric::IntegerFormat>(format).width;
}

// The type of an operand or a result: lanes of one format, with the first in the lowest bits.
struct ValueType {
  std::string_view spelling;  // In device code.
  ScalarFormat format;
  unsigned lanes = 1;
  // From one lane to the next. It is more than the format's width where lanes are padded.
  unsigned lane_bits = width_of(format);

  constexpr unsigned bits() const { return lane_bits * lanes; }
  constexpr unsigned words() const { return (bits() + 31) / 32; }

  constexpr bool is_bool() const { return std::holds_alternative<BoolFormat>(format); }
  constexpr bool is_floating() const {
    return std::holds_alternative<numeric::FloatFormat>(format);
  }
  // These throw for a type of the other kind. A bool counts as an unsigned integer of one bit.
  constexpr numeric::FloatFormat float_format() const {
    return std::get<numeric::FloatFormat>(format);
  }
  constexpr numeric::IntegerFormat integer_format() const {
    return is_bool() ? numeric::IntegerFormat{1, false} : std::get<numeric::IntegerFormat>(format);
  }

  // For a type of at most 64 bits.
  constexpr Bits lane(Bits value, unsigned index) const {
    return value >> (index * lane_bits) & numeric::low_bits(lane_bits);
  }

  // The same type under another name, as `long` is for `long long`.
  constexpr ValueType spelled(std::string_view name) const {
    return {name, format, lanes, lane_bits};
  }
};

namespace type {
inline constexpr ValueType boolean{"bool", BoolFormat{}};
inline constexpr ValueType i8{"signed char", numeric::IntegerFormat{8, true}};
inline constexpr ValueType u8{"unsigned char", numeric::IntegerFormat{8, false}};
inline constexpr ValueType i16{"short", numeric::IntegerFormat{16, true}};
inline constexpr ValueType u16{"unsigned short", numeric::IntegerFormat{16, false}};
inline constexpr ValueType i32{"int", numeric::IntegerFormat{32, true}};
inline constexpr ValueType u32{"unsigned int", numeric::IntegerFormat{32, false}};
inline constexpr ValueType i64{"long long", numeric::IntegerFormat{64, true}};
inline constexpr ValueType u64{"unsigned long long", numeric::IntegerFormat{64, false}};
inline constexpr ValueType f16{"__half", numeric::binary16};
inline constexpr ValueType bf16{"__hip_bfloat16", numeric::bfloat16};
inline constexpr ValueType f32{"float", numeric::binary32};
inline constexpr ValueType f64{"double", numeric::binary64};
inline constexpr ValueType f16x2{"__half2", numeric::binary16, 2};
inline constexpr ValueType f32x2{"float2", numeric::binary32, 2};
inline constexpr ValueType bf16x2{"__hip_bfloat162", numeric::bfloat16, 2};
inline constexpr ValueType f64x2{"double2", numeric::binary64, 2};
inline constexpr ValueType f32x4{"float4", numeric::binary32, 4};
inline constexpr ValueType f64x4{"double4", numeric::binary64, 4};

// The one of those above that has this many lanes of `lane`. Throws std::logic_error if none has.
ValueType vector_of(const ValueType& lane, unsigned lanes);
}  // namespace type

// A type with the name that stands for it in the names of functions, as "ll" does in __ll2half_rn.
struct NamedType {
  std::string_view name;
  ValueType type;
};

// What an expression takes and gives. Further results are those that it stores through pointers.
struct Signature {
  std::vector<ValueType> results;
  std::vector<ValueType> operands;  // At most four.
};

// One case of a golden function, none of whose operands has more than 64 bits.
using Operands = std::array<Bits, 4>;

// "i32", "e5m10b15x2". Two types have the same key if and only if they differ in spelling alone.
std::string key_of(const ValueType& type);

// "int, float"
std::string spelling_of(const std::vector<ValueType>& types);

}  // namespace hipconform
