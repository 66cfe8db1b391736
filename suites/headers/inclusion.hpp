#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "suites/check/platform.hpp"

namespace hipconform {

// A header of the API surface.
struct ApiHeader {
  std::string_view stem;       // The file is hip/<stem>.h.
  std::string_view cuda_file;  // Its counterpart, if CUDA has one.
  // Why a vendor's copy cannot be included under hipRTC, if it cannot.
  std::string_view not_for_hiprtc;
  bool given_to_every_kernel = true;
};

inline constexpr std::string_view internal_header =
    "it is internal to the vendor's tree, and hipRTC's built-in header already holds it";

inline constexpr std::array<ApiHeader, 7> api_headers{{
    {"hip_runtime", "cuda_runtime.h", "hipRTC's built-in header takes its place"},
    {"hip_fp16", "cuda_fp16.h", ""},
    {"hip_math_constants", "math_constants.h", ""},
    {"hip_ldg", "", internal_header},
    {"host_defines", "", internal_header},
    {"device_library_decls", "", internal_header},
    {"hip_gl_interop", "", "it declares host functions and is not meant for hipRTC", false},
}};

const ApiHeader& api_header(std::string_view stem);

// Why a program cannot include `header` from the set under test, if it cannot.
std::optional<std::string> why_not_includable(const ApiHeader& header, const Platform& platform);

std::string include_line(const ApiHeader& header, const Platform& platform);

}  // namespace hipconform
