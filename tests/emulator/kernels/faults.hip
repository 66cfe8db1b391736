// Kernels for the emulator's errors.
HC_KERNEL __attribute__((amdgpu_flat_work_group_size(1, 64))) void store(hc::u32* to,
                                                                         hc::u32 index) {
  to[index] = 1;
}

HC_KERNEL void store_shared(hc::u32 index) {
  __attribute__((shared)) volatile hc::u32 words[4];
  words[index] = 1;
}

HC_KERNEL void unknown_if(hc::u32 wanted) {
  if (wanted) asm volatile("v_cubeid_f32 v0, v0, v0, v0" ::: "v0");
}

HC_KERNEL void illegal() { asm volatile(".long 0xfffffffe"); }

HC_KERNEL void trap() { __builtin_trap(); }

HC_KERNEL void reciprocal(float* value) { *value = __builtin_amdgcn_rcpf(*value); }
