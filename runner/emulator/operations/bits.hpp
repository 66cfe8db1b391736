#pragma once

// Bit counting that scalar and vector instructions share. A search that finds nothing gives -1.

#include <bit>
#include <type_traits>

#include "runner/emulator/machine/types.hpp"

namespace hipconform::emulator {

template <class T>
u32 leading_zeros(T value) {
  return value == 0 ? ~0U : std::countl_zero(value);
}

template <class T>
u32 trailing_zeros(T value) {
  return value == 0 ? ~0U : std::countr_zero(value);
}

template <class T>
u32 leading_sign_bits(T value) {
  return leading_zeros<T>(static_cast<std::make_signed_t<T>>(value) < 0 ? ~value : value);
}

template <class T>
T reversed_bits(T value) {
  u64 bits = __builtin_bswap64(value);
  bits = (bits & 0x0f0f0f0f0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f0f0f0f0f);
  bits = (bits & 0x3333333333333333) << 2 | (bits >> 2 & 0x3333333333333333);
  bits = (bits & 0x5555555555555555) << 1 | (bits >> 1 & 0x5555555555555555);
  return static_cast<T>(bits >> (64 - 8 * sizeof(T)));
}

template <class T>
T field_mask(u32 size, u32 offset) {
  constexpr u32 last = 8 * sizeof(T) - 1;
  return static_cast<T>(low_bits(size & last) << (offset & last));
}

}  // namespace hipconform::emulator
