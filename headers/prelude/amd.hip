// What harness code needs on AMD targets, on compiler builtins alone: no header under test has a
// part in it. Every program starts with this.
#define HC_AMD 1
#define HC_DEVICE __attribute__((device, always_inline)) inline
#define HC_KERNEL extern "C" __attribute__((global))
// Unrolling would let the compiler fuse neighbouring cases into one packed instruction.
#define HC_SWEEP_LOOP _Pragma("clang loop unroll(disable) vectorize(disable) interleave(disable)")

// Relaxed atomics. Clang 18 brought the __scoped_atomic builtins, and ROCm 7.14 deprecates the
// __hip_atomic ones.
#if __has_builtin(__scoped_atomic_load_n)
#define HC_LOAD(from, scope) __scoped_atomic_load_n(from, __ATOMIC_RELAXED, scope)
#define HC_STORE(to, value, scope) __scoped_atomic_store_n(to, value, __ATOMIC_RELAXED, scope)
#define HC_FETCH_ADD(to, value, scope) __scoped_atomic_fetch_add(to, value, __ATOMIC_RELAXED, scope)
#define HC_WAVE_SCOPE __MEMORY_SCOPE_WVFRNT
#define HC_BLOCK_SCOPE __MEMORY_SCOPE_WRKGRP
#define HC_DEVICE_SCOPE __MEMORY_SCOPE_DEVICE
#define HC_SYSTEM_SCOPE __MEMORY_SCOPE_SYSTEM
#else
#define HC_LOAD(from, scope) __hip_atomic_load(from, __ATOMIC_RELAXED, scope)
#define HC_STORE(to, value, scope) __hip_atomic_store(to, value, __ATOMIC_RELAXED, scope)
#define HC_FETCH_ADD(to, value, scope) __hip_atomic_fetch_add(to, value, __ATOMIC_RELAXED, scope)
#define HC_WAVE_SCOPE __HIP_MEMORY_SCOPE_WAVEFRONT
#define HC_BLOCK_SCOPE __HIP_MEMORY_SCOPE_WORKGROUP
#define HC_DEVICE_SCOPE __HIP_MEMORY_SCOPE_AGENT
#define HC_SYSTEM_SCOPE __HIP_MEMORY_SCOPE_SYSTEM
#endif

namespace hc {

using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned int;
using u64 = unsigned long long;

// For structures that the host shares, where it is an address.
template <class T>
using Pointer = T*;

HC_DEVICE u32 thread_x() { return __builtin_amdgcn_workitem_id_x(); }
HC_DEVICE u32 thread_y() { return __builtin_amdgcn_workitem_id_y(); }
HC_DEVICE u32 thread_z() { return __builtin_amdgcn_workitem_id_z(); }
HC_DEVICE u32 block_x() { return __builtin_amdgcn_workgroup_id_x(); }
HC_DEVICE u32 block_y() { return __builtin_amdgcn_workgroup_id_y(); }
HC_DEVICE u32 block_z() { return __builtin_amdgcn_workgroup_id_z(); }

// A field of a hardware register.
template <u32 id, u32 offset, u32 width>
HC_DEVICE u32 hardware_field() {
  return __builtin_amdgcn_s_getreg((width - 1) << 11 | offset << 6 | id);
}

// Where this wave runs now: its compute unit, and which of that unit's four SIMDs. On RDNA a unit
// is a workgroup processor. From the lowest bit up, an id has the unit's number in its shader array
// (4 bits), the array (1), the shader engine (3) and the die (4).
#if defined(__GFX10__) || defined(__GFX11__) || defined(__GFX12__)
HC_DEVICE u32 unit_id() {
#ifdef __GFX10__
  constexpr u32 engine_mask = 3;
#else
  constexpr u32 engine_mask = 7;
#endif
  const u32 hw_id1 = hardware_field<23, 0, 32>();
  return (hw_id1 >> 10 & 15) | (hw_id1 >> 16 & 1) << 4 | (hw_id1 >> 18 & engine_mask) << 5;
}
HC_DEVICE u32 simd_id() { return hardware_field<23, 8, 2>(); }
#else
HC_DEVICE u32 unit_id() {
#if defined(__gfx908__) || defined(__gfx90a__)
  return hardware_field<4, 8, 8>();
#elif defined(__gfx942__) || defined(__gfx950__) || defined(__gfx9_4_generic__)
  return hardware_field<4, 8, 7>() | hardware_field<20, 0, 4>() << 8;
#else
  return hardware_field<4, 8, 7>();
#endif
}
HC_DEVICE u32 simd_id() { return hardware_field<4, 4, 2>(); }
#endif

// The first sizeof(To) bytes of `from`, with no conversion operator involved.
template <class To, class From>
HC_DEVICE To bit_copy(const From& from) {
  static_assert(sizeof(To) <= sizeof(From), "a type has the wrong size");
  To to;
  __builtin_memcpy(static_cast<void*>(&to), static_cast<const void*>(&from), sizeof(To));
  return to;
}

}  // namespace hc
