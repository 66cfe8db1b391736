#include "runner/gpu/gpu_device.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <map>

namespace hipconform {
namespace {

// The driver takes longer to allocate and release a buffer than most procedures take to use it, so
// released ones are kept for reuse.
constexpr std::size_t max_spares = 64;
constexpr std::size_t max_spare_bytes = 4 << 20;

template <class Handle>
void* pointer(Handle handle) {
  return std::bit_cast<void*>(handle);
}

class GpuDevice final : public Device {
 public:
  GpuDevice(const GpuRuntime& runtime, int index)
      : runtime_(runtime), api_(runtime.api()), index_(index), virtual_(runtime.virtual_gpu()) {
    runtime_.select(index);
  }

  ~GpuDevice() override {
    for (const Allocation& spare : spares_) api_.release(spare.address);
  }
  GpuDevice(const GpuDevice&) = delete;
  GpuDevice& operator=(const GpuDevice&) = delete;

  ModuleHandle load(std::string code_object) override {
    auto image = std::make_unique<std::string>(std::move(code_object));
    void* module = nullptr;
    runtime_.check(api_.load(&module, image->data()), "loading the code object");
    images_[module] = std::move(image);
    return std::bit_cast<ModuleHandle>(module);
  }

  void unload(ModuleHandle module) noexcept override {
    api_.unload(pointer(module));
    images_.erase(pointer(module));
  }

  KernelHandle find_kernel(ModuleHandle module, const std::string& name) override {
    void* kernel = nullptr;
    runtime_.check(api_.find_kernel(&kernel, pointer(module), name.c_str()), "finding " + name);
    return std::bit_cast<KernelHandle>(kernel);
  }

  DeviceAddress find_variable(ModuleHandle module, const std::string& name) override {
    void* address = nullptr;
    std::size_t bytes = 0;
    runtime_.check(api_.find_variable(&address, &bytes, pointer(module), name.c_str()),
                   "finding " + name);
    return std::bit_cast<DeviceAddress>(address);
  }

  DeviceAddress allocate(std::size_t bytes) override {
    void* address = nullptr;
    if (const auto spare = std::ranges::find(spares_, bytes, &Allocation::bytes);
        spare != spares_.end()) {
      address = spare->address;
      spares_.erase(spare);
    } else {
      runtime_.check(api_.allocate(&address, bytes), "allocating device memory");
    }
    sizes_[address] = bytes;
    return std::bit_cast<DeviceAddress>(address);
  }

  void release(DeviceAddress address) noexcept override {
    const auto allocation = sizes_.extract(pointer(address));
    if (allocation.empty() || allocation.mapped() > max_spare_bytes) {
      api_.release(pointer(address));
      return;
    }
    spares_.push_front({allocation.key(), allocation.mapped()});
    if (spares_.size() <= max_spares) return;
    api_.release(spares_.back().address);
    spares_.pop_back();
  }

  HostMemory allocate_host(std::size_t bytes) override {
    void* host = nullptr;
    void* device = nullptr;
    runtime_.check(api_.allocate_host(&host, bytes, runtime_.numbers().coherent_mapped_flags),
                   "allocating pinned host memory");
    runtime_.check(api_.map_host(&device, host, 0), "mapping host memory");
    return {host, std::bit_cast<DeviceAddress>(device)};
  }

  void release_host(HostMemory memory) noexcept override { api_.release_host(memory.host); }

  void upload(DeviceAddress to, std::span<const std::byte> from) override {
    if (from.empty()) return;
    runtime_.check(api_.upload(pointer(to), from.data(), from.size()), "copying to the device");
  }

  void download(std::span<std::byte> to, DeviceAddress from) override {
    if (to.empty()) return;
    runtime_.check(api_.download(to.data(), pointer(from), to.size()), "copying from the device");
  }

  void fill(DeviceAddress to, std::uint8_t value, std::size_t bytes) override {
    if (bytes == 0) return;
    runtime_.check(api_.fill(pointer(to), value, bytes), "filling device memory");
    // The runtime fills with a kernel, which must not run under a later setting of the emulation.
    if (virtual_ != nullptr) synchronise();
  }

  void launch(KernelHandle kernel, const LaunchShape& shape,
              std::span<const KernelArgument> arguments) override {
    std::vector<void*> parameters;
    // The runtime only reads them.
    for (const KernelArgument bytes : arguments) {
      parameters.push_back(const_cast<std::byte*>(bytes.data()));
    }
    parameters.push_back(nullptr);  // So that a kernel without parameters still gets an array.
    const auto through = [&](auto* function, auto... more) {
      return function(pointer(kernel), shape.grid.x, shape.grid.y, shape.grid.z, shape.block.x,
                      shape.block.y, shape.block.z, shape.shared_bytes, nullptr, parameters.data(),
                      more...);
    };
    runtime_.check_launch(shape.cooperative ? through(runtime_.cooperative_launch(index_))
                                            : through(api_.launch, nullptr),
                          index_);
  }

  void synchronise() override {
    runtime_.check(api_.synchronise(), "running the kernel");
    if (virtual_ != nullptr) virtual_->rethrow_obstacle();
  }

  Emulation* emulation() override { return virtual_ == nullptr ? nullptr : &virtual_->emulation(); }

 private:
  struct Allocation {
    void* address;
    std::size_t bytes;
  };

  GpuRuntime runtime_;
  ModuleApi api_;
  int index_;
  VirtualGpu* virtual_;
  // HIP keeps a pointer into a module's image until it is unloaded.
  std::map<void*, std::unique_ptr<std::string>> images_;
  std::map<void*, std::size_t> sizes_;
  std::deque<Allocation> spares_;  // The last released first.
};

}  // namespace

std::unique_ptr<Device> open_gpu(const GpuRuntime& runtime, int index) {
  return std::make_unique<GpuDevice>(runtime, index);
}

}  // namespace hipconform
