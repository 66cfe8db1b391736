#pragma once

#include <cstring>
#include <vector>

#include "suites/harness/device/device.hpp"

namespace hipconform {

// An array that a kernel can use. If `on_host`, it lies in pinned memory, and the CPU can use it at
// the same time.
template <class T>
class SharedBuffer {
 public:
  SharedBuffer(Device& device, std::size_t count, std::uint8_t byte, bool on_host)
      : SharedBuffer(device, count, on_host) {
    if (on_host) {
      std::memset(memory_.host, byte, count * sizeof(T));
    } else {
      device.fill(memory_.device, byte, count * sizeof(T));
    }
  }
  SharedBuffer(Device& device, const std::vector<T>& values, bool on_host)
      : SharedBuffer(device, values.size(), on_host) {
    if (on_host) {
      std::memcpy(memory_.host, values.data(), count_ * sizeof(T));
    } else {
      device.upload(memory_.device, std::as_bytes(std::span(values)));
    }
  }
  ~SharedBuffer() {
    if (memory_.host != nullptr) {
      device_.release_host(memory_);
    } else {
      device_.release(memory_.device);
    }
  }
  SharedBuffer(const SharedBuffer&) = delete;
  SharedBuffer& operator=(const SharedBuffer&) = delete;

  DeviceAddress address() const { return memory_.device; }
  T* host() const { return static_cast<T*>(memory_.host); }  // Null unless it is on the host.

  std::vector<T> read() const {
    if (host() != nullptr) return std::vector<T>(host(), host() + count_);
    std::vector<T> values(count_);
    device_.download(std::as_writable_bytes(std::span(values)), memory_.device);
    return values;
  }

 private:
  SharedBuffer(Device& device, std::size_t count, bool on_host)
      : device_(device),
        count_(count),
        memory_(on_host ? device.allocate_host(count * sizeof(T))
                        : HostMemory{.device = device.allocate(count * sizeof(T))}) {}

  Device& device_;
  std::size_t count_;
  HostMemory memory_;
};

}  // namespace hipconform
