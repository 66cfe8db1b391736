// What the suite's kernels stand on. None of it uses a name under test.
namespace rig {

using namespace hc;

template <class A, class B>
constexpr bool same = false;
template <class A>
constexpr bool same<A, A> = true;

struct Io : ExerciseLaunch {
  HC_DEVICE u32 index() const { return block_x() * threads + thread_x(); }
  HC_DEVICE u32 lane() const { return thread_x() & (wave_size - 1); }
  HC_DEVICE u64 input() const { return inputs[index()]; }

  // Puts out the thread's list of values.
  template <class... Value>
  HC_DEVICE void put(Value... value) const {
    const u64 list[] = {static_cast<u64>(value)...};
    for (u32 at = 0; at < sizeof...(Value); ++at) {
      if (at < values) outputs[index() * values + at] = list[at];
    }
  }
};

#if defined(HC_AMD)

HC_DEVICE void barrier() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
HC_DEVICE u32 hardware_lane() {
  return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0));
}
HC_DEVICE bool is_shared(const void* pointer) {
  return __builtin_amdgcn_is_shared((const __attribute__((address_space(0))) void*)pointer);
}
#define HC_ANY_REGISTER "+v"
#define HC_SHARED __attribute__((shared))

#else

HC_DEVICE void barrier() { asm volatile("bar.sync 0;" ::: "memory"); }
HC_DEVICE u32 hardware_lane() {
  u32 lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  return lane;
}
HC_DEVICE bool is_shared(const void* pointer) { return __isShared(pointer); }
#define HC_ANY_REGISTER "+l"
#define HC_SHARED __shared__

#endif

// Hidden from the compiler, which would otherwise answer from the declaration.
HC_DEVICE u64 address_of(const void* pointer) {
  u64 address = reinterpret_cast<u64>(pointer);
  asm volatile("" : HC_ANY_REGISTER(address));
  return address;
}

}  // namespace rig
