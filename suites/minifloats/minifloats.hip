// Device code of the suites of the small floating-point formats.

// [OCP]
// ROCm 6.2 has the FNUZ formats alone, and neither of these macros.
#if defined(HC_NVIDIA) || HIP_FP8_TYPE_OCP
constexpr bool hc_device_has_OCP = true;
#else
constexpr bool hc_device_has_OCP = false;
#endif

// [FNUZ]
#if !defined(HIP_FP8_TYPE_FNUZ) || HIP_FP8_TYPE_FNUZ
constexpr bool hc_device_has_FNUZ = true;
#else
constexpr bool hc_device_has_FNUZ = false;
#endif

// [support]
namespace hc {

// HIP's types of six and four bits convert to the raw 16-bit types, and CUDA's to the others.
template <class To, class Raw, class From>
HC_DEVICE To converted(From from) {
#if HC_AMD
  return To(from.operator Raw());
#else
  return from.operator To();
#endif
}

}  // namespace hc
