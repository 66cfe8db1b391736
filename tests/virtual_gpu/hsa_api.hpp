#pragma once

// The library builds with the HSA headers of any ROCm from 5.2 on, and serves later runtimes than
// that. So it defines for itself the few numbers and functions that came later.

#include <fmt/core.h>
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>

#include <cstring>
#include <string>
#include <string_view>

#include "runner/emulator/machine/types.hpp"

namespace hipconform::virtual_gpu {

using emulator::i64;
using emulator::u16;
using emulator::u32;
using emulator::u64;
using emulator::u8;

inline constexpr hsa_status_t success = HSA_STATUS_SUCCESS;

// Answers a query. HSA's documentation fixes the type for each attribute.
template <class T>
hsa_status_t answer(void* to, const T& value) {
  std::memcpy(to, &value, sizeof(T));
  return success;
}

inline hsa_status_t answer_text(void* to, const std::string& text) {
  std::memcpy(to, text.c_str(), text.size() + 1);
  return success;
}

inline void complain(std::string_view text) { fmt::print(stderr, "virtual GPU: {}\n", text); }

// For a query that the library cannot answer, so that it is not taken for HIP's fault.
inline hsa_status_t unknown_attribute(std::string_view of, int attribute) {
  complain(fmt::format("attribute {:#x} of {} is not known", attribute, of));
  return HSA_STATUS_ERROR_INVALID_ARGUMENT;
}

// The one instance of T. It is never destroyed, since HIP calls in from its own exit handlers.
template <class T>
T& the() {
  static T& instance = *new T;
  return instance;
}

}  // namespace hipconform::virtual_gpu
