// Loads of data that no thread writes while the kernel runs. AMD GPUs need no special instruction.
#pragma once

#include <hip/hip_vector_types.h>

HIP_REF char __ldg(const char* p) { return *p; }
HIP_REF char2 __ldg(const char2* p) { return *p; }
HIP_REF char4 __ldg(const char4* p) { return *p; }
HIP_REF signed char __ldg(const signed char* p) { return *p; }
HIP_REF unsigned char __ldg(const unsigned char* p) { return *p; }
HIP_REF short __ldg(const short* p) { return *p; }
HIP_REF short2 __ldg(const short2* p) { return *p; }
HIP_REF short4 __ldg(const short4* p) { return *p; }
HIP_REF unsigned short __ldg(const unsigned short* p) { return *p; }
HIP_REF int __ldg(const int* p) { return *p; }
HIP_REF int2 __ldg(const int2* p) { return *p; }
HIP_REF int4 __ldg(const int4* p) { return *p; }
HIP_REF unsigned int __ldg(const unsigned int* p) { return *p; }
HIP_REF long __ldg(const long* p) { return *p; }
HIP_REF unsigned long __ldg(const unsigned long* p) { return *p; }
HIP_REF long long __ldg(const long long* p) { return *p; }
HIP_REF longlong2 __ldg(const longlong2* p) { return *p; }
HIP_REF unsigned long long __ldg(const unsigned long long* p) { return *p; }
HIP_REF uchar2 __ldg(const uchar2* p) { return *p; }
HIP_REF uchar4 __ldg(const uchar4* p) { return *p; }
HIP_REF ushort2 __ldg(const ushort2* p) { return *p; }
HIP_REF uint2 __ldg(const uint2* p) { return *p; }
HIP_REF uint4 __ldg(const uint4* p) { return *p; }
HIP_REF ulonglong2 __ldg(const ulonglong2* p) { return *p; }
HIP_REF float __ldg(const float* p) { return *p; }
HIP_REF float2 __ldg(const float2* p) { return *p; }
HIP_REF float4 __ldg(const float4* p) { return *p; }
HIP_REF double __ldg(const double* p) { return *p; }
HIP_REF double2 __ldg(const double2* p) { return *p; }
