// The fences under test.

// Where the headers declare one of the sixteen __llvm_fence functions, a call prefers theirs to
// this template, which spells the same fence as the platform's compiler does.
#if HC_AMD
#define HC_SPELL(name, order, scope, ptx_order, ptx_scope) \
  template <class = void>                                  \
  HC_DEVICE void name() {                                  \
    __builtin_amdgcn_fence(order, scope);                  \
  }
#else
#define HC_SPELL(name, order, scope, ptx_order, ptx_scope)           \
  template <class = void>                                            \
  HC_DEVICE void name() {                                            \
    asm volatile("fence." ptx_order "." ptx_scope ";" ::: "memory"); \
  }
#endif

// PTX has one-sided fences from version 8.6, for sm_90 and later.
#if HC_NVIDIA && __CUDA_ARCH__ >= 900 && __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1208
#define HC_ONE_SIDED(order) order
#else
#define HC_ONE_SIDED(order) "acq_rel"
#endif

#define HC_SPELL_ORDERS(suffix, scope, ptx_scope)                                                  \
  HC_SPELL(__llvm_fence_acq_##suffix, __ATOMIC_ACQUIRE, scope, HC_ONE_SIDED("acquire"), ptx_scope) \
  HC_SPELL(__llvm_fence_rel_##suffix, __ATOMIC_RELEASE, scope, HC_ONE_SIDED("release"), ptx_scope) \
  HC_SPELL(__llvm_fence_ar_##suffix, __ATOMIC_ACQ_REL, scope, "acq_rel", ptx_scope)                \
  HC_SPELL(__llvm_fence_sc_##suffix, __ATOMIC_SEQ_CST, scope, "sc", ptx_scope)

HC_SPELL_ORDERS(wg, "workgroup", "cta")
HC_SPELL_ORDERS(dev, "agent", "gpu")
HC_SPELL_ORDERS(sys, "", "sys")

#if HC_AMD
HC_SPELL_ORDERS(sg, "wavefront", "")

#endif
