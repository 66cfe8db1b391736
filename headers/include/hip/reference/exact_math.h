// The functions of C's math library that have one right answer.
#pragma once

#include <hip/reference/directed.h>

HIP_REF float fabsf(float x) { return __builtin_fabsf(x); }
HIP_REF float floorf(float x) { return __builtin_floorf(x); }
HIP_REF float ceilf(float x) { return __builtin_ceilf(x); }
HIP_REF float truncf(float x) { return __builtin_truncf(x); }
HIP_REF float rintf(float x) { return __builtin_rintf(x); }
HIP_REF float sqrtf(float x) { return hip_ref::root(x, hip_ref::rn); }
HIP_REF float fminf(float a, float b) { return __builtin_fminf(a, b); }
HIP_REF float fmaxf(float a, float b) { return __builtin_fmaxf(a, b); }
HIP_REF float fmaf(float a, float b, float c) { return __builtin_fmaf(a, b, c); }

HIP_REF double fabs(double x) { return __builtin_fabs(x); }
HIP_REF double floor(double x) { return __builtin_floor(x); }
HIP_REF double ceil(double x) { return __builtin_ceil(x); }
HIP_REF double trunc(double x) { return __builtin_trunc(x); }
HIP_REF double rint(double x) { return __builtin_rint(x); }
HIP_REF double sqrt(double x) { return hip_ref::root(x, hip_ref::rn); }
HIP_REF double fmin(double a, double b) { return __builtin_fmin(a, b); }
HIP_REF double fmax(double a, double b) { return __builtin_fmax(a, b); }
HIP_REF double fma(double a, double b, double c) { return __builtin_fma(a, b, c); }
