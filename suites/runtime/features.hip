// What the feature macros say, and a use of each feature.
namespace rig {

// Which operations a type is asked for.
struct Adds {};
struct Exchanges {};
struct Integer {};
struct Integer32 {};
struct Counter {};

template <class T>
HC_DEVICE T apply(Adds, Atomic, T* cell, T value, T) {
  return atomicAdd(cell, value);
}

template <class T>
HC_DEVICE T apply(Exchanges, Atomic, T* cell, T value, T) {
  return atomicExch(cell, value);
}

template <class T>
HC_DEVICE T apply(Integer, Atomic operation, T* cell, T value, T initial) {
  switch (operation) {
    case Atomic::add: return atomicAdd(cell, value);
    case Atomic::exch: return atomicExch(cell, value);
    case Atomic::cas: return atomicCAS(cell, initial, value);
    case Atomic::min: return atomicMin(cell, value);
    case Atomic::max: return atomicMax(cell, value);
    case Atomic::and_: return atomicAnd(cell, value);
    case Atomic::or_: return atomicOr(cell, value);
    default: return atomicXor(cell, value);
  }
}

template <class T>
HC_DEVICE T apply(Integer32, Atomic operation, T* cell, T value, T initial) {
  if (operation == Atomic::sub) return atomicSub(cell, value);
  return apply(Integer(), operation, cell, value, initial);
}

template <class T>
HC_DEVICE T apply(Counter, Atomic operation, T* cell, T value, T initial) {
  if (operation == Atomic::inc) return atomicInc(cell, value);
  if (operation == Atomic::dec) return atomicDec(cell, value);
  return apply(Integer32(), operation, cell, value, initial);
}

// Every thread applies the operation once, to the same cell.
template <class Operations, class T>
HC_DEVICE void contend(const AtomicLaunch& launch, T* cell) {
  const u32 index = block_x() * 64 + thread_x();
  const T returned = apply(Operations(), launch.operation, cell,
                           bit_copy<T>(launch.operands[index]), bit_copy<T>(launch.initial));
  *reinterpret_cast<T*>(launch.returned + index) = returned;
}

template <class Operations, class T>
HC_DEVICE void contend_in_global(const AtomicLaunch& launch) {
  contend<Operations>(launch, reinterpret_cast<T*>(launch.cell));
}

template <class Operations, class T>
HC_DEVICE void contend_in_shared(const AtomicLaunch& launch) {
  HC_SHARED T cell;
  if (thread_x() == 0) cell = bit_copy<T>(launch.initial);
  barrier();
  contend<Operations>(launch, &cell);
  barrier();
  if (thread_x() == 0) *reinterpret_cast<T*>(launch.cell) = cell;
}

}  // namespace rig

// [claim]
HC_KERNEL void hc_claim_$SUBJECT$(hc::Claim* claim) {
#if !defined($SUBJECT$)
  claim->defined = 0;
#elif $SUBJECT$
  *claim = {1, 1, hc::u64($SUBJECT$)};
#else
  *claim = {1, 0, hc::u64($SUBJECT$)};
#endif
}

// [atomic]
HC_KERNEL void $NAME$(hc::AtomicLaunch launch) {
  rig::contend_in_$SPACE$<rig::$OPERATIONS$, $ELEMENT$>(launch);
}

// [doubles]
HC_KERNEL void hc_doubles(rig::Io io) {
  // Between 1 and 2, with all 52 bits of fraction in use.
  const double a = hc::bit_copy<double>(io.input() >> 12 | 0x3ff0000000000000);
  const double b = hc::bit_copy<double>(io.input() << 12 >> 12 | 0x3ff0000000000000);
  io.put(hc::bit_copy<hc::u64>(a + b), hc::bit_copy<hc::u64>(a * b), sizeof(double));
}

// [vote]
HC_KERNEL void hc_vote(rig::Io io) {
  const bool last = io.lane() == io.wave_size - 1, every = io.lane() < io.wave_size;
#if defined(HC_AMD)
  io.put(__any(last) != 0, __any(!every) != 0, __all(!last) != 0, __all(every) != 0);
#else
  io.put(__any_sync(~0u, last) != 0, __any_sync(~0u, !every) != 0, __all_sync(~0u, !last) != 0,
         __all_sync(~0u, every) != 0);
#endif
}

// [ballot]
HC_KERNEL void hc_ballot(rig::Io io) {
#if defined(HC_AMD)
  io.put(__ballot(io.input() & 1));
#else
  io.put(__ballot_sync(~0u, io.input() & 1));
#endif
}

// [shuffle]
HC_KERNEL void hc_shuffle(rig::Io io) {
  const unsigned value = unsigned(io.input());
  const int source = int(io.input() >> 32) & (io.wave_size - 1);
#if defined(HC_AMD)
  io.put(__shfl(value, source));
#else
  io.put(__shfl_sync(~0u, value, source));
#endif
}

// [funnel_shift]
HC_KERNEL void hc_funnel_shift(rig::Io io) {
  const unsigned low = unsigned(io.input()), high = unsigned(io.input() >> 32);
  io.put(__funnelshift_l(low, high, hc::thread_x()), __funnelshift_r(low, high, hc::thread_x()));
}

// [system_fence]
// A thread publishes its input, and reads back that of a thread in another wave.
HC_KERNEL void hc_system_fence(rig::Io io) {
  volatile hc::u64* const published = io.outputs + hc::block_x() * io.threads;
  published[hc::thread_x()] = io.input();
  __threadfence_system();
  rig::barrier();
  const hc::u64 seen = published[io.threads - 1 - hc::thread_x()];
  rig::barrier();
  io.put(seen);
}

// [counting_barriers]
HC_KERNEL void hc_counting_barriers(rig::Io io) {
  const bool last = hc::thread_x() == io.threads - 1, every = hc::thread_x() < io.threads;
  const int count = __syncthreads_count(io.input() & 1);
  const bool any_last = __syncthreads_or(last), any_none = __syncthreads_or(!every);
  const bool all_but_last = __syncthreads_and(!last), all = __syncthreads_and(every);
  io.put(count, any_last, any_none, all_but_last, all);
}
