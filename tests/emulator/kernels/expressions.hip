// Expressions whose value C++ and IEEE 754 fix. The test also compiles this file for the host, so
// that another compiler and another processor give the expected values.
namespace hc {

using i8 = signed char;
using i16 = short;
using i32 = int;
using i64 = long long;

// A value's bits, with one pattern for every NaN.
template <class Bits, class T>
HC_DEVICE u64 bits_of(T value) {
  return value != value ? ~0ull : bit_copy<Bits>(value);
}
HC_DEVICE u64 out(float value) { return bits_of<u32>(value); }
HC_DEVICE u64 out(double value) { return bits_of<u64>(value); }

template <class T>
HC_DEVICE T least(T a, T b) {
  return a < b ? a : b;
}
template <class T>
HC_DEVICE T most(T a, T b) {
  return a < b ? b : a;
}
template <class T>
HC_DEVICE u64 relations(T a, T b) {
  return (a < b) | (a <= b) << 1 | (a == b) << 2 | (a != b) << 3 | (a > b) << 4 | (a >= b) << 5;
}
template <class T>
HC_DEVICE u64 classes(T x) {
  return (__builtin_isnan(x) ? 1 : 0) | (__builtin_isinf(x) ? 2 : 0) |
         (__builtin_isnormal(x) ? 4 : 0);
}
template <class To, class From>
HC_DEVICE u64 truncated(From x, From low, From high) {
  return x > low && x < high ? u64(To(x)) : 7;
}
HC_DEVICE u64 both(u32 low, u32 high) { return u64(high) << 32 | low; }

typedef u16 U16x2 __attribute__((vector_size(4)));
typedef i16 I16x2 __attribute__((vector_size(4)));
typedef float F32x2 __attribute__((vector_size(8)));
typedef u32 U32x16 __attribute__((vector_size(64)));

constexpr u32 integer_expressions = 34;
HC_DEVICE u64 integer_expression(u32 which, u64 a, u64 b, u64 c) {
  const u32 x = u32(a), y = u32(b), z = u32(c);
  const U16x2 p = bit_copy<U16x2>(x), q = bit_copy<U16x2>(y);
  switch (which) {
    case 0: return a + b - c;
    case 1: return a * b + c;
    case 2: return a / (b | 1) + a % (c | 1);
    case 3: return u64(i64(a | 1) / i64(b | 2));
    case 4: return both(x / (y | 1), x % (z | 1));
    case 5: return both(x + y + z, x * y - z);
    case 6: return u64(x) * y + c;
    case 7: return u64(i64(i32(x)) * i32(y)) + c;
    case 8: return a << (b & 63) ^ a >> (c & 63);
    case 9: return u64(i64(a) >> (b & 63));
    case 10: return both(x << (y & 31) | z, u32(i32(x) >> (z & 31)));
    case 11: return both((x & y) | (~x & z), ~(x ^ y));
    case 12: return both(x >> (y & 31) | x << (-y & 31), __builtin_bswap32(z));
    case 13: return both(__builtin_popcountll(a), __builtin_popcount(y));
    case 14: return both(a ? __builtin_clzll(a) : 64, y ? __builtin_ctz(y) : 32);
    case 15: return both(b ? __builtin_ctzll(b) : 64, z ? __builtin_clz(z) : 32);
    case 16: return both(least(least(x, y), z), most(least(x, z), y));
    case 17: return both(most(most(i32(x), i32(y)), i32(z)), least(most(i32(x), -5), 1000));
    case 18: return relations(x, y) | relations(i32(x), i32(y)) << 8;
    case 19: return relations(a, b) | relations(i64(a), i64(b)) << 8;
    case 20: return relations(u16(x), u16(y >> 16)) | relations(i16(x), i16(y)) << 8;
    case 21: return both(x + y < x ? ~0u : x + y, x < y ? 0 : x - y);
    case 22: return both((x & 0xffffff) * (y & 0xffffff) + z, x >> 5 & 0x7ff);
    case 23: return u64(i64(i32(x << 8) >> 8) * (i32(y << 8) >> 8));
    case 24: return both(u8(x >> 8) + u8(y >> 16), i8(x >> 16) * i16(y >> 16));
    case 25: return both(u16(u32(u16(x)) * u16(y) + u16(z)), u16(i16(x) >> (y & 15)));
    case 26: return both(bit_copy<u32>(p + q), bit_copy<u32>(p * q - q));
    case 27: return both(bit_copy<u32>(p << (q & 15)), bit_copy<u32>(bit_copy<I16x2>(x) >> 3));
    case 28: return both((x & 0xff00ff) | (y & 0xff00ff00), x >> 16 | y << 16);
    case 29: return both(most(x, y) - least(x, y) + z, i32(x) < 0 ? -x : x);
    case 30: return both(x < 40000 ? 1 : y, i32(x) > -300 ? z + 0x1234 : y * 999);
    case 31: return both(least<i16>(i16(x), i16(y)), most<u16>(u16(x >> 16), u16(z)));
    case 32: {
      U32x16 table = {x, y, z, 3, x + 1, 5, y ^ z, 7, 8, x * 3, 10, 11, z - x, 13, 14, ~y};
      table[y & 15] = z;
      return table[x & 15];
    }
    default: {
      volatile u8 bytes[24];
      for (u32 i = 0; i < 24; ++i) bytes[i] = u8(a >> i);
      return bytes[y % 24] + 256 * i8(bytes[z % 24]);
    }
  }
}

constexpr u32 float_expressions = 34;
HC_DEVICE u64 float_expression(u32 which, u64 a, u64 b, u64 c) {
  const float x = bit_copy<float>(u32(a)), y = bit_copy<float>(u32(b)), z = bit_copy<float>(u32(c));
  const double r = bit_copy<double>(a), s = bit_copy<double>(b), t = bit_copy<double>(c);
  switch (which) {
    case 0: return out(x + y);
    case 1: return out(-__builtin_fabsf(x) * y - 0.5f);
    case 2: return out(__builtin_fmaf(x, -y, z));
    case 3: return out(x / y);
    case 4: return out(__builtin_sqrtf(x));
    case 5: return out(__builtin_floorf(x)) ^ out(__builtin_ceilf(y)) << 32;
    case 6: return out(__builtin_truncf(x)) ^ out(__builtin_rintf(y)) << 32;
    case 7: return out(__builtin_ldexpf(x, i32(b % 601) - 300));
    case 8: return relations(x, y) | classes(x) << 8;
    case 9: return out(float(i32(a))) ^ out(float(u32(b))) << 32;
    case 10: return out(float(i64(a))) ^ out(float(b)) << 32;
    case 11: return truncated<i32>(x, -0x1p31f, 0x1p31f) ^ truncated<u32>(y, -1.f, 0x1p32f) << 32;
    case 12: return truncated<i64>(x, -0x1p63f, 0x1p63f) + truncated<u64>(y, -1.f, 0x1p64f);
    case 13: return out(x > 0 ? least(x, 1.f) : 0.f) ^ out(float(u8(b >> 8))) << 32;
    case 14: return out(r + s);
    case 15: return out(-__builtin_fabs(r) * s - 3.0);
    case 16: return out(__builtin_fma(r, -s, t));
    case 17: return out(r / s);
    case 18: return out(__builtin_sqrt(r));
    case 19: return out(__builtin_floor(r)) + 3 * out(__builtin_ceil(s));
    case 20: return out(__builtin_trunc(r)) + 3 * out(__builtin_rint(s));
    case 21: return out(__builtin_ldexp(r, i32(b % 4401) - 2200));
    case 22: return relations(r, s) | classes(r) << 8;
    case 23: return out(double(i64(a))) + 3 * out(double(b));
    case 24: return truncated<i32>(r, -0x1p31, 0x1p31) ^ truncated<u32>(s, -1., 0x1p32) << 32;
    case 25: return truncated<i64>(r, -0x1p63, 0x1p63) + truncated<u64>(s, -1., 0x1p64);
    case 26: return out(float(r)) + out(double(y));
    case 27: {
      const F32x2 both = F32x2{x, y} * F32x2{z, -x} + 2;
      return out(both[0]) ^ out(both[1]) << 32;
    }
    default: break;
  }
#ifdef __FLT16_MAX__
  const auto half = [](auto value) { return bits_of<u16>(_Float16(value)); };
  const _Float16 h = bit_copy<_Float16>(u16(a)), k = bit_copy<_Float16>(u16(b >> 16));
  switch (which) {
    case 28: return half(h + k) ^ half(h * -k) << 16;
    case 29: return half(x) ^ out(float(k)) << 32;
    case 30: return half(r);
    case 31: return half(i16(a)) ^ half(u16(b)) << 16;
    case 32: return relations(h, k) | classes(float(h)) << 8;
    default: return out(__builtin_fmaf(float(h), float(k), z));
  }
#else
  return 0;
#endif
}

constexpr u32 expressions = integer_expressions + float_expressions;
HC_DEVICE u64 expression(u32 which, const u64* operands) {
  if (which < integer_expressions) {
    return integer_expression(which, operands[0], operands[1], operands[2]);
  }
  return float_expression(which - integer_expressions, operands[0], operands[1], operands[2]);
}

}  // namespace hc

#ifdef HC_AMD
// Block y takes one expression. Operands that all lanes share keep it on the scalar unit.
HC_KERNEL void by_lane(const hc::u64* __restrict__ operands, hc::u64* __restrict__ results,
                       hc::u32 cases) {
  const hc::u32 index = hc::block_x() * 64 + hc::thread_x();
  results[hc::block_y() * cases + index] = hc::expression(hc::block_y(), operands + 3 * index);
}

HC_KERNEL void by_block(const hc::u64* __restrict__ operands, hc::u64* __restrict__ results,
                        hc::u32 cases) {
  const hc::u32 index = hc::block_x();
  results[hc::block_y() * cases + index] = hc::expression(hc::block_y(), operands + 3 * index);
}
#endif
