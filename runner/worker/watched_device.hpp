#pragma once

#include <functional>
#include <memory>

#include "suites/harness/device/device.hpp"

namespace hipconform {

// A device that reports each launch and each wait, which is how the supervisor tells slow from
// hung.
class WatchedDevice final : public Device {
 public:
  WatchedDevice(std::unique_ptr<Device> inner, std::function<void()> on_progress)
      : inner_(std::move(inner)), on_progress_(std::move(on_progress)) {}

  ModuleHandle load(std::string code) override { return inner_->load(std::move(code)); }
  void unload(ModuleHandle module) noexcept override { inner_->unload(module); }
  KernelHandle find_kernel(ModuleHandle module, const std::string& name) override {
    return inner_->find_kernel(module, name);
  }
  DeviceAddress find_variable(ModuleHandle module, const std::string& name) override {
    return inner_->find_variable(module, name);
  }
  DeviceAddress allocate(std::size_t bytes) override { return inner_->allocate(bytes); }
  void release(DeviceAddress address) noexcept override { inner_->release(address); }
  HostMemory allocate_host(std::size_t bytes) override { return inner_->allocate_host(bytes); }
  void release_host(HostMemory memory) noexcept override { inner_->release_host(memory); }
  void upload(DeviceAddress to, std::span<const std::byte> from) override {
    inner_->upload(to, from);
  }
  void download(std::span<std::byte> to, DeviceAddress from) override {
    inner_->download(to, from);
  }
  void fill(DeviceAddress to, std::uint8_t value, std::size_t bytes) override {
    inner_->fill(to, value, bytes);
  }
  void launch(KernelHandle kernel, const LaunchShape& shape,
              std::span<const KernelArgument> arguments) override {
    inner_->launch(kernel, shape, arguments);
    on_progress_();  // On the emulator it has ended by now.
  }
  void synchronise() override {
    inner_->synchronise();
    on_progress_();
  }
  Emulation* emulation() override { return inner_->emulation(); }

 private:
  std::unique_ptr<Device> inner_;
  std::function<void()> on_progress_;
};

}  // namespace hipconform
