// bfloat16. Each function computes in float or double, and rounds once.
#pragma once

#include <hip/reference/bfloat16_functions.h>
#include <hip/reference/bfloat16_types.h>
#include <hip/reference/looped_atomics.h>
#include <hip/reference/shuffles.h>

#if !defined(HIP_REF_BESIDE_VENDOR_HEADERS)
#define HIPRT_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define HIPRT_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define HIPRT_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define HIPRT_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define HIPRT_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define HIPRT_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define HIPRT_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#endif

HIP_REF_SHUFFLES(__hip_bfloat16)
HIP_REF_SHUFFLES(__hip_bfloat162)

HIP_REF_ATOMIC_SUM(__hip_bfloat16, __hadd)
HIP_REF_ATOMIC_SUM(__hip_bfloat162, __hadd2)
