#pragma once

// A structure that the host and the device share is defined once, in a file named *_layout.h. The
// host includes that file after this one, and the device gets its text after the prelude. Both
// define these names.

#include <cstdint>

#include "suites/harness/device/device.hpp"

#define HC_DEVICE inline

namespace hc {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

template <class T>
using Pointer = hipconform::DeviceAddress;

}  // namespace hc
