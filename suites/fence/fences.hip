// The fences under test, and the kernels whose machine code is inspected.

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

// These kernels are never run. The two sleeps mark where the fence's instructions begin and end.
#define HC_MARKED(fence)                       \
  __asm__ volatile("s_sleep 41" ::: "memory"); \
  fence();                                     \
  __asm__ volatile("s_sleep 42" ::: "memory")

// A compiler leaves out a wait for a counter that it knows to be zero. So this has a global store,
// a global load and two LDS accesses under way at the fence.
#define HC_INSPECT_BUSY(name, fence)                          \
  HC_KERNEL void name(hc::u32* out, hc::u32* in) {            \
    __attribute__((shared)) hc::u32 lds[1024];                \
    const hc::u32 t = hc::thread_x();                         \
    HC_STORE(out + t, t, HC_DEVICE_SCOPE);                    \
    const hc::u32 a = HC_LOAD(in + t, HC_DEVICE_SCOPE);       \
    HC_STORE(lds + t, t, HC_BLOCK_SCOPE);                     \
    const hc::u32 b = HC_LOAD(lds + (t ^ 1), HC_BLOCK_SCOPE); \
    HC_MARKED(fence);                                         \
    out[t + 1024] = a + b;                                    \
  }

// Here the compiler knows that every access has ended, though the store may still be in a cache.
#define HC_INSPECT_IDLE(name, fence)                   \
  HC_KERNEL void name(hc::u32* data, hc::u32* flag) {  \
    const hc::u32 t = hc::thread_x();                  \
    data[t] = t;                                       \
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent"); \
    HC_MARKED(fence);                                  \
    HC_STORE(flag + t, 1u, HC_SYSTEM_SCOPE);           \
  }
#endif
