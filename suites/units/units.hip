// Device code for the checks of a screening. It relies on all lanes of a wave being active.
namespace hc {

HC_DEVICE u32 rotated(u32 value, u32 bits) { return value << bits | value >> (32 - bits); }

#if HC_AMD
// On RDNA a permutation stays within 32 lanes, whatever the wave size.
#ifdef __GFX9__
constexpr u32 shuffle_span = 64;
#else
constexpr u32 shuffle_span = 32;
#endif
HC_DEVICE u32 from_lane(u32 value, u32 lane) {
  return __builtin_amdgcn_ds_bpermute(4 * lane, value);
}
#else
constexpr u32 shuffle_span = 32;
HC_DEVICE u32 from_lane(u32 value, u32 lane) { return __shfl_sync(0xffffffff, value, lane); }
#endif

// The other lane adds its number, so a value that went astray shows. It also rotates the value, so
// that a bit that is flipped on both ways does not come out right.
HC_DEVICE u32 lane_shuffle(u32 value, u32 choice) {
  const u32 lane = thread_x() % shuffle_span;
  const u32 other = lane ^ choice % shuffle_span;
  return from_lane(rotated(from_lane(value, other), 7) + lane, other) - other;
}

#if HC_AMD
template <u32 control, u32 distance>
HC_DEVICE u32 by_dpp(u32 value) {
  const u32 lane = thread_x() % 16;
  const u32 there = __builtin_amdgcn_mov_dpp(value, control, 0xf, 0xf, true);
  return __builtin_amdgcn_mov_dpp(rotated(there, 7) + lane, control, 0xf, 0xf, true) -
         (lane ^ distance);
}

HC_DEVICE u32 lane_dpp(u32 value, u32 choice) {
  constexpr u32 swap_in_pairs = 0xb1, swap_pairs = 0x4e, mirror_row = 0x140, mirror_halves = 0x141;
  switch (__builtin_amdgcn_readfirstlane(choice) % 4) {
    case 0: return by_dpp<swap_in_pairs, 1>(value);
    case 1: return by_dpp<swap_pairs, 2>(value);
    case 2: return by_dpp<mirror_halves, 7>(value);
    default: return by_dpp<mirror_row, 15>(value);
  }
}
#endif

// Each thread owns one word in each line of the array, in another bank for each line. Each of
// the blocks that are resident at once has its array in another part of the unit's shared memory.
HC_DEVICE u32 shared_memory(u32 value, u32 choice) {
  constexpr u32 lines = 32;
  __attribute__((shared)) u32 words[lines * screen_block_threads];
  const auto word_in = [&](u32 line)->volatile u32& {
    return words[line * screen_block_threads + (thread_x() + line) % screen_block_threads];
  };
  volatile u32& first = word_in(choice % lines);
  volatile u32& second = word_in(~choice % lines);
  first = value;
  second = ~value;
  first = rotated(first, 7);
  return first + (second ^ ~value);
}

#if HC_AMD
HC_DEVICE float approximate_rcp_f32(float x) { return __builtin_amdgcn_rcpf(x); }
HC_DEVICE float approximate_rsqrt_f32(float x) { return __builtin_amdgcn_rsqf(x); }
HC_DEVICE float approximate_sqrt_f32(float x) { return __builtin_amdgcn_sqrtf(x); }
// These two become the instruction, with scaling around it for subnormals.
HC_DEVICE float approximate_exp2_f32(float x) { return __builtin_exp2f(x); }
HC_DEVICE float approximate_log2_f32(float x) { return __builtin_log2f(x); }
HC_DEVICE float approximate_sin_f32(float x) { return __builtin_amdgcn_sinf(x); }
HC_DEVICE float approximate_cos_f32(float x) { return __builtin_amdgcn_cosf(x); }
HC_DEVICE double approximate_rcp_f64(double x) { return __builtin_amdgcn_rcp(x); }
HC_DEVICE double approximate_rsqrt_f64(double x) { return __builtin_amdgcn_rsq(x); }
#else
#define HC_APPROXIMATE(name, T, constraint, instruction) \
  HC_DEVICE T approximate_##name(T x) {                  \
    asm(instruction " %0, %0;" : "+" constraint(x));     \
    return x;                                            \
  }
HC_APPROXIMATE(rcp_f32, float, "f", "rcp.approx.ftz.f32")
HC_APPROXIMATE(rsqrt_f32, float, "f", "rsqrt.approx.ftz.f32")
HC_APPROXIMATE(sqrt_f32, float, "f", "sqrt.approx.ftz.f32")
HC_APPROXIMATE(exp2_f32, float, "f", "ex2.approx.ftz.f32")
HC_APPROXIMATE(log2_f32, float, "f", "lg2.approx.ftz.f32")
HC_APPROXIMATE(sin_f32, float, "f", "sin.approx.ftz.f32")
HC_APPROXIMATE(cos_f32, float, "f", "cos.approx.ftz.f32")
HC_APPROXIMATE(rcp_f64, double, "d", "rcp.approx.ftz.f64")
HC_APPROXIMATE(rsqrt_f64, double, "d", "rsqrt.approx.ftz.f64")
#endif

}  // namespace hc
