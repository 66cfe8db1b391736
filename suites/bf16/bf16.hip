namespace hc {

template <class T>
constexpr bool is_bfloat16 = false;
template <>
constexpr bool is_bfloat16<__hip_bfloat16> = true;

}  // namespace hc
