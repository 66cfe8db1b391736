#pragma once

#include <memory>

#include "runner/gpu/gpu_runtime.hpp"
#include "suites/harness/device/device.hpp"

namespace hipconform {

// An AMD or NVIDIA GPU. Use it on the thread that opened it.
std::unique_ptr<Device> open_gpu(const GpuRuntime& runtime, int index);

}  // namespace hipconform
