// The first kernel of every run. If it does not build or gives wrong answers, the toolchain or the
// device is broken, and the run ends with one error instead of hundreds of accusations.
#define HC_QUOTE(x) #x
#define HC_TEXT(x) HC_QUOTE(x)
#ifdef HC_AMD
#define HC_COMPILER __VERSION__
#else
#define HC_COMPILER                                                                     \
  "NVRTC " HC_TEXT(__CUDACC_VER_MAJOR__) "." HC_TEXT(__CUDACC_VER_MINOR__) "." HC_TEXT( \
      __CUDACC_VER_BUILD__)
#endif

HC_KERNEL void hc_canary(const hc::u32* factors, hc::u64* products, char* compiler) {
  const hc::u32 i = (hc::block_y() * 2 + hc::block_x()) * 64 + hc::thread_x();
  products[i] = hc::u64(factors[i]) * factors[255 - i] + i;
  compiler[i] = i < sizeof(HC_COMPILER) ? HC_COMPILER[i] : 0;
}
