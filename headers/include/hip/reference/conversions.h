// Conversions of float and double in each rounding mode, and their bit casts.
#pragma once

#include <hip/reference/rounding.h>

HIP_REF int __float2int_rn(float x) { return hip_ref::to_integer<int>(x, hip_ref::rn); }
HIP_REF int __float2int_rz(float x) { return hip_ref::to_integer<int>(x, hip_ref::rz); }
HIP_REF int __float2int_rd(float x) { return hip_ref::to_integer<int>(x, hip_ref::rd); }
HIP_REF int __float2int_ru(float x) { return hip_ref::to_integer<int>(x, hip_ref::ru); }

HIP_REF unsigned __float2uint_rn(float x) { return hip_ref::to_integer<unsigned>(x, hip_ref::rn); }
HIP_REF unsigned __float2uint_rz(float x) { return hip_ref::to_integer<unsigned>(x, hip_ref::rz); }
HIP_REF unsigned __float2uint_rd(float x) { return hip_ref::to_integer<unsigned>(x, hip_ref::rd); }
HIP_REF unsigned __float2uint_ru(float x) { return hip_ref::to_integer<unsigned>(x, hip_ref::ru); }

HIP_REF long long __float2ll_rn(float x) { return hip_ref::to_integer<long long>(x, hip_ref::rn); }
HIP_REF long long __float2ll_rz(float x) { return hip_ref::to_integer<long long>(x, hip_ref::rz); }
HIP_REF long long __float2ll_rd(float x) { return hip_ref::to_integer<long long>(x, hip_ref::rd); }
HIP_REF long long __float2ll_ru(float x) { return hip_ref::to_integer<long long>(x, hip_ref::ru); }

HIP_REF unsigned long long __float2ull_rn(float x) {
  return hip_ref::to_integer<unsigned long long>(x, hip_ref::rn);
}
HIP_REF unsigned long long __float2ull_rz(float x) {
  return hip_ref::to_integer<unsigned long long>(x, hip_ref::rz);
}
HIP_REF unsigned long long __float2ull_rd(float x) {
  return hip_ref::to_integer<unsigned long long>(x, hip_ref::rd);
}
HIP_REF unsigned long long __float2ull_ru(float x) {
  return hip_ref::to_integer<unsigned long long>(x, hip_ref::ru);
}

HIP_REF int __double2int_rn(double x) { return hip_ref::to_integer<int>(x, hip_ref::rn); }
HIP_REF int __double2int_rz(double x) { return hip_ref::to_integer<int>(x, hip_ref::rz); }
HIP_REF int __double2int_rd(double x) { return hip_ref::to_integer<int>(x, hip_ref::rd); }
HIP_REF int __double2int_ru(double x) { return hip_ref::to_integer<int>(x, hip_ref::ru); }

HIP_REF unsigned __double2uint_rn(double x) {
  return hip_ref::to_integer<unsigned>(x, hip_ref::rn);
}
HIP_REF unsigned __double2uint_rz(double x) {
  return hip_ref::to_integer<unsigned>(x, hip_ref::rz);
}
HIP_REF unsigned __double2uint_rd(double x) {
  return hip_ref::to_integer<unsigned>(x, hip_ref::rd);
}
HIP_REF unsigned __double2uint_ru(double x) {
  return hip_ref::to_integer<unsigned>(x, hip_ref::ru);
}

HIP_REF long long __double2ll_rn(double x) {
  return hip_ref::to_integer<long long>(x, hip_ref::rn);
}
HIP_REF long long __double2ll_rz(double x) {
  return hip_ref::to_integer<long long>(x, hip_ref::rz);
}
HIP_REF long long __double2ll_rd(double x) {
  return hip_ref::to_integer<long long>(x, hip_ref::rd);
}
HIP_REF long long __double2ll_ru(double x) {
  return hip_ref::to_integer<long long>(x, hip_ref::ru);
}

HIP_REF unsigned long long __double2ull_rn(double x) {
  return hip_ref::to_integer<unsigned long long>(x, hip_ref::rn);
}
HIP_REF unsigned long long __double2ull_rz(double x) {
  return hip_ref::to_integer<unsigned long long>(x, hip_ref::rz);
}
HIP_REF unsigned long long __double2ull_rd(double x) {
  return hip_ref::to_integer<unsigned long long>(x, hip_ref::rd);
}
HIP_REF unsigned long long __double2ull_ru(double x) {
  return hip_ref::to_integer<unsigned long long>(x, hip_ref::ru);
}

HIP_REF float __int2float_rn(int x) { return hip_ref::from_integer<float>(x, hip_ref::rn); }
HIP_REF float __int2float_rz(int x) { return hip_ref::from_integer<float>(x, hip_ref::rz); }
HIP_REF float __int2float_rd(int x) { return hip_ref::from_integer<float>(x, hip_ref::rd); }
HIP_REF float __int2float_ru(int x) { return hip_ref::from_integer<float>(x, hip_ref::ru); }

HIP_REF float __uint2float_rn(unsigned x) { return hip_ref::from_integer<float>(x, hip_ref::rn); }
HIP_REF float __uint2float_rz(unsigned x) { return hip_ref::from_integer<float>(x, hip_ref::rz); }
HIP_REF float __uint2float_rd(unsigned x) { return hip_ref::from_integer<float>(x, hip_ref::rd); }
HIP_REF float __uint2float_ru(unsigned x) { return hip_ref::from_integer<float>(x, hip_ref::ru); }

HIP_REF float __ll2float_rn(long long x) { return hip_ref::from_integer<float>(x, hip_ref::rn); }
HIP_REF float __ll2float_rz(long long x) { return hip_ref::from_integer<float>(x, hip_ref::rz); }
HIP_REF float __ll2float_rd(long long x) { return hip_ref::from_integer<float>(x, hip_ref::rd); }
HIP_REF float __ll2float_ru(long long x) { return hip_ref::from_integer<float>(x, hip_ref::ru); }

HIP_REF float __ull2float_rn(unsigned long long x) {
  return hip_ref::from_integer<float>(x, hip_ref::rn);
}
HIP_REF float __ull2float_rz(unsigned long long x) {
  return hip_ref::from_integer<float>(x, hip_ref::rz);
}
HIP_REF float __ull2float_rd(unsigned long long x) {
  return hip_ref::from_integer<float>(x, hip_ref::rd);
}
HIP_REF float __ull2float_ru(unsigned long long x) {
  return hip_ref::from_integer<float>(x, hip_ref::ru);
}

HIP_REF double __int2double_rn(int x) { return x; }
HIP_REF double __uint2double_rn(unsigned x) { return x; }

HIP_REF double __ll2double_rn(long long x) { return hip_ref::from_integer<double>(x, hip_ref::rn); }
HIP_REF double __ll2double_rz(long long x) { return hip_ref::from_integer<double>(x, hip_ref::rz); }
HIP_REF double __ll2double_rd(long long x) { return hip_ref::from_integer<double>(x, hip_ref::rd); }
HIP_REF double __ll2double_ru(long long x) { return hip_ref::from_integer<double>(x, hip_ref::ru); }

HIP_REF double __ull2double_rn(unsigned long long x) {
  return hip_ref::from_integer<double>(x, hip_ref::rn);
}
HIP_REF double __ull2double_rz(unsigned long long x) {
  return hip_ref::from_integer<double>(x, hip_ref::rz);
}
HIP_REF double __ull2double_rd(unsigned long long x) {
  return hip_ref::from_integer<double>(x, hip_ref::rd);
}
HIP_REF double __ull2double_ru(unsigned long long x) {
  return hip_ref::from_integer<double>(x, hip_ref::ru);
}

HIP_REF float __double2float_rn(double x) { return hip_ref::narrow<float>(x, hip_ref::rn); }
HIP_REF float __double2float_rz(double x) { return hip_ref::narrow<float>(x, hip_ref::rz); }
HIP_REF float __double2float_rd(double x) { return hip_ref::narrow<float>(x, hip_ref::rd); }
HIP_REF float __double2float_ru(double x) { return hip_ref::narrow<float>(x, hip_ref::ru); }

HIP_REF int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
HIP_REF unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
HIP_REF float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
HIP_REF float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
HIP_REF long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
HIP_REF double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }
HIP_REF int __double2hiint(double x) { return int(hip_ref::bits_of(x) >> 32); }
HIP_REF int __double2loint(double x) { return int(hip_ref::bits_of(x)); }
HIP_REF double __hiloint2double(int high, int low) {
  return hip_ref::from_bits<double>(hip_ref::u64(high) << 32 | unsigned(low));
}
