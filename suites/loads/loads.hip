// Loads through one overload, and hands back each component widened to 64 bits by its own type.
namespace loads {

using namespace hc;

template <class A, class B>
constexpr bool same = false;
template <class A>
constexpr bool same<A, A> = true;

template <class Integer>
HC_DEVICE u64 widened(Integer value) {
  return static_cast<u64>(value);
}
HC_DEVICE u64 widened(__half value) { return bit_copy<u16>(value); }
HC_DEVICE u64 widened(float value) { return bit_copy<u32>(value); }
HC_DEVICE u64 widened(double value) { return bit_copy<u64>(value); }

template <u32 count>
struct Components {};

template <class T>
HC_DEVICE void put(Components<1>, u64* to, const T& value) {
  to[0] = widened(value);
}
template <class T>
HC_DEVICE void put(Components<2>, u64* to, const T& value) {
  to[0] = widened(value.x);
  to[1] = widened(value.y);
}
HC_DEVICE void put(Components<2>, u64* to, const __half2& value) {
  to[0] = bit_copy<u32>(value) & 0xffff;
  to[1] = bit_copy<u32>(value) >> 16;
}
template <class T>
HC_DEVICE void put(Components<4>, u64* to, const T& value) {
  put(Components<2>(), to, value);
  to[2] = widened(value.z);
  to[3] = widened(value.w);
}

template <u32 count, class T, class Load>
HC_DEVICE void load_all(Load load, const T* data, u64* by_thread, u64* by_block, LoadTypes* types) {
  const u32 index = block_x() * load_block_threads + thread_x();
  // In every other block the lanes take turns, so that the load runs under divergence too.
  const u32 turns = block_x() % 2 == 0 ? 1 : 3;
  for (u32 turn = 0; turn < turns; ++turn) {
    if (thread_x() % turns == turn)
      put(Components<count>(), by_thread + index * count, load(data + index));
  }
  if (thread_x() != 0) return;

  // An address that is the same in every lane takes scalar instructions on AMD, and neighbouring
  // loads may be merged into one that is wider than their alignment.
  const T* const middle = data + block_x() + 1;
  u64* const three = by_block + block_x() * 3 * count;
  put(Components<count>(), three, load(middle - 1));
  put(Components<count>(), three + count, load(middle));
  put(Components<count>(), three + 2 * count, load(middle + 1));
  if (index != 0) return;

  *types = {sizeof(T), same<decltype(load(data)), T>, same<decltype(load(const_cast<T*>(data))), T>,
            static_cast<char>(-1) < 0};
}

}  // namespace loads

// [load]
struct $NAME$_call {
  template <class T>
  HC_DEVICE auto operator()(T* address) const {
    return $FUNCTION$(address);
  }
};

HC_KERNEL void $NAME$(const $ELEMENT$* __restrict__ data, hc::u64* __restrict__ by_thread,
                      hc::u64* __restrict__ by_block, hc::LoadTypes* __restrict__ types) {
  loads::load_all<$COMPONENTS$>($NAME$_call(), data, by_thread, by_block, types);
}
