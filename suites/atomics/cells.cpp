#include <cstring>

#include "suites/atomics/subject.hpp"

namespace hipconform::atomics {

Cells::Cells(Device& device, Memory memory, const std::vector<Bits>& words)
    : device_(device), count_(words.size()) {
  const std::span bytes = std::as_bytes(std::span(words));
  if (memory == Memory::host) {
    memory_ = device.allocate_host(bytes.size());
    std::memcpy(memory_.host, bytes.data(), bytes.size());
  } else {
    memory_.device = device.allocate(bytes.size());
    device.upload(memory_.device, bytes);
  }
}

Cells::~Cells() {
  if (memory_.host != nullptr) {
    device_.release_host(memory_);
  } else {
    device_.release(memory_.device);
  }
}

std::vector<Bits> Cells::read() const {
  std::vector<Bits> words(count_);
  const std::span bytes = std::as_writable_bytes(std::span(words));
  if (memory_.host != nullptr) {
    std::memcpy(bytes.data(), memory_.host, bytes.size());
  } else {
    device_.download(bytes, memory_.device);
  }
  return words;
}

}  // namespace hipconform::atomics
