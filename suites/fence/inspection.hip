// Kernels that are disassembled and never run. The two sleeps mark where the fence's instructions
// begin and end.

// [busy]
// A compiler leaves out a wait for a counter that it knows to be zero. So this has a global store,
// a global load and two LDS accesses under way at the fence.
HC_KERNEL void $NAME$(hc::u32* out, hc::u32* in) {
  __attribute__((shared)) hc::u32 lds[1024];
  const hc::u32 t = hc::thread_x();
  HC_STORE(out + t, t, HC_DEVICE_SCOPE);
  const hc::u32 a = HC_LOAD(in + t, HC_DEVICE_SCOPE);
  HC_STORE(lds + t, t, HC_BLOCK_SCOPE);
  const hc::u32 b = HC_LOAD(lds + (t ^ 1), HC_BLOCK_SCOPE);
  __asm__ volatile("s_sleep 41" ::: "memory");
  $FENCE$();
  __asm__ volatile("s_sleep 42" ::: "memory");
  out[t + 1024] = a + b;
}

// [idle]
// Here the compiler knows that every access has ended, though the store may still be in a cache.
HC_KERNEL void $NAME$(hc::u32* data, hc::u32* flag) {
  const hc::u32 t = hc::thread_x();
  data[t] = t;
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
  __asm__ volatile("s_sleep 41" ::: "memory");
  $FENCE$();
  __asm__ volatile("s_sleep 42" ::: "memory");
  HC_STORE(flag + t, 1u, HC_SYSTEM_SCOPE);
}
