// __half and __half2, and the conversions that their constructors and operators need.
#pragma once

#include <hip/reference/rounding.h>

namespace hip_ref {

HIP_REF f16 to_f16(f16 x, Rounding) { return x; }
HIP_REF f16 to_f16(float x, Rounding mode) { return narrow<f16>(x, mode); }
HIP_REF f16 to_f16(double x, Rounding mode) { return to_f16(narrow_to_odd(x), mode); }

// Every integer from 2^17 on rounds to the same half, and those below it are exact as floats.
template <class Integer, Require<__is_integral(Integer)> = 0>
HIP_REF f16 to_f16(Integer x, Rounding mode) {
  constexpr int limit = 1 << 17;
  const auto promoted = +x;
  using Promoted = decltype(+x);
  if (promoted > Promoted(limit)) return to_f16(float(limit), mode);
  if (promoted < 0 && promoted < Promoted(-limit)) return to_f16(float(-limit), mode);
  return to_f16(float(int(promoted)), mode);
}

// Settled, or LLVM merges multiply-adds of widened halves into a dot product that loses subnormals.
HIP_REF float widened(f16 x) { return settled(float(x)); }

template <class T, Require<__is_floating_point(T)> = 0>
HIP_REF T from_f16(f16 x) {
  return T(widened(x));
}

template <class T, Require<__is_integral(T) && !__is_same(T, bool)> = 0>
HIP_REF T from_f16(f16 x) {
  return to_integer<T>(widened(x), rz);
}

template <class T, Require<__is_same(T, bool)> = 0>
HIP_REF T from_f16(f16 x) {
  return (bits_of(x) & 0x7fff) != 0;
}

}  // namespace hip_ref

struct __half_raw {
  union {
    unsigned short x;
    _Float16 data;
  };
};

struct alignas(4) __half2_raw {
  unsigned short x;
  unsigned short y;
};

struct __half {
  __half() = default;
  HIP_REF constexpr __half(const __half_raw& raw) : __x(raw.x) {}
  HIP_REF operator __half_raw() const { return {{__x}}; }
  HIP_REF operator __half_raw() const volatile { return {{__x}}; }
  HIP_REF __half& operator=(const __half_raw& raw) {
    __x = raw.x;
    return *this;
  }
  HIP_REF volatile __half& operator=(const __half_raw& raw) volatile {
    __x = raw.x;
    return *this;
  }

#if !defined(__HIP_NO_HALF_CONVERSIONS__)
  template <class T, hip_ref::Require<__is_arithmetic(T)> = 0>
  HIP_REF __half(T value) : __x(hip_ref::bits_of(hip_ref::to_f16(value, hip_ref::rn))) {}

  template <class T, hip_ref::Require<__is_arithmetic(T)> = 0>
  HIP_REF operator T() const {
    return hip_ref::from_f16<T>(hip_ref::from_bits<hip_ref::f16>(__x));
  }
#endif

 protected:
  unsigned short __x;
};

struct alignas(4) __half2 {
  __half x;
  __half y;

  __half2() = default;
  HIP_REF constexpr __half2(const __half& low, const __half& high) : x(low), y(high) {}
  HIP_REF constexpr __half2(const __half2_raw& raw)
      : x(__half_raw{{raw.x}}), y(__half_raw{{raw.y}}) {}
  HIP_REF operator __half2_raw() const { return {hip_ref::bits_of(x), hip_ref::bits_of(y)}; }
};

#if !defined(HIP_NO_HALF)
using half = __half;
using half2 = __half2;
#endif

namespace hip_ref {

HIP_REF f16 native(__half a) { return __builtin_bit_cast(f16, a); }
HIP_REF f16x2 native(__half2 a) { return __builtin_bit_cast(f16x2, a); }
HIP_REF __half wrapped(f16 x) { return __builtin_bit_cast(__half, x); }
HIP_REF __half2 wrapped(f16x2 x) { return __builtin_bit_cast(__half2, x); }

HIP_REF float widened(__half a) { return widened(native(a)); }

template <class T>
HIP_REF __half to_half(T x, Rounding mode) {
  return wrapped(to_f16(x, mode));
}

template <class Integer>
HIP_REF Integer to_integer(__half a, Rounding mode) {
  return to_integer<Integer>(widened(a), mode);
}

}  // namespace hip_ref
