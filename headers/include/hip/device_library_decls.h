// Functions of ROCm's device libraries, OCKL and OCML, which hipRTC links into every program.
#pragma once

#include <hip/reference/base.h>
#include <hip/reference/fences.h>

#define HIP_REF_LIBRARY extern "C" __device__ __attribute__((const))

HIP_REF_LIBRARY size_t __ockl_get_local_id(unsigned dimension);
HIP_REF_LIBRARY size_t __ockl_get_group_id(unsigned dimension);
HIP_REF_LIBRARY size_t __ockl_get_local_size(unsigned dimension);
HIP_REF_LIBRARY size_t __ockl_get_num_groups(unsigned dimension);
HIP_REF_LIBRARY size_t __ockl_get_global_id(unsigned dimension);

HIP_REF_LIBRARY unsigned __ockl_lane_u32();
extern "C" __device__ __attribute__((convergent)) unsigned __ockl_activelane_u32();

HIP_REF_LIBRARY unsigned __ockl_mul24_u32(unsigned, unsigned);
HIP_REF_LIBRARY int __ockl_mul24_i32(int, int);
HIP_REF_LIBRARY unsigned __ockl_mul_hi_u32(unsigned, unsigned);
HIP_REF_LIBRARY int __ockl_mul_hi_i32(int, int);
HIP_REF_LIBRARY unsigned __ockl_sad_u32(unsigned, unsigned, unsigned);
HIP_REF_LIBRARY unsigned __ockl_sadd_u32(unsigned, unsigned, unsigned);

HIP_REF_LIBRARY float __ocml_floor_f32(float);
HIP_REF_LIBRARY float __ocml_rint_f32(float);
HIP_REF_LIBRARY float __ocml_ceil_f32(float);
HIP_REF_LIBRARY float __ocml_trunc_f32(float);
HIP_REF_LIBRARY float __ocml_fmin_f32(float, float);
HIP_REF_LIBRARY float __ocml_fmax_f32(float, float);
HIP_REF_LIBRARY float __ocml_native_exp2_f32(float);
HIP_REF_LIBRARY float __ocml_native_log2_f32(float);
HIP_REF_LIBRARY double __ocml_sqrt_f64(double);
HIP_REF_LIBRARY hip_ref::f16x2 __ocml_fma_2f16(hip_ref::f16x2, hip_ref::f16x2, hip_ref::f16x2);

// The address space of __shared__ memory.
#define __local __attribute__((address_space(3)))

HIP_REF __local void* __to_local(unsigned offset) { return (__local void*)size_t(offset); }
HIP_REF void* __local_to_generic(__local void* pointer) { return (void*)pointer; }
