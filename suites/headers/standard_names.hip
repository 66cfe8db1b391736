// Stands in for <stdint.h> and <type_traits>, which a machine that runs kernels need not have.
#if defined(__UINT64_TYPE__)
typedef __UINT32_TYPE__ uint32_t;
typedef __UINT64_TYPE__ uint64_t;
#endif

namespace std {
template <class T, T constant>
struct integral_constant {
  static constexpr T value = constant;
};
template <bool condition, class T = void>
struct enable_if {};
template <class T>
struct is_integral : integral_constant<bool, false> {};
template <class T>
struct is_floating_point : integral_constant<bool, false> {};
}  // namespace std
