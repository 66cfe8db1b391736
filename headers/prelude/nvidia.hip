// What harness code needs on NVIDIA targets, and the HIP names that HIP's NVIDIA platform maps onto
// CUDA. Every program starts with this.
#define HC_NVIDIA 1
#define HC_DEVICE __device__ __forceinline__
#define HC_KERNEL extern "C" __global__
#define HC_SWEEP_LOOP _Pragma("unroll 4")

namespace hc {

using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned int;
using u64 = unsigned long long;

// For structures that the host shares, where it is an address.
template <class T>
using Pointer = T*;

HC_DEVICE u32 thread_x() { return threadIdx.x; }
HC_DEVICE u32 thread_y() { return threadIdx.y; }
HC_DEVICE u32 thread_z() { return threadIdx.z; }
HC_DEVICE u32 block_x() { return blockIdx.x; }
HC_DEVICE u32 block_y() { return blockIdx.y; }
HC_DEVICE u32 block_z() { return blockIdx.z; }

// Where this warp runs now: its SM, and which of that SM's four schedulers.
HC_DEVICE u32 unit_id() {
  u32 id;
  asm volatile("mov.u32 %0, %%smid;" : "=r"(id));
  return id;
}
HC_DEVICE u32 simd_id() {
  u32 slot;
  asm volatile("mov.u32 %0, %%warpid;" : "=r"(slot));
  return slot % 4;
}

// The first sizeof(To) bytes of `from`, with no conversion operator involved.
template <class To, class From>
HC_DEVICE To bit_copy(const From& from) {
  static_assert(sizeof(To) <= sizeof(From), "a type has the wrong size");
  To to;
  memcpy(&to, &from, sizeof(To));
  return to;
}

}  // namespace hc

// On this platform a shuffle with no mask is the _sync form with every lane named.
#define __shfl(...) __shfl_sync(0xffffffff, __VA_ARGS__)
#define __shfl_up(...) __shfl_up_sync(0xffffffff, __VA_ARGS__)
#define __shfl_down(...) __shfl_down_sync(0xffffffff, __VA_ARGS__)
#define __shfl_xor(...) __shfl_xor_sync(0xffffffff, __VA_ARGS__)
