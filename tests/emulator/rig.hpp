#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "runner/emulator/emulator.hpp"

namespace hipconform::test {

// That of the ROCm in HIP_CONFORM_TEST_ROCM.
const Comgr& comgr();

// Builds files of tests/emulator/kernels, after the prelude, with that ROCm's hipRTC.
std::string build_kernels(const std::string& arch, const std::vector<std::string>& files,
                          const std::vector<std::string>& options = {});

// The message of the std::runtime_error that `action` throws, or "" if it throws none.
std::string error_of(const std::function<void()>& action);

// An emulator with one module loaded.
struct Rig {
  Rig(const std::string& arch, std::string code_object)
      : device(make_emulator(comgr(), arch, 2)), module(device->load(std::move(code_object))) {}

  template <class T>
  DeviceAddress upload(const std::vector<T>& values) const {
    const DeviceAddress address = device->allocate(values.size() * sizeof(T));
    device->upload(address, std::as_bytes(std::span(values)));
    return address;
  }

  template <class T>
  std::vector<T> download(DeviceAddress address, std::size_t count) const {
    std::vector<T> values(count);
    device->download(std::as_writable_bytes(std::span(values)), address);
    return values;
  }

  template <class... Arguments>
  void launch(const std::string& kernel, const LaunchShape& shape,
              const Arguments&... values) const {
    const std::array<KernelArgument, sizeof...(values)> bytes = {
        std::as_bytes(std::span(&values, 1))...};
    device->launch(device->find_kernel(module, kernel), shape, bytes);
  }

  std::unique_ptr<Device> device;
  ModuleHandle module;
};

}  // namespace hipconform::test
