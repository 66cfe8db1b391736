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
  // If not empty, a toolchain may lack it, and a certificate lists it under this name.
  std::string_view optional_as;
  // If not empty, the section of preambles.hip that a check puts before it.
  std::string_view preamble;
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

inline constexpr Header hip_bf16{
    .stem = "hip_bf16", .cuda_file = "cuda_bf16.h", .built_in = false, .optional_as = "bfloat16"};
inline constexpr Header hip_fp8{
    .stem = "hip_fp8", .cuda_file = "cuda_fp8.h", .built_in = false, .optional_as = "fp8"};
inline constexpr Header hip_fp6{.stem = "hip_fp6",
                                .cuda_file = "cuda_fp6.h",
                                .built_in = false,
                                .optional_as = "fp6",
                                .preamble = "standard library"};
inline constexpr Header hip_fp4{.stem = "hip_fp4",
                                .cuda_file = "cuda_fp4.h",
                                .built_in = false,
                                .optional_as = "fp4",
                                .preamble = "standard library"};
inline constexpr Header hip_ext_ocp{.stem = "hip_ext_ocp",
                                    .built_in = false,
                                    .amd_only = true,
                                    .optional_as = "hip_ext_ocp.h",
                                    .preamble = "standard library"};
inline constexpr Header hip_bfloat16{.stem = "hip_bfloat16", .amd_only = true};
inline constexpr Header hip_complex{"hip_complex", "cuComplex.h"};
inline constexpr Header hip_cooperative_groups{.stem = "hip_cooperative_groups",
                                               .cuda_file = "cooperative_groups.h",
                                               .preamble = "cooperative groups"};
inline constexpr Header hip_vector_types{"hip_vector_types", "vector_types.h"};
inline constexpr Header device_functions{"device_functions"};
inline constexpr Header math_functions{"math_functions"};

// A header set gives these to the compiler itself.
inline constexpr std::array core{&hip_runtime,   &hip_fp16,     &hip_math_constants,
                                 &hip_ldg,       &host_defines, &device_library_decls,
                                 &hip_gl_interop};

// A program finds these in an include folder.
inline constexpr std::array installed{
    &hip_bf16,         &hip_fp8,          &hip_fp6,       &hip_fp4,
    &hip_ext_ocp,      &hip_bfloat16,     &hip_complex,   &hip_cooperative_groups,
    &hip_vector_types, &device_functions, &math_functions};

}  // namespace header
}  // namespace hipconform
