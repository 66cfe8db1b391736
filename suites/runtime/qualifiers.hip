// Each qualifier at work.
#define HC_MIXED(x) (((x) ^ (x) >> 29) * 0x9e3779b97f4a7c15ull)

// [__host__]
__host__ __device__ inline hc::u64 hc_on_both_sides(hc::u64 x) { return HC_MIXED(x); }
#if defined(HC_AMD)
// NVRTC takes no host code.
inline hc::u64 hc_host_caller(hc::u64 x) { return hc_on_both_sides(x); }
#endif

HC_KERNEL void hc_host(rig::Io io) { io.put(hc_on_both_sides(io.input())); }

// [call of a host function]
__host__ inline hc::u64 hc_host_only(hc::u64 x) { return HC_MIXED(x); }

HC_KERNEL void hc_host(rig::Io io) { io.put(hc_host_only(io.input())); }

// [__device__]
__device__ inline hc::u64 hc_device_only(hc::u64 x) { return HC_MIXED(x); }
#if defined(HC_AMD)
// This would be a redefinition if the one above were for the host too.
inline hc::u64 hc_device_only(hc::u64) { return 0; }
#endif

__device__ hc::u64 hc_device_table[4] = {11, 22, 33, 44};

HC_KERNEL void hc_device(rig::Io io) { io.put(hc_device_only(io.input())); }

HC_KERNEL void hc_device_table_read(rig::Io io) {
  io.put(hc_device_table[io.input() % 4], hc_device_table[2]);
}

HC_KERNEL void hc_device_table_write(hc::u64 value) { hc_device_table[hc::block_x()] += value; }

// [__constant__]
__constant__ hc::u64 hc_constant_table[4] = {11, 22, 33, 44};

HC_KERNEL void hc_constant_table_read(rig::Io io) {
  io.put(hc_constant_table[io.input() % 4], hc_constant_table[2]);
}

// [__global__]
extern "C" __global__ void hc_global(rig::Io io, signed char a, double b, short c, hc::Padded d,
                                     float e) {
  d.large += io.input();  // Each thread has its own copy.
  io.put(a, hc::bit_copy<hc::u64>(b), c, d.small, d.large, d.medium, hc::bit_copy<hc::u32>(e));
}

// [__shared__]
HC_KERNEL void hc_shared(rig::Io io) {
  __shared__ hc::u64 fixed[128];
  extern __shared__ hc::u64 hc_dynamic[];
  const hc::u32 self = hc::thread_x();
  fixed[self] = io.input();
  hc_dynamic[self] = ~io.input();
  rig::barrier();
  io.put(fixed[127 - self], hc_dynamic[(self + 65) % 128], rig::is_shared(fixed),
         rig::is_shared(hc_dynamic));
}

// [__noinline__]
static __device__ __noinline__ hc::u64 hc_noinline_callee(hc::u64 x) { return HC_MIXED(x); }

HC_KERNEL void hc_noinline(rig::Io io) { io.put(hc_noinline_callee(io.input())); }

// [__forceinline__]
static __device__ __forceinline__ hc::u64 hc_forceinline_callee(hc::u64 x) { return HC_MIXED(x); }

HC_KERNEL void hc_forceinline(rig::Io io) { io.put(hc_forceinline_callee(io.input())); }

// [__launch_bounds__]
HC_KERNEL void __launch_bounds__(64) hc_bounded_64(rig::Io io) { io.put(HC_MIXED(io.input())); }
HC_KERNEL void __launch_bounds__(2 * 48) hc_bounded_96(rig::Io io) { io.put(HC_MIXED(io.input())); }
HC_KERNEL void __launch_bounds__(256, 2) hc_bounded_256(rig::Io io) {
  io.put(HC_MIXED(io.input()));
}
HC_KERNEL void __launch_bounds__(1024) hc_bounded_1024(rig::Io io) { io.put(HC_MIXED(io.input())); }

// [aligned to some bytes]
struct __align__($BYTES$) hc_aligned_$BYTES$ {
  char first;
};
struct hc_holder_$BYTES$ {
  char first;
  hc_aligned_$BYTES$ second;
};

// Two of each, since one could be aligned by chance.
__device__ __align__($BYTES$)
char hc_first_$BYTES$[3];
__device__ __align__($BYTES$)
char hc_second_$BYTES$[3];

HC_KERNEL void hc_align_$BYTES$(rig::Io io) {
  HC_SHARED __align__($BYTES$) char shared[3];
  HC_SHARED __align__($BYTES$) char other_shared[3];
  __align__($BYTES$) char local[3];
  __align__($BYTES$) char other_local[3];
  using rig::address_of;
  io.put(alignof(hc_aligned_$BYTES$), sizeof(hc_aligned_$BYTES$), sizeof(hc_holder_$BYTES$),
         (address_of(hc_first_$BYTES$) | address_of(hc_second_$BYTES$)) % $BYTES$,
         (address_of(shared) | address_of(other_shared)) % $BYTES$,
         (address_of(local) | address_of(other_local)) % $BYTES$);
}
