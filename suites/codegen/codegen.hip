namespace hc {

// The same value, of which the optimiser knows nothing. This emits no instruction.
template <class Real>
HC_DEVICE Real opaque(Real value) {
#if defined(HC_AMD)
  asm("" : "+v"(value));
#else
  if constexpr (sizeof(Real) == 4) {
    asm("" : "+f"(value));
  } else {
    asm("" : "+d"(value));
  }
#endif
  return value;
}

HC_DEVICE __half half_of(u16 bits) { return bit_copy<__half>(bits); }
HC_DEVICE __half2 half2_of(u32 bits) { return bit_copy<__half2>(bits); }

HC_DEVICE __half2 times_one(__half2 value) {
  return __hmul2(value, bit_copy<__half2>(opaque(bit_copy<float>(0x3c003c00u))));
}

// Narrows `value` as the second of a pair, which takes other instructions than one alone.
HC_DEVICE __half through_high_lane(float value) {
  const float pair = opaque(bit_copy<float>(__floats2half2_rn(opaque(1.0f), value)));
  return half_of(bit_copy<u32>(pair) >> 16);
}

}  // namespace hc
