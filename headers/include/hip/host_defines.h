// The qualifiers of HIP C++.
#pragma once

#if !defined(__HIP__)
#error "these headers are for clang's HIP mode, as hipRTC runs it"
#endif
#if defined(HIP_INCLUDE_HIP_AMD_DETAIL_HIP_FP16_H)
#error "hipRTC's built-in header is still there: pass --hiprtc-no-builtin-header"
#endif

#define HIP_CONFORM_REFERENCE_HEADERS 1
#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__ 1
#endif

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __forceinline__ inline __attribute__((always_inline))
#if !__has_feature(cuda_noinline_keyword)
#define __noinline__ __attribute__((noinline))
#endif
#define __align__(bytes) __attribute__((aligned(bytes)))

// __launch_bounds__(threads in a block [, waves on an execution unit])
#define __launch_bounds__(...) HIP_REF_LAUNCH_BOUNDS(__VA_ARGS__, 1, unused)
#define HIP_REF_LAUNCH_BOUNDS(threads, waves, ...) \
  __attribute__((amdgpu_flat_work_group_size(1, threads), amdgpu_waves_per_eu(waves)))
