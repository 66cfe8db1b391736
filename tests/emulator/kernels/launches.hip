// Kernels that use what a launch provides: indices, shared memory, barriers, variables and a stack.
using hc::u32;
using hc::u64;

#define HC_SHARED __attribute__((shared))
#define HC_CALLED __attribute__((device, noinline))

extern "C" HC_CALLED u64 __ockl_get_local_id(u32);
extern "C" HC_CALLED u64 __ockl_get_group_id(u32);
extern "C" HC_CALLED u64 __ockl_get_local_size(u32);
extern "C" HC_CALLED u64 __ockl_get_num_groups(u32);
extern "C" HC_CALLED u32 __ockl_wfred_add_u32(u32);
extern "C" HC_CALLED u32 __ockl_wfscan_add_u32(u32, bool inclusive);
extern "C" HC_CALLED u32 __ockl_lane_u32();

HC_DEVICE void barrier() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

// Each thread adds 1 at its place in the grid.
HC_KERNEL void visit(u32* visits) {
  u64 place = 0;
  for (u32 axis = 3; axis-- > 0;) {
    place = place * __ockl_get_num_groups(axis) + __ockl_get_group_id(axis);
    place = place * __ockl_get_local_size(axis) + __ockl_get_local_id(axis);
  }
  __hip_atomic_fetch_add(visits + place, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

// Reverses 200 values through static shared memory and rotates them through dynamic.
HC_KERNEL void exchange(u64* values) {
  HC_SHARED u64 fixed[200];
  HC_SHARED u32 tickets;
  extern HC_SHARED hc::u16 dynamic[];
  const u32 self = hc::thread_x();
  if (self == 0) tickets = 0;
  fixed[self] = values[self];
  barrier();
  dynamic[self] = hc::u16(fixed[199 - self]);
  u32 seen = 0;
  while (!__hip_atomic_compare_exchange_strong(&tickets, &seen, seen + 1, __ATOMIC_RELAXED,
                                               __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP)) {
  }
  barrier();
  values[self] = dynamic[(self + 1) % 200] + 1000 * tickets;
}

// The sum over the wave, the sum over the lanes up to this one, and the next lane's value.
HC_KERNEL void cross_lanes(u32* values) {
  u32* own = values + 3 * hc::thread_x();
  const u32 value = *own;
#ifdef __OPTIMIZE__  // LLVM cannot compile these two, which use DPP, for RDNA at -O0.
  own[0] = __ockl_wfred_add_u32(value);
  own[1] = __ockl_wfscan_add_u32(value, true);
#else
  own[0] = own[1] = 0;
  for (u32 lane = 0; lane < __builtin_amdgcn_wavefrontsize(); ++lane) {
    const u32 other = __builtin_amdgcn_readlane(value, lane);
    own[0] += other;
    own[1] += lane <= hc::thread_x() ? other : 0;
  }
#endif
  own[2] = __builtin_amdgcn_ds_bpermute(4 * (__ockl_lane_u32() + 1), value);
}

HC_CALLED u32 fibonacci(u32 n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
HC_CALLED u32 square(u32 n) { return n * n; }

extern "C" {
__attribute__((constant)) u32 bias = 0;
__attribute__((device)) u32 total = 5;
__attribute__((device)) u32 (*functions[2])(u32) = {fibonacci, square};
}

HC_KERNEL void call() {
  const u32 value = functions[hc::thread_x() % 2](hc::thread_x()) + bias;
  __hip_atomic_fetch_add(&total, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

// Answers each of 20 numbers that the host posts with the next.
HC_KERNEL void converse(u32* mailbox) {
  for (u32 number = 1; number < 40; number += 2) {
    while (__hip_atomic_load(mailbox, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_SYSTEM) != number) {
      __builtin_amdgcn_s_sleep(1);
    }
    __hip_atomic_store(mailbox, number + 1, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_SYSTEM);
  }
}
