#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <type_traits>
#include <vector>

#include "suites/harness/device/device.hpp"

namespace hipconform {

// What fresh device memory holds, so that a result that was never written cannot look right.
inline constexpr std::uint8_t poison_byte = 0xa5;
inline constexpr std::uint32_t poison_word = poison_byte * 0x01010101U;

// An array in device memory.
template <class T>
  requires std::is_trivially_copyable_v<T>
class Buffer {
 public:
  Buffer(Device& device, std::size_t count, std::uint8_t byte = poison_byte)
      : device_(device), count_(count) {
    fill(byte);
  }
  Buffer(Device& device, const std::vector<T>& values) : device_(device), count_(values.size()) {
    write(values);
  }
  ~Buffer() { device_.release(address_); }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;

  DeviceAddress address() const { return address_; }
  std::size_t size() const { return count_; }

  void fill(std::uint8_t byte) { device_.fill(address_, byte, count_ * sizeof(T)); }
  void write(std::span<const T> values) { device_.upload(address_, std::as_bytes(values)); }
  std::vector<T> read() const {
    std::vector<T> values(count_);
    device_.download(std::as_writable_bytes(std::span(values)), address_);
    return values;
  }

 private:
  Device& device_;
  std::size_t count_;
  DeviceAddress address_ = device_.allocate(std::max<std::size_t>(count_, 1) * sizeof(T));
};

// Launches a kernel. Pass a buffer by its address().
template <class... Arguments>
  requires(std::is_trivially_copyable_v<Arguments> && ...)
void start_kernel(Device& device, KernelHandle kernel, const LaunchShape& shape,
                  const Arguments&... arguments) {
  const std::array<KernelArgument, sizeof...(Arguments)> bytes{
      std::as_bytes(std::span(&arguments, 1))...};
  device.launch(kernel, shape, bytes);
}

// Launches a kernel and waits for it. Each wait gives the GPU to another worker, so a procedure
// with many small launches starts them all first.
template <class... Arguments>
void run_kernel(Device& device, KernelHandle kernel, const LaunchShape& shape,
                const Arguments&... arguments) {
  start_kernel(device, kernel, shape, arguments...);
  device.synchronise();
}

}  // namespace hipconform
