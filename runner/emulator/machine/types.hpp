#pragma once

#include <cstdint>

namespace hipconform::emulator {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;

constexpr u64 low_bits(unsigned count) { return count >= 64 ? ~u64{0} : (u64{1} << count) - 1; }

constexpr u32 bit_field(u64 value, unsigned offset, unsigned width) {
  return static_cast<u32>(value >> offset & low_bits(width));
}

constexpr i64 sign_extended(u64 value, unsigned width) {
  return static_cast<i64>(value << (64 - width)) >> (64 - width);
}

// SplitMix64: the same sequence with every standard library.
class Random {
 public:
  explicit constexpr Random(u64 seed) : state_(seed) {}

  constexpr u64 next() {
    u64 bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  constexpr u32 below(u64 bound) { return static_cast<u32>((next() >> 32) * bound >> 32); }

 private:
  u64 state_;
};

}  // namespace hipconform::emulator
