#pragma once

#include <cstring>
#include <optional>
#include <vector>

#include "suites/harness/device/buffer.hpp"

namespace hipconform {

// An array that a kernel can use. If `on_host`, it lies in pinned memory, and the CPU can use it at
// the same time. Otherwise it is a Buffer.
template <class T>
class SharedBuffer {
 public:
  SharedBuffer(Device& device, std::size_t count, std::uint8_t byte, bool on_host)
      : device_(device), count_(count) {
    if (on_host) {
      std::memset(pin(), byte, count * sizeof(T));
    } else {
      on_device_.emplace(device, count, byte);
    }
  }
  SharedBuffer(Device& device, const std::vector<T>& values, bool on_host)
      : device_(device), count_(values.size()) {
    if (on_host) {
      std::memcpy(pin(), values.data(), count_ * sizeof(T));
    } else {
      on_device_.emplace(device, values);
    }
  }
  ~SharedBuffer() {
    if (!on_device_) device_.release_host(pinned_);
  }
  SharedBuffer(const SharedBuffer&) = delete;
  SharedBuffer& operator=(const SharedBuffer&) = delete;

  DeviceAddress address() const { return on_device_ ? on_device_->address() : pinned_.device; }
  T* host() const { return static_cast<T*>(pinned_.host); }  // Null unless it is on the host.

  std::vector<T> read() const {
    return on_device_ ? on_device_->read() : std::vector<T>(host(), host() + count_);
  }

 private:
  void* pin() {
    pinned_ = device_.allocate_host(count_ * sizeof(T));
    return pinned_.host;
  }

  Device& device_;
  std::size_t count_;
  std::optional<Buffer<T>> on_device_;
  HostMemory pinned_{};
};

}  // namespace hipconform
