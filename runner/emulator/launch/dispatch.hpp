#pragma once

#include <span>

#include "runner/emulator/launch/packet.hpp"

namespace hipconform::emulator {

// One launch of a kernel, as hardware sees it: the state in which its waves start.
class Dispatch {
 public:
  // `packet` is the address of a Packet whose kernel is in `module`. Throws CannotRun for a mode
  // that is not emulated, and std::runtime_error for a packet that hardware could not run.
  Dispatch(const Generation& generation, const AddressSpace& memory, Module& module, u64 packet,
           Slack slack);

  const Generation& generation() const { return generation_; }
  u64 blocks() const { return u64{grid_.x} * grid_.y * grid_.z; }
  unsigned waves_per_block() const { return (threads_per_block() + lanes_ - 1) / lanes_; }
  bool is_in_wgp_mode() const { return descriptor_.is_in_wgp_mode(); }

  // Makes `waves` those of block number `index`, ready to run.
  void start_block(u64 index, Block& block, std::span<Wave* const> waves) const;

 private:
  unsigned threads_per_block() const { return block_.x * block_.y * block_.z; }
  void check_modes() const;
  void check_sizes() const;
  void set_user_scalars(Wave& wave) const;
  void set_scalars(Wave& wave, const Dim3& block, unsigned number) const;
  void set_vectors(Wave& wave, unsigned number) const;

  const Generation& generation_;
  const AddressSpace& memory_;
  Module& module_;
  Slack slack_;
  u64 packet_address_;
  Packet packet_;
  KernelDescriptor descriptor_;
  unsigned lanes_;
  Dim3 block_;
  Dim3 grid_;  // In blocks.
  const Step* entry_ = nullptr;
};

}  // namespace hipconform::emulator
