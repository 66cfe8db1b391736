// The types and the functions of fp8, fp6 and fp4, for any of their formats.
#pragma once

#include <hip/hip_bf16.h>
#include <hip/reference/half_types.h>

enum hipRoundMode { hipRoundNearest, hipRoundZero, hipRoundPosInf, hipRoundMinInf };

namespace hip_ref {

// All that a conversion is told.
struct Encoding {
  Format format;
  bool saturate = true;
  Rounding mode = rn;

  // A lane of six bits takes a byte.
  constexpr int lane_bits() const { return format.sign() == 8 ? 4 : 8; }

  template <class... Value>
  HIP_REF u32 packed(Value... values) const {
    u32 bits = 0;
    int lane = 0;
    ((bits |= encoded(stand_in(values), format, saturate, mode) << lane_bits() * lane++), ...);
    return bits;
  }

  HIP_REF float lane(u32 bits, int index) const {
    return decoded(bits >> lane_bits() * index & (2 * format.sign() - 1), format);
  }
};

HIP_REF __half half_of(float x) { return to_half(x, rn); }

template <int exponent_bits, int fraction_bits, Format::Specials specials>
struct Minifloat {
  static constexpr Encoding encoding() { return {{exponent_bits, fraction_bits, specials}}; }
  static constexpr int lane_bits = exponent_bits + fraction_bits == 3 ? 4 : 8;

  struct One {
    unsigned char __x;

    One() = default;
    template <class T, Require<__is_arithmetic(T)> = 0>
    HIP_REF explicit One(T value) : __x(encoding().packed(value)) {}
    HIP_REF explicit One(__half value) : One(widened(value)) {}
    HIP_REF explicit One(__hip_bfloat16 value) : One(float(value)) {}

    template <class T, Require<__is_arithmetic(T)> = 0>
    HIP_REF operator T() const {
      return to_arithmetic<T>(encoding().lane(__x, 0));
    }
    HIP_REF explicit operator __half() const { return half_of(*this); }
    HIP_REF explicit operator __half_raw() const { return half_of(*this); }
    HIP_REF explicit operator __hip_bfloat16() const { return float(*this); }
    HIP_REF explicit operator __hip_bfloat16_raw() const { return __hip_bfloat16(float(*this)); }
  };

  struct Two {
    typename Unsigned<lane_bits / 4>::Type __x;

    Two() = default;
    HIP_REF explicit Two(float2 a) : __x(encoding().packed(a.x, a.y)) {}
    HIP_REF explicit Two(double2 a) : __x(encoding().packed(a.x, a.y)) {}
    HIP_REF explicit Two(__half2 a) : Two(float2{widened(a.x), widened(a.y)}) {}
    HIP_REF explicit Two(__hip_bfloat162 a) : Two(float2{a.x, a.y}) {}

    HIP_REF float lane(int index) const { return encoding().lane(__x, index); }
    HIP_REF operator float2() const { return {lane(0), lane(1)}; }
    HIP_REF explicit operator double2() const { return {lane(0), lane(1)}; }
    HIP_REF explicit operator __half2() const { return {half_of(lane(0)), half_of(lane(1))}; }
    HIP_REF explicit operator __half2_raw() const { return operator __half2(); }
    HIP_REF explicit operator __hip_bfloat162_raw() const {
      return __hip_bfloat162(lane(0), lane(1));
    }
  };

  struct Four {
    typename Unsigned<lane_bits / 2>::Type __x;

    Four() = default;
    HIP_REF explicit Four(float4 a) : __x(encoding().packed(a.x, a.y, a.z, a.w)) {}
    HIP_REF explicit Four(double4 a) : __x(encoding().packed(a.x, a.y, a.z, a.w)) {}
    HIP_REF Four(__half2 low, __half2 high)
        : Four(float4{widened(low.x), widened(low.y), widened(high.x), widened(high.y)}) {}
    HIP_REF Four(__hip_bfloat162 low, __hip_bfloat162 high)
        : Four(float4{low.x, low.y, high.x, high.y}) {}

    HIP_REF float lane(int index) const { return encoding().lane(__x, index); }
    HIP_REF operator float4() const { return {lane(0), lane(1), lane(2), lane(3)}; }
    HIP_REF explicit operator double4() const { return {lane(0), lane(1), lane(2), lane(3)}; }
  };
};

// For the functions of fp6 and fp4, which CUDA rounds only to nearest and toward zero.
constexpr Rounding rounding_of(hipRoundMode mode) { return mode == hipRoundZero ? rz : rn; }

}  // namespace hip_ref

#define HIP_REF_MINIFLOAT_TYPES(family, name, ...)                        \
  using __hip_##family##_##name = hip_ref::Minifloat<__VA_ARGS__>::One;   \
  using __hip_##family##x2_##name = hip_ref::Minifloat<__VA_ARGS__>::Two; \
  using __hip_##family##x4_##name = hip_ref::Minifloat<__VA_ARGS__>::Four;

// A value and two further operands, from which hip_ref::encoding_of makes an Encoding.
#define HIP_REF_NARROWING(family, First, Second, name, One, Two, one, low, high)               \
  HIP_REF __hip_##family##_storage_t __hip_cvt_##name##_to_##family(One a, First first,        \
                                                                    Second second) {           \
    return hip_ref::encoding_of(first, second).packed(one);                                    \
  }                                                                                            \
  HIP_REF __hip_##family##x2_storage_t __hip_cvt_##name##2_to_##family##x2(Two a, First first, \
                                                                           Second second) {    \
    return hip_ref::encoding_of(first, second).packed(low, high);                              \
  }

#define HIP_REF_MINIFLOAT_FUNCTIONS(family, First, Second)                                       \
  HIP_REF_NARROWING(family, First, Second, float, float, float2, a, a.x, a.y)                    \
  HIP_REF_NARROWING(family, First, Second, double, double, double2, a, a.x, a.y)                 \
  HIP_REF_NARROWING(family, First, Second, halfraw, __half_raw, __half2_raw,                     \
                    hip_ref::widened(__half(a)), hip_ref::widened(__half2(a).x),                 \
                    hip_ref::widened(__half2(a).y))                                              \
  HIP_REF_NARROWING(family, First, Second, bfloat16raw, __hip_bfloat16_raw, __hip_bfloat162_raw, \
                    __bfloat162float(a), __low2float(__hip_bfloat162(a)),                        \
                    __high2float(__hip_bfloat162(a)))                                            \
  HIP_REF __half_raw __hip_cvt_##family##_to_halfraw(__hip_##family##_storage_t bits,            \
                                                     __hip_##family##_interpretation_t format) { \
    return hip_ref::half_of(hip_ref::Encoding{hip_ref::format_of(format)}.lane(bits, 0));        \
  }                                                                                              \
  HIP_REF __half2_raw __hip_cvt_##family##x2_to_halfraw2(                                        \
      __hip_##family##x2_storage_t bits, __hip_##family##_interpretation_t format) {             \
    const hip_ref::Encoding encoding{hip_ref::format_of(format)};                                \
    return __half2(hip_ref::half_of(encoding.lane(bits, 0)),                                     \
                   hip_ref::half_of(encoding.lane(bits, 1)));                                    \
  }
