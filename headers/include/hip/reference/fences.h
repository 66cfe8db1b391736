// Memory fences and block barriers.
#pragma once

#include <hip/reference/atomics.h>

// LLVM 19 needs help with two kinds of release.
namespace hip_ref {

// In CU mode it lets a workgroup release leave stores under way, and then no other wave can publish
// them at a wider scope.
HIP_REF void finish_stores_in_cu_mode() {
#if __AMDGCN_CUMODE__ && (defined(__GFX10__) || defined(__GFX11__))
  __asm__ volatile("s_waitcnt vmcnt(0)\n s_waitcnt_vscnt null, 0" ::: "memory");
#elif __AMDGCN_CUMODE__ && defined(__GFX12__)
  __asm__ volatile("s_wait_loadcnt 0\n s_wait_storecnt 0" ::: "memory");
#endif
}

// It drops the wait for a cache write-back if no access is under way.
HIP_REF void finish_write_back() {
#if defined(__GFX9__)
  __asm__ volatile("s_waitcnt vmcnt(0)" ::: "memory");
#elif defined(__GFX12__)
  __asm__ volatile("s_wait_storecnt 0" ::: "memory");
#endif
}

}  // namespace hip_ref

// Each order at each scope, under the names that the device library once exported.
HIP_REF void __llvm_fence_acq_sg() { __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront"); }
HIP_REF void __llvm_fence_acq_wg() { __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup"); }
HIP_REF void __llvm_fence_acq_dev() { __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent"); }
HIP_REF void __llvm_fence_acq_sys() { __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, ""); }

HIP_REF void __llvm_fence_rel_sg() { __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront"); }
HIP_REF void __llvm_fence_rel_wg() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  hip_ref::finish_stores_in_cu_mode();
}
HIP_REF void __llvm_fence_rel_dev() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent");
  hip_ref::finish_write_back();
}
HIP_REF void __llvm_fence_rel_sys() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "");
  hip_ref::finish_write_back();
}

// The release comes first by itself, so that it is complete before the rest begins.
#define HIP_REF_TWO_SIDED_FENCES(suffix, scope)      \
  HIP_REF void __llvm_fence_ar_##suffix() {          \
    __llvm_fence_rel_##suffix();                     \
    __llvm_fence_acq_##suffix();                     \
  }                                                  \
  HIP_REF void __llvm_fence_sc_##suffix() {          \
    __llvm_fence_rel_##suffix();                     \
    __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, scope); \
  }

HIP_REF_TWO_SIDED_FENCES(sg, "wavefront")
HIP_REF_TWO_SIDED_FENCES(wg, "workgroup")
HIP_REF_TWO_SIDED_FENCES(dev, "agent")
HIP_REF_TWO_SIDED_FENCES(sys, "")

HIP_REF void __threadfence_block() { __llvm_fence_sc_wg(); }
HIP_REF void __threadfence() { __llvm_fence_sc_dev(); }
HIP_REF void __threadfence_system() { __llvm_fence_sc_sys(); }

HIP_REF void __syncthreads() {
  __llvm_fence_rel_wg();
  __builtin_amdgcn_s_barrier();
  __llvm_fence_acq_wg();
}

HIP_REF int __syncthreads_count(int predicate) {
  __shared__ int count;
  __syncthreads();  // Every thread has read the previous count.
  HIP_REF_STORE(&count, 0, __ATOMIC_RELAXED, HIP_REF_BLOCK_SCOPE);
  __syncthreads();
  if (predicate) HIP_REF_FETCH(add)(&count, 1, __ATOMIC_RELAXED, HIP_REF_BLOCK_SCOPE);
  __syncthreads();
  return HIP_REF_LOAD(&count, __ATOMIC_RELAXED, HIP_REF_BLOCK_SCOPE);
}

HIP_REF int __syncthreads_and(int predicate) { return __syncthreads_count(!predicate) == 0; }
HIP_REF int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) != 0; }
