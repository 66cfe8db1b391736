// Integer intrinsics.
#pragma once

#include <hip/device_library_decls.h>

HIP_REF unsigned __popc(unsigned x) { return __builtin_popcount(x); }
HIP_REF unsigned __popcll(unsigned long long x) { return __builtin_popcountll(x); }
HIP_REF int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
HIP_REF int __clzll(long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
HIP_REF unsigned __ffs(int x) { return __builtin_ffs(x); }
HIP_REF unsigned __ffs(unsigned x) { return __builtin_ffs(x); }
HIP_REF unsigned __ffsll(long long x) { return __builtin_ffsll(x); }
HIP_REF unsigned __ffsll(unsigned long long x) { return __builtin_ffsll(x); }
HIP_REF unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
HIP_REF unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }

// The low three bits of each of the selector's four low nibbles pick one of the eight bytes.
HIP_REF unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  const hip_ref::u64 bytes = hip_ref::u64(high) << 32 | low;
  unsigned result = 0;
  for (int place = 0; place < 4; ++place) {
    const unsigned picked = selector >> 4 * place & 7;
    result |= unsigned(bytes >> 8 * picked & 0xff) << 8 * place;
  }
  return result;
}

// The low 32 bits of the product of the operands' low 24 bits.
HIP_REF int __mul24(int a, int b) {
  return unsigned(int(unsigned(a) << 8) >> 8) * unsigned(int(unsigned(b) << 8) >> 8);
}
HIP_REF unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }

HIP_REF int __mulhi(int a, int b) { return hip_ref::i64(a) * b >> 32; }
HIP_REF unsigned __umulhi(unsigned a, unsigned b) { return hip_ref::u64(a) * b >> 32; }
HIP_REF long long __mul64hi(long long a, long long b) { return __int128_t(a) * b >> 64; }
HIP_REF unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return __uint128_t(a) * b >> 64;
}

// |a - b| + c
HIP_REF unsigned __sad(int a, int b, unsigned c) {
  return (a > b ? unsigned(a) - unsigned(b) : unsigned(b) - unsigned(a)) + c;
}
HIP_REF unsigned __usad(unsigned a, unsigned b, unsigned c) { return (a > b ? a - b : b - a) + c; }

// (a + b) / 2 with no overflow, rounded down, or up for the names with an r.
HIP_REF int __hadd(int a, int b) { return (a & b) + ((a ^ b) >> 1); }
HIP_REF int __rhadd(int a, int b) { return (a | b) - ((a ^ b) >> 1); }
HIP_REF unsigned __uhadd(unsigned a, unsigned b) { return (a & b) + ((a ^ b) >> 1); }
HIP_REF unsigned __urhadd(unsigned a, unsigned b) { return (a | b) - ((a ^ b) >> 1); }

// Shifts of the 64 bits high:low. The names with a c clamp the count to 32; the others wrap it.
HIP_REF unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned count) {
  return (hip_ref::u64(high) << 32 | low) << (count < 32 ? count : 32) >> 32;
}
HIP_REF unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned count) {
  return (hip_ref::u64(high) << 32 | low) >> (count < 32 ? count : 32);
}
HIP_REF unsigned __funnelshift_l(unsigned low, unsigned high, unsigned count) {
  return __funnelshift_lc(low, high, count & 31);
}
HIP_REF unsigned __funnelshift_r(unsigned low, unsigned high, unsigned count) {
  return __funnelshift_rc(low, high, count & 31);
}
