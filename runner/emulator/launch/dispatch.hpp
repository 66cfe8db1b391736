#pragma once

#include <memory>
#include <span>
#include <vector>

#include "runner/emulator/decode/module.hpp"
#include "suites/check/device.hpp"

namespace hipconform::emulator {

// The 64 bytes that tell hardware how to start a kernel.
struct KernelDescriptor {
  u32 shared_bytes;
  u32 private_bytes;
  std::array<u32, 2> unread_before_entry;
  i64 entry_offset;
  std::array<u32, 5> unread_after_entry;
  u32 resources3;
  u32 resources1;
  u32 resources2;
  u16 properties;
  u16 preloaded_arguments;
  u32 unread_at_end;
};

// One launch of a kernel: its arguments in device memory, and the state in which its waves start.
class Dispatch {
 public:
  // Throws std::runtime_error for a launch that HIP would refuse.
  Dispatch(const Generation& generation, AddressSpace& memory, Module& module,
           const KernelMetadata& kernel, const LaunchShape& shape,
           std::span<const KernelArgument> arguments, Slack slack);
  ~Dispatch();
  Dispatch(const Dispatch&) = delete;
  Dispatch& operator=(const Dispatch&) = delete;

  const Generation& generation() const { return generation_; }
  u64 blocks() const { return u64{shape_.grid.x} * shape_.grid.y * shape_.grid.z; }
  unsigned waves_per_block() const { return (threads_per_block() + lanes_ - 1) / lanes_; }
  bool is_in_wgp_mode() const;

  // Makes `waves` those of block number `index`, ready to run.
  void start_block(u64 index, Block& block, std::span<Wave* const> waves) const;

 private:
  unsigned threads_per_block() const { return shape_.block.x * shape_.block.y * shape_.block.z; }
  void check_shape() const;
  void check_descriptor() const;
  void check_arguments(std::span<const KernelArgument> arguments) const;
  void write_arguments(std::span<const KernelArgument> arguments);
  void write_packet();
  u64 hidden_argument(std::string_view kind) const;
  void set_scalars(Wave& wave, const Dim3& block, unsigned number) const;
  void set_vectors(Wave& wave, unsigned number) const;

  const Generation& generation_;
  AddressSpace& memory_;
  Module& module_;
  const KernelMetadata& kernel_;
  LaunchShape shape_;
  Slack slack_;
  KernelDescriptor descriptor_{};
  unsigned lanes_ = 0;
  u32 private_bytes_ = 0;
  const Step* entry_ = nullptr;
  u64 packet_ = 0;  // The dispatch packet, which the arguments follow.
};

}  // namespace hipconform::emulator
