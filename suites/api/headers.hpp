#pragma once

#include <array>
#include <string_view>

namespace hipconform {

// One of HIP's headers.
struct Header {
  std::string_view stem;       // The file is hip/<stem>.h.
  std::string_view cuda_file;  // Its counterpart that NVRTC can include, if CUDA has one.
  // Why a vendor's copy cannot be included under hipRTC, if it cannot.
  std::string_view not_for_hiprtc;
  bool built_in = true;   // hipRTC gives it to every kernel.
  bool amd_only = false;  // CUDA has none of its names.
};

namespace header {

inline constexpr std::string_view internal =
    "it is internal to the vendor's tree, and hipRTC's built-in header already holds it";

inline constexpr Header hip_runtime{"hip_runtime", "cuda_runtime.h",
                                    "hipRTC's built-in header takes its place"};
inline constexpr Header hip_fp16{"hip_fp16", "cuda_fp16.h"};
inline constexpr Header hip_math_constants{"hip_math_constants", "math_constants.h"};
inline constexpr Header hip_ldg{.stem = "hip_ldg", .not_for_hiprtc = internal};
inline constexpr Header host_defines{.stem = "host_defines", .not_for_hiprtc = internal};
inline constexpr Header device_library_decls{
    .stem = "device_library_decls", .not_for_hiprtc = internal, .amd_only = true};
inline constexpr Header hip_gl_interop{
    .stem = "hip_gl_interop",
    .not_for_hiprtc = "it declares host functions and is not meant for hipRTC",
    .built_in = false};

inline constexpr std::array all{&hip_runtime,   &hip_fp16,     &hip_math_constants,
                                &hip_ldg,       &host_defines, &device_library_decls,
                                &hip_gl_interop};

}  // namespace header
}  // namespace hipconform
