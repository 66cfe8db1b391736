#pragma once

#include "suites/harness/device/device.hpp"

namespace hipconform {

// While one lives, an emulated device runs with its weak-memory model. Hardware always does.
class WeakMemory {
 public:
  WeakMemory(Device& device, std::uint64_t seed) : emulation_(device.emulation()) {
    if (emulation_ != nullptr) emulation_->begin_weak_memory(seed);
  }
  ~WeakMemory() {
    if (emulation_ != nullptr) emulation_->end_weak_memory();
  }
  WeakMemory(const WeakMemory&) = delete;
  WeakMemory& operator=(const WeakMemory&) = delete;

 private:
  Emulation* emulation_;
};

}  // namespace hipconform
