// Evaluates expressions on the vector types. It reaches their lanes by name alone.
namespace hc {

template <class A, class B>
constexpr bool same = false;
template <class A>
constexpr bool same<A, A> = true;

template <class Integer>
HC_DEVICE u64 lane_bits(Integer value) {
  return u64(value);
}
HC_DEVICE u64 lane_bits(float value) { return bit_copy<u32>(value); }
HC_DEVICE u64 lane_bits(double value) { return bit_copy<u64>(value); }

template <class V, class T, int lanes>
HC_DEVICE V vector_of(const T* values) {
  V vector;
  vector.x = values[0];
  if constexpr (lanes > 1) vector.y = values[1];
  if constexpr (lanes > 2) vector.z = values[2];
  if constexpr (lanes > 3) vector.w = values[3];
  return vector;
}

template <int lanes, class V>
HC_DEVICE void store(const V& vector, VectorResult& result) {
  if constexpr (same<V, bool> || same<V, int>) {
    result.lanes[0] = vector;
  } else {
    result.lanes[0] = lane_bits(vector.x);
    if constexpr (lanes > 1) result.lanes[1] = lane_bits(vector.y);
    if constexpr (lanes > 2) result.lanes[2] = lane_bits(vector.z);
    if constexpr (lanes > 3) result.lanes[3] = lane_bits(vector.w);
  }
}

}  // namespace hc

// [kernel]
HC_KERNEL void $NAME$(const hc::VectorCase* cases, hc::VectorResult* results, hc::u32 per_form) {
  const hc::u32 i =
      hc::block_y() * per_form + hc::block_x() * hc::vector_block_threads + hc::thread_x();
  const hc::VectorCase& own = cases[i];
  hc::VectorResult& result = results[i];
  switch (hc::block_y()) { $FORMS$; }
  /* fault */
}

// [form]
case $NUMBER$: {
  using V = $VECTOR$;
  using T = $ELEMENT$;
  T x[4], y[4];
  for (int k = 0; k < $LANES$; ++k) {
    x[k] = hc::bit_copy<T>(own.a[k]);
    y[k] = hc::bit_copy<T>(own.b[k]);
  }
  V a = hc::vector_of<V, T, $LANES$>(x), b = hc::vector_of<V, T, $LANES$>(y);
  result.has_right_type = hc::same<decltype($EXPRESSION$), $RESULT$>;
  hc::store<$LANES$>($EXPRESSION$, result);
  break;
}
