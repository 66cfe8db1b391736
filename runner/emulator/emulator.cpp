#include "runner/emulator/emulator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <stdexcept>

#include "runner/emulator/launch/launcher.hpp"

namespace hipconform {
namespace {

using emulator::Module;

class Emulator final : public Device {
 public:
  Emulator(const Comgr& comgr, const std::string& arch, unsigned threads)
      : translator_(comgr, arch), launcher_(threads) {}

  ModuleHandle load(std::string code_object) override {
    const ModuleHandle handle{++last_handle_};
    modules_.try_emplace(handle, code_object, translator_, memory_);
    return handle;
  }

  void unload(ModuleHandle module) noexcept override {
    std::erase_if(kernels_, [&](const auto& entry) { return entry.second.module == module; });
    modules_.erase(module);
  }

  KernelHandle find_kernel(ModuleHandle module, const std::string& name) override {
    const auto& kernels = loaded(module).kernels();
    const auto found = std::ranges::find(kernels, name, &KernelMetadata::name);
    if (found == kernels.end()) {
      throw std::runtime_error(fmt::format("the module has no kernel named {}", name));
    }
    // The same handle each time, so that a burn-in does not gather them.
    const auto handle = std::bit_cast<KernelHandle>(&*found);
    kernels_.try_emplace(handle, Kernel{module, &*found});
    return handle;
  }

  DeviceAddress find_variable(ModuleHandle module, const std::string& name) override {
    return loaded(module).address_of_variable(name);
  }

  DeviceAddress allocate(std::size_t bytes) override { return memory_.allocate(bytes); }
  void release(DeviceAddress address) noexcept override { memory_.release(address); }

  HostMemory allocate_host(std::size_t bytes) override {
    const DeviceAddress address = memory_.allocate(bytes, true);
    return {memory_.bytes_at(address, bytes), address};
  }

  void release_host(HostMemory memory) noexcept override { memory_.release(memory.device); }

  void upload(DeviceAddress to, std::span<const std::byte> from) override {
    std::ranges::copy(from, memory_.bytes_at(to, from.size()));
  }

  void download(std::span<std::byte> to, DeviceAddress from) override {
    std::copy_n(memory_.bytes_at(from, to.size()), to.size(), to.begin());
  }

  void fill(DeviceAddress to, std::uint8_t value, std::size_t bytes) override {
    std::fill_n(memory_.bytes_at(to, bytes), bytes, std::byte{value});
  }

  void launch(KernelHandle kernel, const LaunchShape& shape,
              std::span<const KernelArgument> arguments) override {
    const auto found = kernels_.find(kernel);
    if (found == kernels_.end()) throw std::runtime_error("the kernel's module is not loaded");
    Module& module = loaded(found->second.module);
    const emulator::PreparedPacket packet(memory_, module, *found->second.metadata, shape,
                                          arguments);
    launcher_.run(translator_.generation, memory_, module, packet.address(), shape.cooperative);
  }

  void synchronise() override {}

  Emulation* emulation() override { return &launcher_; }

 private:
  struct Kernel {
    ModuleHandle module;
    const KernelMetadata* metadata;
  };

  Module& loaded(ModuleHandle module) {
    const auto found = modules_.find(module);
    if (found == modules_.end()) throw std::runtime_error("the module is not loaded");
    return found->second;
  }

  emulator::Translator translator_;
  emulator::AddressSpace memory_;
  emulator::Launcher launcher_;
  std::map<ModuleHandle, Module> modules_;
  std::map<KernelHandle, Kernel> kernels_;
  std::uintptr_t last_handle_ = 0;
};

}  // namespace

std::vector<std::string> emulated_processors() {
  std::vector<std::string> names;
  names.reserve(amd_processors.size());
  for (const AmdProcessor& processor : amd_processors) names.emplace_back(processor.name);
  return names;
}

std::unique_ptr<Device> make_emulator(const Comgr& comgr, const std::string& arch,
                                      unsigned threads) {
  return std::make_unique<Emulator>(comgr, arch, threads);
}

}  // namespace hipconform
