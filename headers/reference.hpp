#pragma once

#include <span>

#include "reports/io/embedded.hpp"

namespace hipconform {

// The files of headers/include, each named as #include names it: "hip/hip_fp16.h".
std::span<const EmbeddedFile> reference_headers();

}  // namespace hipconform
