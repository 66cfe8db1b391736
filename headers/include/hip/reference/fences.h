// Memory fences and block barriers.
#pragma once

#include <hip/reference/base.h>

HIP_REF void __threadfence_block() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup"); }
HIP_REF void __threadfence() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
HIP_REF void __threadfence_system() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, ""); }

// Each order at each scope, under the names that the device library once exported.
HIP_REF void __llvm_fence_acq_sg() { __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront"); }
HIP_REF void __llvm_fence_acq_wg() { __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup"); }
HIP_REF void __llvm_fence_acq_dev() { __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent"); }
HIP_REF void __llvm_fence_acq_sys() { __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, ""); }
HIP_REF void __llvm_fence_rel_sg() { __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront"); }
HIP_REF void __llvm_fence_rel_wg() { __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup"); }
HIP_REF void __llvm_fence_rel_dev() { __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent"); }
HIP_REF void __llvm_fence_rel_sys() { __builtin_amdgcn_fence(__ATOMIC_RELEASE, ""); }
HIP_REF void __llvm_fence_ar_sg() { __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "wavefront"); }
HIP_REF void __llvm_fence_ar_wg() { __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "workgroup"); }
HIP_REF void __llvm_fence_ar_dev() { __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "agent"); }
HIP_REF void __llvm_fence_ar_sys() { __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, ""); }
HIP_REF void __llvm_fence_sc_sg() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "wavefront"); }
HIP_REF void __llvm_fence_sc_wg() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup"); }
HIP_REF void __llvm_fence_sc_dev() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
HIP_REF void __llvm_fence_sc_sys() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, ""); }

HIP_REF void __syncthreads() {
  __llvm_fence_rel_wg();
  __builtin_amdgcn_s_barrier();
  __llvm_fence_acq_wg();
}

HIP_REF int __syncthreads_count(int predicate) {
  __shared__ int count;
  __syncthreads();  // Every thread has read the previous count.
  __hip_atomic_store(&count, 0, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
  __syncthreads();
  if (predicate) __hip_atomic_fetch_add(&count, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
  __syncthreads();
  return __hip_atomic_load(&count, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
}

HIP_REF int __syncthreads_and(int predicate) { return __syncthreads_count(!predicate) == 0; }
HIP_REF int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) != 0; }
