// A little of each header, for the checks of whether it builds. HC_USE_<header> says which headers
// the unit has. There is no prelude here, and no header need bring another's names.
#if defined(__CUDACC_RTC__)
#define HC_FUNCTION __device__
#define HC_ENTRY extern "C" __global__
#else
#define HC_FUNCTION __attribute__((device))
#define HC_ENTRY extern "C" __attribute__((global))
#endif

#if defined(HC_STANDARD)
static_assert(__cplusplus / 100 == HC_STANDARD, "the compiler did not take the -std option");
#endif

#if defined(HC_USE_host_defines)
static __constant__ float hc_table[2] = {1, 2};
static __host__ __device__ __forceinline__ float hc_twice(float x) { return x + x; }
#endif

static HC_FUNCTION float hc_use_headers(float* data) {
  float sum = data[0];
#if defined(HC_USE_host_defines)
  __shared__ float shared[2];
  shared[sum > 0] = hc_table[sum > 1];
  sum += hc_twice(shared[0]);
#endif
#if defined(HC_USE_hip_runtime)
  const dim3 size = blockDim;
  sum += __uint2float_rn(threadIdx.x + size.y + warpSize) + make_float2(sum, 1).x;
  __threadfence();
#endif
#if defined(HC_USE_hip_fp16)
  const __half one = __float2half(data[1]);
  const __half2 pair = __hfma2(__half2half2(one), __floats2half2_rn(sum, 2), make_half2(one, one));
  sum += __half22float2(pair).y + __half2float(hsqrt(__low2half(pair) + one));
#endif
#if defined(HC_USE_hip_ldg)
  sum += __ldg(data) + __ldg(reinterpret_cast<const float2*>(data)).y;
#endif
#if defined(HC_USE_hip_math_constants) && defined(__CUDACC_RTC__)
  sum += CUDART_PI_F + float(CUDART_LN2_LO) + (sum < CUDART_INF_F);
#elif defined(HC_USE_hip_math_constants)
  sum += HIP_PI_F + float(HIP_LN2_LO) + (sum < HIP_INF_F);
#endif
#if defined(HC_USE_device_library_decls)
  sum += __ocml_floor_f32(sum) + float(__ockl_mul24_u32(unsigned(data[2]), 3));
#endif
#if defined(HC_USE_hip_gl_interop)
  sum += float(hipGLDeviceListAll + sizeof(GLuint));
#endif
#if defined(HC_USE_hip_bf16)
  sum += __bfloat162float(__hadd(__float2bfloat16(sum), __float2bfloat16(data[1])));
#endif
#if defined(HC_USE_hip_bfloat16)
  sum += float(hip_bfloat16(sum) + hip_bfloat16(data[1]));
#endif
#if defined(HC_USE_hip_fp8) && defined(__CUDACC_RTC__)
  sum += float(__nv_fp8_e4m3(sum));
#elif defined(HC_USE_hip_fp8) && HIP_FP8_TYPE_OCP
  sum += float(__hip_fp8_e4m3(sum));
#elif defined(HC_USE_hip_fp8)
  sum += float(__hip_fp8_e4m3_fnuz(sum));
#endif
#if defined(HC_USE_hip_fp6) && defined(__CUDACC_RTC__)
  sum += float(__nv_fp6_e2m3(sum));
#elif defined(HC_USE_hip_fp6)
  sum += float(__hip_fp6_e2m3(sum));
#endif
#if defined(HC_USE_hip_fp4) && defined(__CUDACC_RTC__)
  sum += float(__nv_fp4_e2m1(sum));
#elif defined(HC_USE_hip_fp4)
  sum += float(__hip_fp4_e2m1(sum));
#endif
#if defined(HC_USE_hip_complex) && defined(__CUDACC_RTC__)
  sum += cuCabsf(make_cuFloatComplex(sum, data[1]));
#elif defined(HC_USE_hip_complex)
  sum += hipCabsf(make_hipFloatComplex(sum, data[1]));
#endif
#if defined(HC_USE_hip_cooperative_groups)
  sum += cooperative_groups::this_thread_block().thread_rank();
#endif
#if defined(HC_USE_hip_vector_types)
  sum += float2{sum, data[1]}.y;
#endif
  /* fault */
  return sum;
}

#if defined(HC_LINKED_UNIT)
HC_FUNCTION float hc_other_unit(float* data) { return hc_use_headers(data); }
#elif defined(HC_LINKING_UNIT)
extern HC_FUNCTION float hc_other_unit(float* data);
HC_ENTRY void hc_uses(float* data) { data[0] = hc_use_headers(data) + hc_other_unit(data + 4); }
#else
HC_ENTRY void hc_uses(float* data) { data[0] = hc_use_headers(data); }
#endif
