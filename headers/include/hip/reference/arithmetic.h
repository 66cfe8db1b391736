// Float and double arithmetic in each rounding mode. None of it is ever contracted.
#pragma once

#include <hip/reference/directed.h>

HIP_REF float __fadd_rn(float a, float b) { return hip_ref::sum(a, b, hip_ref::rn); }
HIP_REF float __fadd_rz(float a, float b) { return hip_ref::sum(a, b, hip_ref::rz); }
HIP_REF float __fadd_rd(float a, float b) { return hip_ref::sum(a, b, hip_ref::rd); }
HIP_REF float __fadd_ru(float a, float b) { return hip_ref::sum(a, b, hip_ref::ru); }

HIP_REF float __fsub_rn(float a, float b) { return hip_ref::sum(a, -b, hip_ref::rn); }
HIP_REF float __fsub_rz(float a, float b) { return hip_ref::sum(a, -b, hip_ref::rz); }
HIP_REF float __fsub_rd(float a, float b) { return hip_ref::sum(a, -b, hip_ref::rd); }
HIP_REF float __fsub_ru(float a, float b) { return hip_ref::sum(a, -b, hip_ref::ru); }

HIP_REF float __fmul_rn(float a, float b) { return hip_ref::product(a, b, hip_ref::rn); }
HIP_REF float __fmul_rz(float a, float b) { return hip_ref::product(a, b, hip_ref::rz); }
HIP_REF float __fmul_rd(float a, float b) { return hip_ref::product(a, b, hip_ref::rd); }
HIP_REF float __fmul_ru(float a, float b) { return hip_ref::product(a, b, hip_ref::ru); }

HIP_REF float __fdiv_rn(float a, float b) { return hip_ref::quotient(a, b, hip_ref::rn); }
HIP_REF float __fdiv_rz(float a, float b) { return hip_ref::quotient(a, b, hip_ref::rz); }
HIP_REF float __fdiv_rd(float a, float b) { return hip_ref::quotient(a, b, hip_ref::rd); }
HIP_REF float __fdiv_ru(float a, float b) { return hip_ref::quotient(a, b, hip_ref::ru); }

HIP_REF float __frcp_rn(float x) { return hip_ref::quotient(1.0f, x, hip_ref::rn); }
HIP_REF float __frcp_rz(float x) { return hip_ref::quotient(1.0f, x, hip_ref::rz); }
HIP_REF float __frcp_rd(float x) { return hip_ref::quotient(1.0f, x, hip_ref::rd); }
HIP_REF float __frcp_ru(float x) { return hip_ref::quotient(1.0f, x, hip_ref::ru); }

HIP_REF float __fsqrt_rn(float x) { return hip_ref::root(x, hip_ref::rn); }
HIP_REF float __fsqrt_rz(float x) { return hip_ref::root(x, hip_ref::rz); }
HIP_REF float __fsqrt_rd(float x) { return hip_ref::root(x, hip_ref::rd); }
HIP_REF float __fsqrt_ru(float x) { return hip_ref::root(x, hip_ref::ru); }

HIP_REF float __fmaf_rn(float a, float b, float c) { return hip_ref::fused(a, b, c, hip_ref::rn); }
HIP_REF float __fmaf_rz(float a, float b, float c) { return hip_ref::fused(a, b, c, hip_ref::rz); }
HIP_REF float __fmaf_rd(float a, float b, float c) { return hip_ref::fused(a, b, c, hip_ref::rd); }
HIP_REF float __fmaf_ru(float a, float b, float c) { return hip_ref::fused(a, b, c, hip_ref::ru); }

HIP_REF double __dadd_rn(double a, double b) { return hip_ref::sum(a, b, hip_ref::rn); }
HIP_REF double __dadd_rz(double a, double b) { return hip_ref::sum(a, b, hip_ref::rz); }
HIP_REF double __dadd_rd(double a, double b) { return hip_ref::sum(a, b, hip_ref::rd); }
HIP_REF double __dadd_ru(double a, double b) { return hip_ref::sum(a, b, hip_ref::ru); }

HIP_REF double __dsub_rn(double a, double b) { return hip_ref::sum(a, -b, hip_ref::rn); }
HIP_REF double __dsub_rz(double a, double b) { return hip_ref::sum(a, -b, hip_ref::rz); }
HIP_REF double __dsub_rd(double a, double b) { return hip_ref::sum(a, -b, hip_ref::rd); }
HIP_REF double __dsub_ru(double a, double b) { return hip_ref::sum(a, -b, hip_ref::ru); }

HIP_REF double __dmul_rn(double a, double b) { return hip_ref::product(a, b, hip_ref::rn); }
HIP_REF double __dmul_rz(double a, double b) { return hip_ref::product(a, b, hip_ref::rz); }
HIP_REF double __dmul_rd(double a, double b) { return hip_ref::product(a, b, hip_ref::rd); }
HIP_REF double __dmul_ru(double a, double b) { return hip_ref::product(a, b, hip_ref::ru); }

HIP_REF double __ddiv_rn(double a, double b) { return hip_ref::quotient(a, b, hip_ref::rn); }
HIP_REF double __ddiv_rz(double a, double b) { return hip_ref::quotient(a, b, hip_ref::rz); }
HIP_REF double __ddiv_rd(double a, double b) { return hip_ref::quotient(a, b, hip_ref::rd); }
HIP_REF double __ddiv_ru(double a, double b) { return hip_ref::quotient(a, b, hip_ref::ru); }

HIP_REF double __drcp_rn(double x) { return hip_ref::quotient(1.0, x, hip_ref::rn); }
HIP_REF double __drcp_rz(double x) { return hip_ref::quotient(1.0, x, hip_ref::rz); }
HIP_REF double __drcp_rd(double x) { return hip_ref::quotient(1.0, x, hip_ref::rd); }
HIP_REF double __drcp_ru(double x) { return hip_ref::quotient(1.0, x, hip_ref::ru); }

HIP_REF double __dsqrt_rn(double x) { return hip_ref::root(x, hip_ref::rn); }
HIP_REF double __dsqrt_rz(double x) { return hip_ref::root(x, hip_ref::rz); }
HIP_REF double __dsqrt_rd(double x) { return hip_ref::root(x, hip_ref::rd); }
HIP_REF double __dsqrt_ru(double x) { return hip_ref::root(x, hip_ref::ru); }

HIP_REF double __fma_rn(double a, double b, double c) {
  return hip_ref::fused(a, b, c, hip_ref::rn);
}
HIP_REF double __fma_rz(double a, double b, double c) {
  return hip_ref::fused(a, b, c, hip_ref::rz);
}
HIP_REF double __fma_rd(double a, double b, double c) {
  return hip_ref::fused(a, b, c, hip_ref::rd);
}
HIP_REF double __fma_ru(double a, double b, double c) {
  return hip_ref::fused(a, b, c, hip_ref::ru);
}

HIP_REF float __frsqrt_rn(float x) {
  return hip_ref::narrow<float>(1.0 / hip_ref::root(double(x), hip_ref::rn), hip_ref::rn);
}

HIP_REF float __saturatef(float x) { return hip_ref::saturated(x); }
