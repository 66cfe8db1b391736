// __to_local and __local_to_generic, in the form in which the headers still have them. Of each
// group of overloads, the first that compiles is chosen. The successor of both is a cast.
namespace hc::legacy {

using LocalPointer = __attribute__((address_space(3))) void*;

struct Third {};
struct Second : Third {};
struct First : Second {};

template <class Offset>
HC_DEVICE auto to_local(Offset offset, LegacyForm& form, First) -> decltype(__to_local(offset)) {
  form = LegacyForm::as_listed;
  return __to_local(offset);
}

HC_DEVICE LocalPointer to_local(u32 offset, LegacyForm& form, Third) {
  form = LegacyForm::by_cast;
  return (LocalPointer)u64(offset);
}

template <class Pointer>
HC_DEVICE auto to_generic(Pointer pointer, LegacyForm& form, First)
    -> decltype(__local_to_generic(pointer)) {
  form = LegacyForm::as_listed;
  return __local_to_generic(pointer);
}

template <class Pointer, class Generic = void*>
HC_DEVICE auto to_generic(Pointer pointer, LegacyForm& form, Second)
    -> decltype(__local_to_generic((Generic)pointer)) {
  form = LegacyForm::with_generic_operand;
  return __local_to_generic((Generic)pointer);
}

HC_DEVICE void* to_generic(LocalPointer pointer, LegacyForm& form, Third) {
  form = LegacyForm::by_cast;
  return (void*)pointer;
}

HC_DEVICE void block_barrier() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

// Through a pointer that `convert` makes, each thread swaps a value into the cell that it is
// given. It reports what was there, and then what its own cell holds, read by the array's name.
template <class Convert>
HC_DEVICE void swap_through(const u32* targets, u32* records, Convert convert) {
  __attribute__((shared)) u32 cells[256];
  const u32 thread = thread_x();
  cells[thread] = 0x10000 + thread;
  block_barrier();
  volatile u32* cell = (u32*)convert((LocalPointer)&cells[targets[thread]]);
  records[2 * thread] = *cell;
  *cell = 0x20000 + thread;
  block_barrier();
  records[2 * thread + 1] = cells[thread];
}

}  // namespace hc::legacy

HC_KERNEL void hc__to_local(const hc::u32* targets, hc::u32* records, hc::LegacyForm* form) {
  using namespace hc::legacy;
  swap_through(targets, records, [form](LocalPointer pointer) {
    return (void*)to_local(hc::u32(hc::u64(pointer)), *form, First{});
  });
}

HC_KERNEL void hc__local_to_generic(const hc::u32* targets, hc::u32* records,
                                    hc::LegacyForm* form) {
  using namespace hc::legacy;
  swap_through(targets, records,
               [form](LocalPointer pointer) { return to_generic(pointer, *form, First{}); });
}
