// The kernels for one atomic function. `Subject` is the section of that name below.
namespace hc {

template <u32 bytes>
struct UnsignedOf;
template <>
struct UnsignedOf<2> {
  using Type = u16;
};
template <>
struct UnsignedOf<4> {
  using Type = u32;
};
template <>
struct UnsignedOf<8> {
  using Type = u64;
};
template <class T>
using BitsOf = typename UnsignedOf<sizeof(T)>::Type;

// The words are set and read as another type than the function takes.
HC_DEVICE void keep_order() { asm volatile("" ::: "memory"); }

template <class T>
HC_DEVICE T* without_address_space(T* pointer) {
#if HC_AMD
  asm volatile("" : "+v"(pointer));
#else
  asm volatile("" : "+l"(pointer));
#endif
  return pointer;
}

template <class Subject>
HC_DEVICE u64 call_on(typename Subject::T* address, u64 operand, u64 expected) {
  using T = typename Subject::T;
  return bit_copy<BitsOf<T>>(Subject::call(address, bit_copy<T>(operand), bit_copy<T>(expected)));
}

template <class Subject>
HC_DEVICE void each_form(u64* words, const AtomicCase& own, u64* returned) {
  const auto location = [&](AtomicForm form) {
    return reinterpret_cast<typename Subject::T*>(words + form) + own.element;
  };
  returned[result_used] = call_on<Subject>(location(result_used), own.operand, own.expected);
  call_on<Subject>(location(result_unused), own.operand, own.expected);
  returned[address_space_unknown] = call_on<Subject>(
      without_address_space(location(address_space_unknown)), own.operand, own.expected);
}

template <class Subject, bool in_shared>
HC_DEVICE void values(u64* words, const AtomicCase* cases, u64* returned) {
  const u32 i = block_x() * atomic_block_threads + thread_x();
  words += i * atomic_forms;
  if constexpr (in_shared) {
    __attribute__((shared)) u64 all[atomic_block_threads * atomic_forms];
    u64* const own = all + thread_x() * atomic_forms;
    for (u32 form = 0; form < atomic_forms; ++form) own[form] = words[form];
    __syncthreads();
    each_form<Subject>(own, cases[i], returned + i * atomic_forms);
    __syncthreads();
    for (u32 form = 0; form < atomic_forms; ++form) words[form] = own[form];
  } else {
    each_form<Subject>(words, cases[i], returned + i * atomic_forms);
  }
}

// All lanes have the same address, so a compiler may combine their operations. Each block starts
// at another cell, so that neighbours are updated at the same time.
template <class Subject>
HC_DEVICE void take_part(u64* cells, u64 operand, u64* returned, const Contest& contest) {
  if (thread_x() % contest.stride != 0) return;
#pragma unroll 1
  for (u32 turn = 0; turn < contended_cells; ++turn) {
    const u32 cell = (turn + block_x() % 2) % contended_cells;
    returned[cell] = call_on<Subject>(reinterpret_cast<typename Subject::T*>(cells) + cell, operand,
                                      contest.expected);
  }
}

template <class Subject, bool in_shared>
HC_DEVICE void contend(u64* cells, const u64* operands, u64* returned, const Contest& contest) {
  const u32 i = (block_x() * contest.block_threads + thread_x()) / contest.stride;
  const u64 operand = operands[i];
  if constexpr (in_shared) {
    __attribute__((shared)) u64 own[contended_cells];
    if (thread_x() < contended_cells) own[thread_x()] = cells[thread_x()];
    __syncthreads();
    take_part<Subject>(own, operand, returned + i * contended_cells, contest);
    __syncthreads();
    if (thread_x() < contended_cells) cells[thread_x()] = own[thread_x()];
  } else {
    take_part<Subject>(cells, operand, returned + i * contended_cells, contest);
  }
}

// The control: an addition that is not atomic.
struct PlainAddition {
  using T = u64;
  static HC_DEVICE T call(volatile T* address, T operand, T) {
    const T old = *address;
    *address = old + operand;
    return old;
  }
};

// For a mutant: the function's own arithmetic, between a plain load and a plain store.
template <class T, class Function>
HC_DEVICE T without_atomicity(T* address, Function function) {
  __attribute__((shared)) u64 copies[1024];
  volatile auto& copy = reinterpret_cast<volatile BitsOf<T>&>(copies[thread_x()]);
  volatile auto& original = reinterpret_cast<volatile BitsOf<T>&>(*address);
  copy = original;
  keep_order();
  const T old = function(reinterpret_cast<T*>(&copies[thread_x()]));
  keep_order();
  original = copy;
  return old;
}

}  // namespace hc

#if HC_AMD
#define HC_ANY_BLOCK_SIZE
#else
#define HC_ANY_BLOCK_SIZE __launch_bounds__(1024)
#endif

// [subject]
struct $NAME$_subject {
  using T = $TYPE$;
  static HC_DEVICE T call(T* location, T operand, T expected) {
    const auto function = [&](T* address) -> T { return $CALL$; };
    /* fault */
    return function(location);
  }
};

HC_KERNEL void $NAME$_values(hc::u64* words, const hc::AtomicCase* cases, hc::u64* returned) {
  hc::values<$NAME$_subject, $IN_SHARED$>(words, cases, returned);
}

// [contest]
HC_KERNEL void HC_ANY_BLOCK_SIZE $NAME$_contest(hc::u64* cells, const hc::u64* operands,
                                                hc::u64* returned, hc::Contest contest) {
  hc::contend<$SUBJECT$, $IN_SHARED$>(cells, operands, returned, contest);
}
