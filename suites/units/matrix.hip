// One matrix instruction for each type. Every lane makes its registers of the three matrices from
// a, b and c, and gives a sum of its registers of the result.
namespace hc {

// Masks for a word of operands. They keep each value finite and near 1, since one NaN or one huge
// product would hide all the others in its sum.
template <u32 kept_bits, u32 set_bits>
struct Shape {
  static constexpr u32 kept = kept_bits, set = set_bits;
};
using AnyBits = Shape<0xffffffff, 0>;
using Halves = Shape<0x9fff9fff, 0x20002000>;
using Bfloats = Shape<0x83ff83ff, 0x3c003c00>;
using Floats = Shape<0x83ffffff, 0x3c000000>;
using Fp8s = Shape<0xbfbfbfbf, 0>;
using DoubleTops = Shape<0x807fffff, 0x3f800000>;

template <class Registers, class Each, class Odd = Each>
HC_DEVICE Registers registers_from(u32 seed) {
  Units<u32, sizeof(Registers) / 4> words;
#pragma unroll
  for (u32 k = 0; k < sizeof(Registers) / 4; ++k) {
    const u32 word = seed * (0x9e3779b8u * k + 1);
    words.at[k] = k % 2 == 0 ? (word & Each::kept) | Each::set : (word & Odd::kept) | Odd::set;
  }
  return bit_copy<Registers>(words);
}

template <class Registers>
HC_DEVICE Registers doubles_from(u32 seed) {
  return registers_from<Registers, AnyBits, DoubleTops>(seed);
}

// The factors are odd, so a change in any one register changes the sum.
template <class Registers>
HC_DEVICE u32 sum_of(const Registers& registers) {
  const auto words = bit_copy<Units<u32, sizeof(Registers) / 4>>(registers);
  u32 sum = 0;
#pragma unroll
  for (u32 k = 0; k < sizeof(Registers) / 4; ++k) sum += words.at[k] * (2 * k + 1);
  return sum;
}

#if HC_AMD
template <class T, u32 count>
using Vector = T __attribute__((ext_vector_type(count)));

#define HC_MFMA(name, In, InShape, Out, OutShape)                     \
  sum_of(__builtin_amdgcn_mfma_##name(registers_from<In, InShape>(a), \
                                      registers_from<In, InShape>(b), \
                                      registers_from<Out, OutShape>(c), 0, 0, 0))

// On gfx11, both halves of a wave must hold the same operands.
HC_DEVICE u32 wmma_seed(u32 seed) {
#ifdef __GFX11__
  return __builtin_amdgcn_ds_bpermute(thread_x() % 16 * 4, seed);
#else
  return seed;
#endif
}

#define HC_WMMA(name, In, InShape)                                               \
  sum_of(__builtin_amdgcn_wmma_##name(registers_from<In, InShape>(wmma_seed(a)), \
                                      registers_from<In, InShape>(wmma_seed(b)), \
                                      registers_from<Floats8, Floats>(c)))
#define HC_INTEGER_WMMA(name, In)                                                            \
  sum_of(__builtin_amdgcn_wmma_##name(true, registers_from<In, AnyBits>(wmma_seed(a)), true, \
                                      registers_from<In, AnyBits>(wmma_seed(b)),             \
                                      registers_from<Ints8, AnyBits>(c), false))

using Halves4 = Vector<_Float16, 4>;
using Halves8 = Vector<_Float16, 8>;
using Halves16 = Vector<_Float16, 16>;
using Shorts2 = Vector<short, 2>;
using Shorts4 = Vector<short, 4>;
using Shorts8 = Vector<short, 8>;
using Shorts16 = Vector<short, 16>;
using Ints2 = Vector<int, 2>;
using Ints4 = Vector<int, 4>;
using Ints8 = Vector<int, 8>;
using Floats4 = Vector<float, 4>;
using Floats8 = Vector<float, 8>;
using Doubles4 = Vector<double, 4>;
#else
// Each of these shapes has four registers of A, two of B, and four of C.
#define HC_MMA(shape_and_types, InShape, Out, OutShape, constraint)                           \
  [&] {                                                                                       \
    const auto x = registers_from<Units<u32, 4>, InShape>(a);                                 \
    const auto y = registers_from<Units<u32, 2>, InShape>(b);                                 \
    auto z = registers_from<Units<Out, 4>, OutShape>(c);                                      \
    asm volatile("mma.sync.aligned." shape_and_types                                          \
                 " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"           \
                 : "+" constraint(z.at[0]), "+" constraint(z.at[1]), "+" constraint(z.at[2]), \
                   "+" constraint(z.at[3])                                                    \
                 : "r"(x.at[0]), "r"(x.at[1]), "r"(x.at[2]), "r"(x.at[3]), "r"(y.at[0]),      \
                   "r"(y.at[1]));                                                             \
    return sum_of(z);                                                                         \
  }()
#endif

}  // namespace hc

// [f16]
namespace hc {
HC_DEVICE u32 matrix_f16(u32 a, u32 b, u32 c) {
#if HC_NVIDIA
  return HC_MMA("m16n8k16.row.col.f32.f16.f16.f32", Halves, float, Floats, "f");
#elif defined(__GFX12__)
  return HC_WMMA(f32_16x16x16_f16_w32_gfx12, Halves8, Halves);
#elif defined(__GFX11__)
  return HC_WMMA(f32_16x16x16_f16_w32, Halves16, Halves);
#else
  return HC_MFMA(f32_16x16x16f16, Halves4, Halves, Floats4, Floats);
#endif
}
}  // namespace hc

// [bf16]
namespace hc {
HC_DEVICE u32 matrix_bf16(u32 a, u32 b, u32 c) {
#if HC_NVIDIA
  return HC_MMA("m16n8k16.row.col.f32.bf16.bf16.f32", Bfloats, float, Floats, "f");
#elif defined(__GFX12__)
  return HC_WMMA(f32_16x16x16_bf16_w32_gfx12, Shorts8, Bfloats);
#elif defined(__GFX11__)
  return HC_WMMA(f32_16x16x16_bf16_w32, Shorts16, Bfloats);
#elif defined(__gfx908__)
  return HC_MFMA(f32_16x16x8bf16, Shorts2, Bfloats, Floats4, Floats);
#else
  return HC_MFMA(f32_16x16x16bf16_1k, Shorts4, Bfloats, Floats4, Floats);
#endif
}
}  // namespace hc

// [i8]
namespace hc {
HC_DEVICE u32 matrix_i8(u32 a, u32 b, u32 c) {
#if HC_NVIDIA
  return HC_MMA("m16n8k32.row.col.s32.s8.s8.s32", AnyBits, u32, AnyBits, "r");
#elif defined(__GFX12__)
  return HC_INTEGER_WMMA(i32_16x16x16_iu8_w32_gfx12, Ints2);
#elif defined(__GFX11__)
  return HC_INTEGER_WMMA(i32_16x16x16_iu8_w32, Ints4);
#elif defined(__gfx908__) || defined(__gfx90a__)
  return HC_MFMA(i32_16x16x16i8, int, AnyBits, Ints4, AnyBits);
#else
  return HC_MFMA(i32_16x16x32_i8, long, AnyBits, Ints4, AnyBits);
#endif
}
}  // namespace hc

// [f32]
namespace hc {
HC_DEVICE u32 matrix_f32(u32 a, u32 b, u32 c) {
#if HC_NVIDIA
  using TensorFloats = Shape<0x83ffe000, 0x3c000000>;
  return HC_MMA("m16n8k8.row.col.f32.tf32.tf32.f32", TensorFloats, float, Floats, "f");
#else
  return HC_MFMA(f32_16x16x4f32, float, Floats, Floats4, Floats);
#endif
}
}  // namespace hc

// [f64]
namespace hc {
HC_DEVICE u32 matrix_f64(u32 a, u32 b, u32 c) {
#if HC_NVIDIA
  auto z = doubles_from<Units<double, 2>>(c);
  asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
               : "+d"(z.at[0]), "+d"(z.at[1])
               : "d"(doubles_from<double>(a)), "d"(doubles_from<double>(b)));
  return sum_of(z);
#else
  return sum_of(__builtin_amdgcn_mfma_f64_16x16x4f64(
      doubles_from<double>(a), doubles_from<double>(b), doubles_from<Doubles4>(c), 0, 0, 0));
#endif
}
}  // namespace hc

// [fp8]
namespace hc {
HC_DEVICE u32 matrix_fp8(u32 a, u32 b, u32 c) {
#if HC_NVIDIA
  return HC_MMA("m16n8k32.row.col.f32.e4m3.e4m3.f32", Fp8s, float, Floats, "f");
#elif defined(__GFX12__)
  return HC_WMMA(f32_16x16x16_fp8_fp8_w32_gfx12, Ints2, Fp8s);
#else
  // On gfx942 the pattern of -0 is NaN, so the lowest bit is set.
  using NonzeroFp8s = Shape<0xbfbfbfbf, 0x01010101>;
  return HC_MFMA(f32_16x16x32_fp8_fp8, long, NonzeroFp8s, Floats4, Floats);
#endif
}
}  // namespace hc
