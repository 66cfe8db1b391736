#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>

namespace hipconform {

using DeviceAddress = std::uint64_t;
enum class ModuleHandle : std::uintptr_t {};
enum class KernelHandle : std::uintptr_t {};

struct Dim3 {
  std::uint32_t x = 1;
  std::uint32_t y = 1;
  std::uint32_t z = 1;
};

struct LaunchShape {
  Dim3 grid;  // In blocks.
  Dim3 block;
  std::uint32_t shared_bytes = 0;
  // All blocks are resident at once, and can synchronise. A device that cannot throws CannotRun.
  bool cooperative = false;
};

// The bytes of one kernel parameter.
using KernelArgument = std::span<const std::byte>;

// Pinned host memory that a running kernel and a CPU thread can both use.
struct HostMemory {
  void* host = nullptr;
  DeviceAddress device = 0;
};

// How the emulator resolves instructions that the ISA does not specify to the bit. A miss that
// goes away under another setting says nothing about hardware.
struct Slack {
  // -1, +1: the lowest or highest magnitude that the documented accuracy allows.
  int ulp_bias = 0;
  bool other_reading = false;  // Where sources disagree on an instruction, follow the other one.
};

// Every setting but the default one.
inline constexpr std::array other_slacks{Slack{-1, false}, Slack{1, false}, Slack{0, true},
                                         Slack{-1, true}, Slack{1, true}};

// What an emulated device offers beyond the hardware's interface.
class Emulation {
 public:
  virtual ~Emulation() = default;
  virtual void set_slack(Slack slack) = 0;
  // Whether an instruction with slack has run since the last call.
  virtual bool take_approximate() = 0;
  // From now on interleave waves, complete stores late and let caches go stale, as `seed` decides.
  // Otherwise memory is sequentially consistent, which is much faster.
  virtual void begin_weak_memory(std::uint64_t seed) = 0;
  virtual void end_weak_memory() = 0;
  // From now on run only the last block of a launch and every `stride`th before it, so that a grid
  // of any size takes little time. 1 runs them all. It does not apply with weak memory.
  virtual void set_block_stride(std::uint64_t stride) = 0;
};

// The device cannot run a kernel, for a known reason that is no fault of the code under test. The
// check is skipped with this message, and the device can still be used.
class CannotRun : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A GPU or the emulator, in the shape of HIP's module API. A failed call throws CannotRun, or else
// another std::runtime_error, after which the device must not be trusted again.
class Device {
 public:
  virtual ~Device() = default;

  virtual ModuleHandle load(std::string code_object) = 0;
  virtual void unload(ModuleHandle module) noexcept = 0;
  virtual KernelHandle find_kernel(ModuleHandle module, const std::string& name) = 0;
  // The address of a __device__ or __constant__ variable.
  virtual DeviceAddress find_variable(ModuleHandle module, const std::string& name) = 0;

  virtual DeviceAddress allocate(std::size_t bytes) = 0;
  virtual void release(DeviceAddress address) noexcept = 0;
  virtual HostMemory allocate_host(std::size_t bytes) = 0;
  virtual void release_host(HostMemory memory) noexcept = 0;

  // These two take effect after every earlier launch and fill, and before they return.
  virtual void upload(DeviceAddress to, std::span<const std::byte> from) = 0;
  virtual void download(std::span<std::byte> to, DeviceAddress from) = 0;

  // These two take effect in the order of the calls, but may return before that.
  virtual void fill(DeviceAddress to, std::uint8_t value, std::size_t bytes) = 0;
  virtual void launch(KernelHandle kernel, const LaunchShape& shape,
                      std::span<const KernelArgument> arguments) = 0;
  virtual void synchronise() = 0;

  // Null on hardware.
  virtual Emulation* emulation() { return nullptr; }
};

}  // namespace hipconform
