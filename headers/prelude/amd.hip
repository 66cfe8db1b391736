// What harness code needs on AMD targets, on compiler builtins alone: no header under test has a
// part in it. Every program starts with this.
#define HC_AMD 1
#define HC_DEVICE __attribute__((device, always_inline)) inline
#define HC_KERNEL extern "C" __attribute__((global))
// Unrolling would let the compiler fuse neighbouring cases into one packed instruction.
#define HC_SWEEP_LOOP _Pragma("clang loop unroll(disable) vectorize(disable) interleave(disable)")

namespace hc {

using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned int;
using u64 = unsigned long long;

HC_DEVICE u32 thread_x() { return __builtin_amdgcn_workitem_id_x(); }
HC_DEVICE u32 block_x() { return __builtin_amdgcn_workgroup_id_x(); }
HC_DEVICE u32 block_y() { return __builtin_amdgcn_workgroup_id_y(); }

// The first sizeof(To) bytes of `from`, with no conversion operator involved.
template <class To, class From>
HC_DEVICE To bit_copy(const From& from) {
  static_assert(sizeof(To) <= sizeof(From), "a type has the wrong size");
  To to;
  __builtin_memcpy(static_cast<void*>(&to), static_cast<const void*>(&from), sizeof(To));
  return to;
}

}  // namespace hc
