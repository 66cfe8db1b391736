// __hip_bfloat16 and __hip_bfloat162, their conversions, and the packing of lanes.
#pragma once

#include <hip/hip_vector_types.h>
#include <hip/reference/formats.h>

namespace hip_ref {

constexpr Format bfloat16_format() { return {8, 7, Format::ieee}; }

}  // namespace hip_ref

struct __hip_bfloat16_raw {
  unsigned short x;
};

struct alignas(4) __hip_bfloat162_raw {
  unsigned short x;
  unsigned short y;
};

struct __hip_bfloat16 {
  __hip_bfloat16() = default;
  HIP_REF constexpr __hip_bfloat16(const __hip_bfloat16_raw& raw) : __x(raw.x) {}
  HIP_REF operator __hip_bfloat16_raw() const { return {__x}; }

  template <class T, hip_ref::Require<__is_arithmetic(T)> = 0>
  HIP_REF __hip_bfloat16(T value)
      : __x(hip_ref::encoded(hip_ref::stand_in(value), hip_ref::bfloat16_format(), false)) {}

  template <class T, hip_ref::Require<__is_arithmetic(T)> = 0>
  HIP_REF operator T() const {
    return hip_ref::to_arithmetic<T>(hip_ref::decoded(__x, hip_ref::bfloat16_format()));
  }

 protected:
  unsigned short __x;
};

struct alignas(4) __hip_bfloat162 {
  __hip_bfloat16 x;
  __hip_bfloat16 y;

  __hip_bfloat162() = default;
  HIP_REF constexpr __hip_bfloat162(const __hip_bfloat16& low, const __hip_bfloat16& high)
      : x(low), y(high) {}
  HIP_REF constexpr __hip_bfloat162(const __hip_bfloat162_raw& raw)
      : x(__hip_bfloat16_raw{raw.x}), y(__hip_bfloat16_raw{raw.y}) {}
  HIP_REF operator __hip_bfloat162_raw() const {
    return {hip_ref::bits_of(x), hip_ref::bits_of(y)};
  }
  HIP_REF operator float2() const { return {x, y}; }
};

HIP_REF __hip_bfloat16 __float2bfloat16(float x) { return x; }
HIP_REF __hip_bfloat16 __double2bfloat16(double x) { return x; }
HIP_REF __hip_bfloat16 __int2bfloat16_rn(int x) { return x; }
HIP_REF __hip_bfloat162 __float22bfloat162_rn(float2 a) { return {a.x, a.y}; }
HIP_REF float __bfloat162float(__hip_bfloat16 a) { return a; }
HIP_REF float2 __bfloat1622float2(__hip_bfloat162 a) { return a; }
HIP_REF float __low2float(__hip_bfloat162 a) { return a.x; }
HIP_REF float __high2float(__hip_bfloat162 a) { return a.y; }

HIP_REF short __bfloat16_as_short(__hip_bfloat16 a) { return hip_ref::bits_of(a); }
HIP_REF unsigned short __bfloat16_as_ushort(__hip_bfloat16 a) { return hip_ref::bits_of(a); }
HIP_REF __hip_bfloat16 __short_as_bfloat16(short bits) {
  return hip_ref::from_bits<__hip_bfloat16>(bits);
}
HIP_REF __hip_bfloat16 __ushort_as_bfloat16(unsigned short bits) {
  return hip_ref::from_bits<__hip_bfloat16>(bits);
}

HIP_REF __hip_bfloat162 __halves2bfloat162(__hip_bfloat16 low, __hip_bfloat16 high) {
  return {low, high};
}
HIP_REF __hip_bfloat162 __bfloat162bfloat162(__hip_bfloat16 a) { return {a, a}; }
HIP_REF __hip_bfloat16 __low2bfloat16(__hip_bfloat162 a) { return a.x; }
HIP_REF __hip_bfloat16 __high2bfloat16(__hip_bfloat162 a) { return a.y; }
HIP_REF __hip_bfloat162 __low2bfloat162(__hip_bfloat162 a) { return {a.x, a.x}; }
HIP_REF __hip_bfloat162 __high2bfloat162(__hip_bfloat162 a) { return {a.y, a.y}; }
HIP_REF __hip_bfloat162 __lows2bfloat162(__hip_bfloat162 a, __hip_bfloat162 b) {
  return {a.x, b.x};
}
HIP_REF __hip_bfloat162 __highs2bfloat162(__hip_bfloat162 a, __hip_bfloat162 b) {
  return {a.y, b.y};
}
HIP_REF __hip_bfloat162 __lowhigh2highlow(__hip_bfloat162 a) { return {a.y, a.x}; }
