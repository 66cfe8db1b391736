// Functions in formats and shapes that no header under test need have.
namespace sample {

using namespace hc;

// bfloat16, as its bits.
HC_DEVICE u16 add_bf16(u16 a, u16 b) {
  const u32 sum = bit_copy<u32>(bit_copy<float>(u32(a) << 16) + bit_copy<float>(u32(b) << 16));
  if ((sum & 0x7fffffff) > 0x7f800000) return 0xffff;
  return (sum + 0x7fff + (sum >> 16 & 1)) >> 16;
}

HC_DEVICE u16 nan_for_infinity(u16 x) { return (x & 0x7fff) == 0x7f80 ? 0x7fc0 : x; }

struct Fp6x32 {
  u32 words[6];
};

// Flips the signs of the first `lanes`.
HC_DEVICE Fp6x32 negate(Fp6x32 x, u32 lanes) {
#pragma unroll
  for (u32 lane = 0; lane < 32; ++lane) {
    if (lane < lanes) x.words[(6 * lane + 5) / 32] ^= 1u << (6 * lane + 5) % 32;
  }
  return x;
}

HC_DEVICE float4 to_floats(int4 a) { return make_float4(a.x, a.y, a.z, a.w); }
HC_DEVICE float4 last_two_swapped(float4 a) { return make_float4(a.x, a.y, a.w, a.z); }

// Returns the sum, and stores the product.
HC_DEVICE double sum_and_product(double a, double b, double* product) {
  *product = a * b;
  return a + b;
}

// Moves a result by `steps` if the operand is 2.
HC_DEVICE float root(float a, u32 steps) {
  const float root = float(__dsqrt_rn(a));
  return bit_copy<float>(bit_copy<u32>(root) + (a == 2 ? steps : 0));
}

}  // namespace sample
